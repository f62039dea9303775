"""An operator checks replies by keyboard, and an analyst reads what came of it."""

from tests.browser.console import PASSWORD
from tests.visitor import HUMAN, MARKUP, PRICE


def test_keys_judge_only_what_was_seen_and_the_figures_follow(console, server):
    for name, role in (("ana", "operator"), ("al", "analyst")):
        server.cli("person", "add", name, "--role", role, stdin=PASSWORD)
    server.cli("config", "set", "review.check_share", "1")
    for number in range(4):
        assert (
            server.say(f"c{number}", f"{MARKUP} {PRICE} What is the price?")["action"] != "clarify"
        )
    review = server.say("h", HUMAN)["review_id"]
    server.api.post(f"/reviews/{review}/decision", json={"type": "approve"})

    ana = console(server).sign_in("ana", "checks")
    keys = ana.page.keyboard

    def reads(waiting):
        ana.sees(f"{waiting} waiting")
        ana.settle()
        ana.page.wait_for_timeout(700)

    def checked():
        return server.api.get("/error-rate").json()["total"]["checked"]

    reads(4)
    ana.sees(MARKUP)
    keys.down("1")
    reads(3)
    keys.down("1")  # Still held.
    keys.up("1")
    ana.page.get_by_test_id("stMainMenu").get_by_role("button").click()
    ana.page.get_by_role("menu").wait_for()
    keys.press("1")
    keys.press("Escape")
    reads(3)
    assert checked() == 1

    # A second press, at the moment when the next reply's buttons are there.
    ana.page.evaluate(
        """() => {
          const button = () => document.querySelector('[class*="st-key-verdict-3"]')
          const first = button().className
          const timer = setInterval(() => {
            if (!button() || button().className === first) return
            clearInterval(timer)
            setTimeout(() => {
              for (const type of ["keydown", "keyup"])
                document.body.dispatchEvent(new KeyboardEvent(type, {keyCode: 51, bubbles: true}))
              button().querySelector("button").click()
            }, 50)
          }, 5)
        }"""
    )
    keys.press("3")
    reads(2)
    assert checked() == 2
    keys.press("u")
    reads(3)
    keys.press("/")
    keys.type("technical")
    ana.page.get_by_role("option", name="technical").wait_for()
    keys.press("Enter")
    ana.sees("Wrong intent, now technical")

    al = console(server).sign_in("al", "team")
    al.sees("1 decided by a person")
    al.page.get_by_role("radio", name="Error rate").click()
    al.sees("95% interval: 1.3% to 98.7%")
    al.sees(MARKUP)
    with al.page.expect_download() as download:
        al.page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes() == server.api.get("/error-rate?format=csv").content
    assert server.api.get("/team?client=acme&days=7").json()["total"]["decided"] == 1
    assert server.api.get("/team?days=0").status_code == 422
