"""A manager adds a specialist, keeps a conversation as a test, and reads leads and cost."""

from tests.browser.console import PASSWORD
from tests.browser.test_intent_pages import MARKUP, section
from tests.visitor import DEMO


def test_a_new_specialist_serves_and_its_conversation_becomes_a_test(console, server):
    server.cli("person", "add", "mia", "--role", "manager", stdin=PASSWORD)
    mia = console(server).sign_in("mia", "agents?client=acme")
    mia.on_page("Agents")
    mia.page.get_by_role("button", name="Add a specialist").click()
    mia.fill("Name", "chatter")
    mia.choose("Kind of work", "support")
    mia.click("Add")
    mia.sees("Now choose the intents")
    mia.settle()
    mia.has_value("Specialist", "chatter")
    mia.choose("Intents served", "greeting")
    mia.page.keyboard.press("Escape")
    mia.click("Save")
    mia.sees("It holds from the next message")
    server.api.patch("/config?client=acme", json={"set": {"intents.greeting.reply": ""}})
    assert server.say("c", "Hello")["specialist"] == "chatter"

    section(mia, "Prompts")
    mia.sees("tokens. Sources, history and the message come on top.")
    mia.go("conversations?client=acme")
    mia.page.get_by_role("button", name="Add to a suite").first.click()
    mia.sees("Added to the suite of chatter")
    mia.go("agents?client=acme&part=Evaluation")
    mia.fill("Conversations, in YAML", f"- name: '{MARKUP}'\n  turns: [{{say: Hi, says: Bye}}]")
    mia.click("Save suite")
    mia.sees("Saved 1 conversation")
    mia.click("Play all suites")
    mia.sees("it does not say “Bye”")
    mia.sees(MARKUP)

    for text in (DEMO, "=ana@blue-fox.example", "Ana Silva"):
        server.say("d", text)
    mia.go("leads?client=acme")
    with mia.page.expect_download() as download:
        mia.page.get_by_role("button", name="Download CSV").click()
    assert '"ana@blue-fox.example","Ana Silva"' in download.value.path().read_text()
    mia.go("cost?client=acme")
    mia.sees("The chat model was not called")
