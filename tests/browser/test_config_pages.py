"""A manager tunes config through a draft, and brings a client live."""

import pytest
from playwright.sync_api import expect

from tests.browser.console import PASSWORD

THRESHOLD = "Interest for a demo offer"


@pytest.fixture(scope="module")
def server(server):
    server.cli("person", "add", "mia", "--role", "manager", stdin=PASSWORD)
    return server


def stored(server, path, client="acme"):
    return server.api.get(f"/config?client={client}").json()["settings"][path]


def section(person, name):
    person.page.locator(".st-key-config-sections").get_by_role("button", name=name).click()
    person.sees(name)


def test_a_draft_outlives_navigation_a_bad_value_and_a_conflict_and_is_rolled_back(server, console):
    mia = console(server).sign_in("mia", "config?client=acme&section=Demo+offer")
    mia.fill(THRESHOLD, "8")
    section(mia, "Research")
    expect(mia.page.get_by_role("heading", name="Config", level=1)).to_be_in_viewport()
    mia.page.locator(
        ".st-key-section-Research input[type=number]"
    ).last.scroll_into_view_if_needed()
    expect(mia.button("Review and publish")).to_be_in_viewport()
    section(mia, "Signals")
    mia.fill("Weight of budget", "-2")
    mia.page.get_by_role("link", name="Knowledge", exact=True).click()
    mia.on_page("Knowledge")
    mia.go("config?client=acme&section=Signals")
    mia.sees("Use 0 or more")
    mia.has_value("Weight of budget", "-2")
    mia.click("Undo")
    mia.sees("1 change kept in your draft")
    assert stored(server, "interest.threshold") == {"value": 5, "layer": "default"}

    mia.click("Review and publish")
    mia.sees("Note for the history")
    mia.settle()
    server.api.patch("/config?client=acme", json={"set": {"interest.threshold": 3}})
    mia.click("Publish")
    mia.sees("Nothing was overwritten.")
    assert stored(server, "interest.threshold")["value"] == 3
    mia.click("Keep mine")
    expect(mia.button("Publish")).to_be_enabled()
    mia.fill("Note for the history", "Fewer offers")
    mia.click("Publish")
    mia.sees("Published as version 3")
    mia.sees("Fewer offers")

    mia.page.get_by_role("radio", name="Settings").click()
    mia.fill("Find a setting", "interest.threshold")
    mia.sees("overrides default: 5")
    mia.click("Inherit")
    mia.has_value(THRESHOLD, "5")
    mia.page.get_by_role("radio", name="History").click()
    mia.button("Roll back to this").first.click()
    mia.click("Roll back now")
    mia.sees("Rolled back, as version 4")
    assert stored(server, "interest.threshold") == {"value": 3, "layer": "client"}


def test_a_manager_brings_a_client_live(server, console):
    mia = console(server).sign_in("mia", "new-client")
    mia.fill("Client's name", "Blue Fox")
    mia.page.get_by_text("blank", exact=True).click()
    mia.click("Create and continue")
    mia.fill("About the client", "A bakery.")
    mia.page.get_by_text("Always open", exact=True).click()
    mia.page.get_by_role("button", name="Sat", exact=True).first.click()
    mia.sees("More hours")
    mia.click("Continue")
    faq = b"question,answer\nDo you bake rye bread?,Every morning.\n"
    mia.sees("The assistant answers from these")
    mia.page.locator("input[type=file]").set_input_files(
        {"name": "faq.csv", "mimeType": "text/csv", "buffer": faq}
    )
    mia.sees("Added 1 entries")
    mia.click("Continue")
    mia.page.get_by_placeholder("Write as a visitor").fill("Do you have rye bread?")
    mia.page.keyboard.press("Enter")
    mia.sees("Every morning.")
    mia.click("Continue")
    mia.fill("Your website's addresses", "https://blue-fox.example")
    mia.click("Get the snippet")
    mia.sees("data-key")
    assert mia.page.get_by_text("Not yet").count() == 0
    assert stored(server, "review.opening_hours", "blue-fox")["value"] == ["Mon-Sat 09:00-17:00"]


def test_a_message_is_tried_and_a_draft_is_replayed_before_it_is_published(server, console):
    server.cli("person", "add", "noa", "--role", "manager", stdin=PASSWORD)
    server.api.patch("/config?client=acme", json={"set": {"interest.threshold": 5}})
    server.say("keen", "How much does it cost? <b>Thanks</b>")
    noa = console(server).sign_in("noa", "signals?client=acme")
    noa.fill("Try a message", "We are 80 people, but we don't need a demo")
    noa.page.keyboard.press("Enter")
    noa.sees("Negated")
    noa.sees("It scores 2, which is below the threshold of 5.")
    noa.sees("pricing interest: “")

    noa.go("config?client=acme&section=Demo+offer")
    noa.fill(THRESHOLD, "2")
    noa.click("Review and publish")
    noa.sees("Interest is 2, which reaches the threshold of 2.")
    noa.sees("<b>Thanks</b>")
    noa.sees("Later messages were answers to the old replies.")
    assert stored(server, "interest.threshold")["value"] == 5
