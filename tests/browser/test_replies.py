"""Replies with steps, links and buttons, as the console shows them."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from core.accounts.access import SYSTEM, Role
from core.accounts.people import add_person
from core.knowledge.hits import Citation
from core.reviews.records import ChatDetails
from core.reviews.tables import reviews
from core.services import Services
from core.settings import Settings
from tests import unsure
from tests.browser.console import PASSWORD
from tests.guide import GUIDE, add_guide
from tests.server import Server
from tests.visitor import HUMAN, PRICE


@pytest.fixture(scope="module")
def server(prepared_home, tmp_path_factory):
    home = shutil.copytree(prepared_home, tmp_path_factory.mktemp("replies") / "home")
    with closing(Services(Settings(home=home))) as services:
        add_guide(services)
        add_person(services, SYSTEM, "ana", PASSWORD, Role.ADMIN)
        with Server(home) as running:
            running.services = services
            yield running


def test_the_inbox_shows_the_draft_s_passage_and_what_was_answered_meanwhile(server, console):
    review_id = server.say("c", HUMAN)["review_id"]
    cited = Citation(id=GUIDE.id, title=GUIDE.question, score=0.4, link=GUIDE.link)
    details = ChatDetails(citations=[cited], closest=unsure.PAGES).model_dump(mode="json")
    with server.services.db.write() as db:
        db.execute(update(reviews).filter_by(id=review_id).values(details=details))
    assert server.api.get(f"/reviews/{review_id}").json()["citations"] == [cited.model_dump()]

    ana = console(server).sign_in("ana", f"inbox?review={review_id}")
    about = ana.page.get_by_role("region", name="About this case")
    expect(about.get_by_text("The scanner needs a device token")).to_be_visible()
    expect(about.get_by_role("link", name="guides/scanner")).to_have_attribute("href", GUIDE.link)
    answer = server.say("c", PRICE)["reply"]
    talk = ana.page.get_by_role("log", name="Transcript")
    expect(talk.locator(".sb-message").last).to_contain_text(answer)
    expect(talk.get_by_text("answered while the review waited")).to_have_count(1)


def test_the_playground_links_suggested_pages_and_sends_their_button(server, console):
    unsure.suggest(server.services, "playground-1", channel="playground")
    ana = console(server).sign_in("ana", "playground?client=acme&conversation=playground-1")
    ana.sees("Suggested pages")
    page = unsure.PAGES[0]
    expect(ana.page.locator(".sb-said").get_by_role("link")).to_have_attribute("href", page.link)
    ana.settle()
    ana.click(unsure.BUTTON)
    expect(ana.page.locator(".sb-visitor .sb-said")).to_have_text([unsure.QUESTION, unsure.BUTTON])
