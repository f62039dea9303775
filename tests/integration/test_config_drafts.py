import re
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM, Actor, Role
from core.clients.registry import add_site
from core.config import drafts, editing, history, paths
from core.config.differences import Setting, compare_clients
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.services import Services
from tests.needs import on_both_databases
from tests.visitor import PRICE, configure, say

MIA, BEN = Actor("mia", Role.MANAGER), Actor("ben", Role.MANAGER)
THRESHOLD, OFFERS = ("interest", "threshold"), ("interest", "max_offers")
URGENT = {"description": "Is in a hurry", "examples": ["We need it this week"], "weight": 2}


def stage(services, path, value, actor=MIA, client="acme", site=None, **more):
    return drafts.stage(services, actor, client, site, changes={paths.parse(path): value}, **more)


def live(services, path, client="acme", site=None):
    resolved = editing.read_config(services, SYSTEM, client, site)
    return resolved.value(paths.parse(path)), resolved.source(paths.parse(path))


@on_both_databases
def test_a_draft_is_stored_private_and_without_effect_until_it_is_published(desk, app_settings):
    stage(desk.services, "interest.threshold", "2")
    assert say(desk, PRICE, "before").action == "answer"
    with closing(Services(app_settings)) as other:
        (change,) = drafts.read_draft(other, MIA, "acme").changes
        assert (change.before, change.after) == (Setting(5, "default"), Setting(2, "client"))
        theirs = drafts.read_draft(other, BEN, "acme")
        assert (theirs.changes, theirs.colleagues) == ([], ["mia"])
        assert drafts.publish(other, MIA, "acme", note=" Offer sooner ") == 2
    assert say(desk, PRICE, "after").action == "propose_demo"
    assert drafts.read_draft(desk.services, MIA, "acme").updated_at is None
    latest = history.list_versions(desk.services, BEN, "acme")[0]
    assert (latest.number, latest.author, latest.note) == (2, "mia", "Offer sooner")
    assert [(one.path, one.before) for one in latest.changes] == [(THRESHOLD, None)]


def test_an_edit_that_is_taken_back_leaves_no_draft(services):
    stage(services, "signals.budget.weight", 9)
    assert (
        stage(services, "signals.budget.weight", live(services, "signals.budget.weight")[0]).edited
        == []
    )
    stage(services, "interest", {"threshold": 1, "max_offers": 2})
    assert drafts.discard(services, MIA, "acme", only=[THRESHOLD]).edited == [OFFERS]
    assert drafts.discard(services, MIA, "acme").updated_at is None
    with pytest.raises(InvalidError, match="no changes"):
        drafts.publish(services, MIA, "acme")


def test_part_of_a_draft_is_published_and_the_rest_stays(services):
    stage(services, "interest", {"threshold": -1, "max_offers": 2})
    drafts.publish(services, MIA, "acme", only=[OFFERS])
    assert live(services, "interest.max_offers") == (2, "client")
    assert drafts.read_draft(services, MIA, "acme").edited == [THRESHOLD]


