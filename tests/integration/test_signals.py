"""Detecting interest, counting it, and when a demo is then offered."""

import pytest

from bench.config import signals as bench
from bench.config.vectors import template_config, wanted
from core.accounts.access import SYSTEM, Actor, Role
from core.analytics.site_events import mark_staff
from core.config import drafts
from core.errors import InvalidError, NotFoundError
from core.signals.course import score_course
from core.signals.figures import signal_figures
from core.signals.fitting import shipped_vectors
from core.signals.scoring import interest_score
from core.signals.trying import try_message
from tests.needs import on_both_databases
from tests.visitor import DEMO, PRICE, configure, say

TEAM = "We are a team of 80 people"
KEEN = "We have budget approved and need to go live by March"
API, APP = "Do you have an API?", "Is there a mobile app?"


@pytest.fixture(scope="module")
def saas():
    return template_config("saas")


def actions(desk, *texts):
    return [say(desk, text).action for text in texts]


@pytest.mark.parametrize(
    ("message", "signals"),
    [
        (KEEN, {"budget", "timeline"}),
        ("Nous sommes 60 salariés, quel est le tarif ?", {"team_size", "pricing_interest"}),
        ("We don't need a demo", set()),
        ("Nous n'avons pas de budget", set()),
        ("We have no budget, but we are 200 people", {"team_size"}),
        ("We don't need SSO, SAML or SCIM", set()),
        ("I was charged twice this month", set()),
        ("?!", set()),
    ],
)
def test_each_clause_counts_unless_it_is_negated(saas, message, signals):
    assert bench.fired_by(saas, message) == signals


def test_the_tuning_set_stays_above_the_target():
    assert bench.measure(bench.TUNING)["F1, all"] >= bench.TARGET


def test_no_benchmark_message_is_an_example_and_all_examples_have_their_vectors():
    configs = map(template_config, ("saas", "accounting", "hr"))
    listed = (s.examples + s.counter_examples for c in configs for s in c.signals.values())
    examples = {said.casefold() for group in listed for said in group}
    held_out = [row["text"].casefold() for row in bench.read_messages(bench.HELD_OUT)]
    assert (len(set(held_out)), len(examples.intersection(held_out))) == (300, 0)
    assert not wanted().keys() - shipped_vectors().keys(), "Run python -m bench.config.vectors"


def test_the_templates_weigh_one_message_differently():
    message = "We have 300 employees and need to start next month"
    configs = list(map(template_config, ("saas", "accounting", "hr")))
    team = [interest_score(bench.fired_by(one, TEAM), one) for one in configs]
    assert len(set(team)) == 3
    assert all(bench.fired_by(one, message) >= {"team_size", "timeline"} for one in configs)


def test_a_turn_records_the_words_and_repeating_oneself_does_not_pile_up(desk):
    configure(desk.services, "interest.threshold", 100)
    configure(desk.services, "review.after_stalls", 0)
    turns = [
        say(desk, text) for text in ("Do you support SSO?", "Do you support SSO?", PRICE, PRICE)
    ]
    assert [turn.interest_score for turn in turns] == [1, 1, 3, 3]
    assert "SSO" in " ".join(turns[0].signals[0].words)
    assert say(desk, "Are you GDPR compliant?").interest_score == 4
    configure(desk.services, "signals.enterprise_needs.cap", 1)
    assert say(desk, APP).interest_score == 3


def test_offers_wait_for_their_turn_rest_and_run_out(desk):
    rules = {"threshold": 2, "earliest_turn": 2, "cooldown_turns": 1, "max_offers": 2}
    configure(desk.services, "interest", rules)
    assert actions(desk, PRICE, API, APP, API, APP, API) == [
        *("answer", "propose_demo", "answer", "propose_demo", "answer", "answer")
    ]
    assert say(desk, DEMO, "asks").action == "propose_demo"


def test_a_patient_offer_waits_for_a_pause_and_a_direct_one_replaces_the_answer(desk):
    configure(desk.services, "interest", {"threshold": 2, "strategy": "patient"})
    assert actions(desk, PRICE, "thanks") == ["answer", "propose_demo"]
    configure(desk.services, "interest.strategy", "direct")
    turn = say(desk, PRICE, "direct")
    assert (turn.action, turn.citations) == ("propose_demo", [])


def test_the_test_box_explains_and_uses_the_draft(services):
    def tried(message, **more):
        trial = try_message(services, SYSTEM, "acme", None, message, **more)
        return {one.found.signal: one.verdict for one in trial.signals if one.verdict != "no"}

    assert tried(f"{TEAM}, but we don't need a demo") == {
        "team_size": "fired",
        "wants_to_see_it": "negated",
    }
    own = {"description": "Wants a mobile app", "examples": ["Is there an app for my phone?"]}
    drafts.stage(services, SYSTEM, "acme", changes={("signals", "mobile"): own})
    assert (tried(APP), tried(APP, draft=True)) == ({}, {"mobile": "fired"})
    drafts.stage(services, SYSTEM, "acme", changes={("signals", "budget", "weight"): -1})
    with pytest.raises(InvalidError, match="“Signal budget: Weight”: Too low"):
        tried(APP, draft=True)
    with pytest.raises(InvalidError, match="limit is 4000"):
        tried("x" * 4001)
    with pytest.raises(NotFoundError):
        try_message(services, Actor("mia", Role.MANAGER, frozenset({2})), "acme", None, PRICE)


@on_both_databases
def test_figures_count_signals_up_to_the_conversion_and_leave_out_tests_and_staff(desk):
    services = desk.services
    for text in (PRICE, DEMO, "ana@example.com", TEAM):
        say(desk, text, "won")
    say(desk, PRICE, "lost")
    say(desk, TEAM, "other")
    say(desk, PRICE, "tried", channel="playground")
    say(desk, PRICE, "ours")
    mark_staff(services, SYSTEM, "acme", "ours")

    found = signal_figures(services, SYSTEM, "acme")
    by_name = {one.signal: one for one in found.signals}
    price, team = by_name["pricing_interest"], by_name["team_size"]
    assert (found.conversations, found.converted) == (3, 1)
    assert (price.conversations, price.conversion_with.rate, price.conversion_without.rate) == (
        2,
        0.5,
        0,
    )
    assert price.conversion_with.low == pytest.approx(0.0126, abs=1e-4)
    assert (team.conversations, team.conversion_with.rate) == (1, 0)
    assert by_name["budget"].conversion_with is None
    assert "There are 3, and 1 converted" in found.no_suggestion

    configure(services, "interest.threshold", 50)
    course = score_course(services, SYSTEM, "acme", "won")
    assert [(one.score, one.threshold, one.demo) for one in course[:2]] == [
        (2, 5, False),
        (5, 5, True),
    ]
