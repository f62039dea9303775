"""A manager teaches a client in the browser, and an operator corrects it."""

from playwright.sync_api import expect

from core.intents.files import write_examples
from core.intents.records import Example
from tests.browser.console import PASSWORD
from tests.teacher import EXAMPLES
from tests.visitor import MARKUP


def section(person, name):
    person.page.get_by_role("radio", name=name, exact=True).click()
    person.settle()


def test_import_train_label_by_keyboard_promote_and_roll_back(console, server):
    server.cli("person", "add", "mia", "--role", "manager", stdin=PASSWORD)
    mia = console(server).sign_in("mia", "intents?client=other&view=Examples")
    mia.sees("No classifier yet")
    mia.page.get_by_role("button", name="Import").click()
    content = write_examples([*EXAMPLES, Example("Is there parking?", MARKUP)], "xlsx")
    upload = {"name": "shop.xlsx", "mimeType": "application/octet-stream", "buffer": content}
    mia.page.locator("input[type=file]").set_input_files(upload)
    mia.page.get_by_role("dialog").get_by_role("button", name="Import", exact=True).click()
    mia.sees("Added 31 examples")
    mia.click("Train")
    mia.sees("Version 1 is live")

    for text in (f"who wrote {MARKUP}", "the strings snapped"):
        turn = server.say(text, text, "other")
    server.api.post(f"/turns/{turn['turn_id']}/feedback", json={"helpful": False})
    section(mia, "Label")
    mia.on_page("the strings snapped")
    mia.page.keyboard.press("/")
    mia.page.keyboard.type("refund")
    mia.page.keyboard.press("Enter")
    mia.on_page(f"who wrote {MARKUP}")
    assert server.say("again", "The strings snapped!", "other")["intent"] == "refund"
    mia.page.keyboard.press("1")
    mia.sees("Nothing to label")
    mia.settle()
    mia.page.keyboard.press("u")
    mia.on_page(f"who wrote {MARKUP}")
    mia.page.keyboard.press("o")
    mia.sees("is oos")

    mia.click("Train")
    mia.sees("Version 2 is not live")
    section(mia, "Quality")
    expect(mia.page.locator(".js-plotly-plot").get_by_text("booking").first).to_be_visible()
    section(mia, "Threshold")
    mia.sees("too few examples")
    section(mia, "Versions")
    mia.click("Promote")
    mia.sees("Version 2 is live")
    mia.page.get_by_role("button", name="Roll back to version 1").click()
    expect(mia.page.locator(".sb-tag", has_text="Version 1 is live")).to_be_visible()


def test_an_operator_corrects_the_intent_while_reviewing(console, server):
    server.cli("person", "add", "ops", "--role", "operator", stdin=PASSWORD)
    server.api.patch("/config?client=acme", json={"set": {"review.offer_first": False}})
    turn = server.say("sap", "Does it integrate with SAP?")
    ops = console(server).sign_in("ops", f"inbox?review={turn['review_id']}")
    ops.click("Correct")
    ops.fill("Find the right intent", "sal")
    ops.press("Enter")
    ops.sees("It holds for the next such message")
    assert server.say("sap-2", "does it integrate with SAP")["intent"] == "sales"