def test_bad_input_is_refused_at_its_field_and_the_draft_is_kept(services):
    stage(services, "interest.max_offers", 3)
    for path, value, message in [
        ("signals.budget.weight", -1, "Use 0 or more"),
        ("signals.budget.weight", [1], "valid number"),
        ("routing.refuse_below", 0.7, "thresholds are out of order"),
        ("routing.clarify_below", "0.3", "thresholds are out of order"),
        ("intents.pricing.patterns", ["ok", "("], "Line 2: Not a valid regular expression"),
        ("intents.pricing.reply", {"xx": "Hi"}, "Not a known language"),
        ("intents.pricing.reply", "Call {clinet}", "{clinet} is not a placeholder"),
        ("prompts.shared.text", "Help {visitor}.", "{visitor} is not a placeholder"),
        ("prompts.shared.text", "You are {client, so", "{client is a broken placeholder"),
        ("prompts.shared.text", "You are {{client}}", "Write it as {client}"),
        ("prompts.shared.text", "You are client}", "broken placeholder"),
        ("wording.en.source", "From {source", "Write it as {source}"),
        ("wording.en.waiting", "Wait, {name}", "{name} is not a placeholder"),
        ("specialists.sales.hands_to", ["nobody"], "no other specialist 'nobody'"),
        ("specialists.sales.intents", ["pricing"], "Both pricing and sales"),
        ("specialists.sales.intents", ["sails"], "Did you mean 'sales'?"),
        ("specialists.sales.tools", ["run_code"], "has no use for run_code"),
        ("review.opening_hours", ["whenever"], "Line 1: Cannot read"),
    ]:
        at = paths.parse(path)
        problems = stage(services, path, value).problems
        assert list(problems) == [at], (path, problems)
        assert message in problems[at]
        with pytest.raises(InvalidError, match=re.escape(message)):
            drafts.publish(services, MIA, "acme")
        assert set(drafts.read_draft(services, MIA, "acme").edited) == {at, OFFERS}
        drafts.discard(services, MIA, "acme", only=[at])
    for changes, message in [
        ({("interest",): {"treshold": 1}}, "Did you mean interest.threshold"),
        ({THRESHOLD: float("nan")}, "finite number"),
        ({("description",): "\ud800"}, "neither text"),
        ({("description",): "x" * 3_000_000}, "at most"),
    ]:
        with pytest.raises(InvalidError, match=message):
            drafts.stage(services, MIA, "acme", changes=changes)
    assert drafts.publish(services, MIA, "acme") == 2


def test_braces_that_are_no_placeholder_are_let_through(services):
    stage(services, "prompts.shared.text", 'For {client}, reply as {"a": {"b": 1}} or {1, 2}.')
    assert stage(services, "intents.pricing.reply", "GET /plans/{id}").problems == {}


def test_a_stored_layer_that_breaks_a_later_rule_still_runs_and_can_be_edited(desk):
    with desk.services.db.write() as db:
        scope = editing.find_scope(db, SYSTEM, "acme", None)
        old = {("routing", "clarify_below"): 0.1, ("prompts", "shared", "text"): "Hi {name}"}
        editing._insert(db, SYSTEM, scope, 2, old, "")
    assert say(desk, PRICE).action == "answer"
    assert configure(desk.services, "interest.threshold", 6) == 3
    assert configure(desk.services, "interest.threshold", 7, None) == 1


@on_both_databases
def test_the_second_of_two_managers_sees_the_conflict_and_nothing_is_overwritten(services):
    stage(services, "interest.threshold", 7)
    stage(services, "interest", {"threshold": 9, "max_offers": 2}, BEN)
    drafts.publish(services, MIA, "acme")
    with pytest.raises(ConflictError, match=r"interest.threshold changed .* by mia"):
        drafts.publish(services, BEN, "acme")
    assert live(services, "interest.threshold") == (7, "client")
    assert stage(services, "interest.threshold", 10, BEN).conflicts == [THRESHOLD]
    assert drafts.keep_mine(services, BEN, "acme", None, [THRESHOLD], 2).conflicts == []
    assert drafts.publish(services, BEN, "acme") == 3
    assert live(services, "interest.threshold") == (10, "client")


def test_an_edit_on_a_stale_page_is_a_conflict_too(services):
    configure(services, "interest.threshold", 7)
    assert stage(services, "interest.threshold", 9, based_on=1).conflicts == [THRESHOLD]


def test_managers_who_change_different_settings_both_get_theirs_after_a_fresh_review(services):
    reviewed = stage(services, "interest.max_offers", 2, BEN).stamp
    configure(services, "interest.threshold", 7)
    with pytest.raises(ConflictError, match="Review it again"):
        drafts.publish(services, BEN, "acme", stamp=reviewed)
    drafts.publish(services, BEN, "acme", stamp=drafts.read_draft(services, BEN, "acme").stamp)
    assert [live(services, paths.dotted(path))[0] for path in (THRESHOLD, OFFERS)] == [7, 2]


