"""A suggestion and an "I do not know" are no answers, wherever turns are counted."""

import pytest

from core.accounts.access import SYSTEM, Actor, Role
from core.analytics.funnel import read_funnel
from core.checks import judging
from core.conversations.search.filters import Filters
from core.conversations.search.finding import search
from core.reviews.passages import read_passages
from tests import unsure
from tests.visitor import HUMAN, PRICE, configure, review_of, say


def test_neither_resolves_a_conversation_or_is_checked_as_an_answer(desk, services):
    configure(services, "review.check_share", 1)
    say(desk, PRICE, "answered")
    turns = [unsure.suggest(services, "suggested"), unsure.not_know(services, "unanswered")]
    assert [(one.action, one.unanswered) for one in turns] == [("suggest", True), ("answer", True)]
    assert read_funnel(services, SYSTEM, "acme", "day").total.resolved == 1 / 3
    assert unsure.counted_actions(services) == {"answer": 1, "suggest": 1, "no_answer": 1}
    for outcome in ("answered", "suggested", "unanswered"):
        found = search(services, SYSTEM, Filters(outcome=outcome))
        assert [one.conversation_id for one in found.hits] == [outcome]
    checks = [judging.next_check(services, Actor(name, Role.OPERATOR)) for name in ("ana", "ben")]
    assert [one and one.turn.text for one in checks] == [PRICE, None]


@pytest.mark.parametrize("reply", [unsure.suggest, unsure.not_know])
def test_taking_the_offer_of_a_person_opens_a_review_of_the_question(desk, reply):
    reply(desk.services)
    assert review_of(desk, say(desk, HUMAN)).subject == unsure.QUESTION
    say(desk, PRICE, "other")
    assert review_of(desk, say(desk, HUMAN, "other")).subject == HUMAN


def test_that_review_shows_the_pages_that_did_not_help(desk):
    unsure.suggest(desk.services)
    passages = read_passages(desk.services, SYSTEM, review_of(desk, say(desk, HUMAN)))
    assert [one.citation for one in passages if not one.quoted] == unsure.PAGES
