"""The templates `assistant` and `restaurant`, without a chat model."""

import shutil

import pytest

from core.accounts.access import SYSTEM
from core.knowledge.entries import SAMPLE_SOURCE, Entry, import_entries
from tests.endpoint import endpoint
from tests.researcher import desk_with, wiki
from tests.visitor import configure, say, talk

TOWER = "Who designed the Eiffel Tower?"


@pytest.fixture
def home(templates_home, tmp_path):
    return shutil.copytree(templates_home, tmp_path / "home")


def ask(desk, *texts, conversation="c"):
    return talk(desk, *texts, client="assistant", conversation=conversation)


def test_a_follow_up_calculates_with_the_last_result(desk):
    assert ask(desk, "what is 2 to the power of 10?").reply.endswith("= 1024")
    assert ask(desk, "now multiply that by 3").reply == "1024 × 3 = 3072"
    assert "could not read" in ask(desk, "now multiply that by 3", conversation="d").reply


def test_a_calculator_that_fails_says_why_and_the_third_time_fetches_a_person(desk):
    turns = [ask(desk, f"what is {n} divided by 0?") for n in range(1, 4)]
    assert turns[0].reply == "That divides by zero, so it has no result."
    assert [turn.cause for turn in turns] == [None, None, "stalled"]


def test_a_follow_up_never_builds_on_a_result_from_before_a_failure(desk):
    turn = ask(desk, "what is 12 x 7", "what is the log of 96", "now multiply that by 3")
    assert "could not read" in turn.reply


def test_an_allergy_is_no_wish(desk):
    turn = say(desk, "Find me a restaurant, I'm allergic to seafood", client="restaurant")
    assert ("≠ Seafood" in turn.reply, turn.reply.endswith("ask the venue.")) == (True, True)


def test_a_vague_request_is_asked_about_unless_it_follows_code(desk):
    assert ask(desk, "just optimize it").action == "clarify"
    turn = ask(
        desk, "Write a Python function that sorts a list", "just optimize it", conversation="d"
    )
    assert (turn.agent, "need a chat model" in turn.reply) == ("code", True)


def test_a_search_quotes_and_cites_the_sentence_that_answers(app_settings):
    found = "Gustave Eiffel's company designed and built the tower."
    page = wiki(**{"Eiffel Tower": f"Its lifts are painted every year. {found}"})
    with endpoint(page) as source, desk_with(app_settings, wikipedia_url=source.url) as desk:
        turn, _ = ask(desk, TOWER), ask(desk, "Who paid for it?")
        unrelated = ask(desk, "Who won the 1998 World Cup?")
    assert "eiffel+tower+paid" in source.requests[1][0]
    assert found in turn.reply
    assert turn.citations[0].link == f"{source.url}/wiki/Eiffel_Tower"
    assert turn.reply.endswith(turn.citations[0].link)
    assert (unrelated.citations, unrelated.reply[:28]) == ([], "I searched, and found nothin")


def test_with_its_sources_down_a_search_hands_to_the_faq_or_says_so(desk):
    configure(desk.services, "search.sources", ["wikipedia"], "assistant")
    assert "cannot reach my search sources" in ask(desk, TOWER).reply
    entry = Entry(id="tower", question=TOWER, answer="Eiffel's engineers.", source=SAMPLE_SOURCE)
    import_entries(desk.services, SYSTEM, "assistant", [entry])
    turn = ask(desk, TOWER)
    assert (turn.specialist, turn.citations[0].id) == ("faq", "tower")
    assert turn.routing_history[-1].why == "No source could be reached (wikipedia)."


def test_venues_are_found_narrowed_and_only_ever_the_client_s_own(desk):
    first = say(desk, "Find me an Italian restaurant in Soho", client="restaurant")
    assert [one.title for one in first.citations] == ["Trattoria Lanterna", "Nonna Ortensia"]
    cheaper = say(desk, "something cheaper", client="restaurant")
    assert [one.title for one in cheaper.citations] == ["Nonna Ortensia"]
    configure(desk.services, "specialists.search.tools", ["search_venues"], "assistant")
    assert ask(desk, "Search for an Italian restaurant in Soho").citations == []