def test_signals_merge_by_id_and_later_global_changes_reach_the_rest(services):
    add_site(services, SYSTEM, "other", "eu")
    configure(services, "signals", {"urgent": URGENT, "big": URGENT, "old": URGENT}, None)
    changes = {"urgent": {"weight": 5}, "old": {"enabled": False}, "local": URGENT}
    stage(services, "signals", changes, client="other", site="eu")
    drafts.publish(services, MIA, "other", "eu")
    later = {"urgent": {"weight": 3, "examples": ["Now"]}, "big": {"weight": 4}, "new": URGENT}
    configure(services, "signals", later, None)

    def active(site):
        signals = editing.read_config(services, MIA, "other", site).config.active_signals
        return {name: signal.weight for name, signal in signals.items()}

    assert active("eu") == {"urgent": 5, "big": 4, "local": 2, "new": 2}
    assert active(None) == {"urgent": 3, "big": 4, "old": 2, "new": 2}
    assert live(services, "signals.urgent.examples", "other", "eu") == (["Now"], "global")


@on_both_databases
def test_a_global_draft_lists_whom_it_reaches_and_is_refused_if_it_breaks_one(services):
    add_site(services, SYSTEM, "acme", "us")
    configure(services, "interest.threshold", 8)
    configure(services, "routing.clarify_below", 0.45, "other", "eu", add_site=True)
    stage(services, "interest", {"threshold": 6, "max_offers": 2}, client=None)
    assert [
        (one.name, one.reached, one.overridden) for one in drafts.survey_draft(services, MIA)
    ] == [
        ("client acme", [OFFERS], [THRESHOLD]),
        ("site us of acme", [OFFERS], [THRESHOLD]),
        ("client other", [OFFERS, THRESHOLD], []),
        ("site eu of other", [OFFERS, THRESHOLD], []),
    ]
    assert drafts.survey_draft(services, MIA)[1].kept == {THRESHOLD: 8}
    stage(services, "routing.refuse_below", 0.5, client=None)
    assert [one.site for one in drafts.survey_draft(services, MIA) if one.problem] == ["eu"]
    with pytest.raises(InvalidError, match=r"break the config of site eu of other.*out of order"):
        drafts.publish(services, MIA)
    assert len(drafts.read_draft(services, MIA).edited) == 3


@on_both_databases
def test_rolling_back_adds_a_version_with_the_old_content(services):
    configure(services, "interest.threshold", 7)
    editing.edit_config(services, BEN, "acme", inherit=[("signals", "budget")], changes={OFFERS: 3})
    with pytest.raises(ConflictError):
        history.roll_back(services, MIA, "acme", None, 1, based_on=2)
    with pytest.raises(NotFoundError, match="no version 9"):
        history.roll_back(services, MIA, "acme", None, 9)
    assert history.roll_back(services, MIA, "acme", None, 1, note="Too eager") == 4
    first, now = (history.read_layer(services, MIA, "acme", version=one) for one in (1, None))
    assert first.values == now.values
    assert [(one.author, one.note) for one in history.list_versions(services, MIA, "acme")] == [
        ("mia", "Rolled back to version 1. Too eager"),
        ("ben", ""),
        ("signalbox", ""),
        ("signalbox", "From the saas template."),
    ]
    (second,) = history.list_versions(services, MIA, "acme", before=3, limit=1)
    assert [change.path for change in second.changes] == [THRESHOLD]


def test_two_clients_are_compared_by_the_values_that_they_end_up_with(services):
    configure(services, "interest.max_offers", 1)
    configure(services, "interest.threshold", 9, "other")
    found = {one.path: one for one in compare_clients(services, MIA, "acme", "other")}
    assert OFFERS not in found
    assert (found[THRESHOLD].before, found[THRESHOLD].after) == (
        Setting(5, "default"),
        Setting(9, "client"),
    )
    assert found["signals", "budget", "weight"].after is None


def test_roles_and_clients_bound_every_use(services):
    limited = Actor("lim", Role.MANAGER, [1])
    for refused, error in [
        (lambda: drafts.read_draft(services, Actor("op", Role.OPERATOR), "acme"), ForbiddenError),
        (lambda: stage(services, "timezone", "UTC", limited, None), ForbiddenError),
        (lambda: drafts.survey_draft(services, limited), ForbiddenError),
        (lambda: history.roll_back(services, limited, None, None, 0), ForbiddenError),
        (lambda: stage(services, "timezone", "UTC", limited, "other"), NotFoundError),
        (lambda: history.list_versions(services, limited, "other"), NotFoundError),
        (lambda: compare_clients(services, limited, "acme", "other"), NotFoundError),
    ]:
        with pytest.raises(error):
            refused()
