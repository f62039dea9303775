"""From a first start to a cleared review, with a kill -9 in between."""

import re

from graphs.routing.graph import ANALYSIS
from tests.server import Server

DRAFT = "Reply"


def test_a_paused_turn_survives_a_kill_and_is_cleared_in_the_browser(console, tmp_path):
    with Server(tmp_path / "home", "--demo") as server:
        admin = console(server)
        admin.go("")
        admin.sees("open the one-time link")
        link = re.search(r"/(api/setup\S+)", server.log.read_text())[1]
        admin.go(link)
        admin.fill("Username", "root")
        admin.fill("Password", "correct horse")
        admin.fill("Type it again", "correct horse")
        admin.click("Create account")
        admin.on_page("Inbox")
        admin.sees("Simulated")

        server.say("visitor", "Can we run it on our own servers?", "demo-saas")
        turn = server.say("visitor", "Ask a person", "demo-saas")
        admin.go(f"inbox?review={turn['review_id']}")
        admin.sees("Stopped at: “Can we run it on our own servers?”")
        admin.fill(DRAFT, "Not yet, but it is planned.")

        server.kill()
        with admin.page.expect_websocket(timeout=120_000) as reconnected:
            server.start()
        reconnected.value.wait_for_event("framereceived")
        admin.settle()
        admin.has_value(DRAFT, "Not yet, but it is planned.")
        admin.click("Approve and send")
        admin.click("Last decided")
        admin.sees("root answered this.")
        assert server.transcript("visitor", "demo-saas")[4:] == [
            ("operator", "Not yet, but it is planned.")
        ]

        admin.page.get_by_role("link", name="Open the trace").click()
        admin.sees("for a person")
        bars = admin.waterfall()
        assert max(bars[node][1] for node in ANALYSIS) <= bars["action_router"][0]
        first, second, *_ = sorted(
            bars[node] for node in ANALYSIS if bars[node][1] > bars["embedding"][1]
        )
        assert second[0] < first[1]
        assert bars["human_review"][0] >= bars["turn"][1]

        stranger = console(server)
        stranger.go(link)
        stranger.sees("already used")
