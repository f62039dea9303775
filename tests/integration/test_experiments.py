import json
import random
from datetime import timedelta

import pytest
from sqlalchemy import func, select
from typer.testing import CliRunner

from cli.experiments import app as commands
from core import clock
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Right, Role
from core.analytics.course import Trait
from core.analytics.events import record_view
from core.analytics.facts import add_conversations
from core.analytics.funnel import read_funnel
from core.analytics.keys import thread_key, visitor_key
from core.analytics.site_events import report_conversion
from core.analytics.traffic import exclude_visitor
from core.clients.registry import add_site, find_client
from core.config import drafts, editing, paths
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.experiments import hashing, lifecycle, simulated
from core.experiments.designing import read_design
from core.experiments.enrolling import resolve_visitor
from core.experiments.files import Question, analyze_file
from core.experiments.metrics import METRICS
from core.experiments.planning import plan_experiment
from core.experiments.results import get_experiment, list_experiments, read_results
from core.experiments.tables import exposures
from core.experiments.visitor_table import export_visitors
from core.tracing.story import read_story
from tests.needs import on_both_databases
from tests.visitor import HUMAN, PRICE, configure, decide, say, transcript

REPLY, THRESHOLD = "intents.greeting.reply", "interest.threshold"


def design(settings, **more):
    variants = [{"name": "A"}, {"name": "B", "settings": settings}]
    return read_design({"name": "Test", "variants": variants} | more)


def start(services, settings, key="test", percent=100, **more):
    lifecycle.create_experiment(services, SYSTEM, "acme", design(settings, **more), key)
    return lifecycle.start_experiment(services, SYSTEM, "acme", key, percent)


def visitors(arm, key="test", coverage=1):
    refs = (f"v{n}" for n in range(100_000))
    return (ref for ref in refs if hashing.assign(key, ref, [0.5, 0.5], coverage) == arm)


def results(services, key="test"):
    return read_results(services, SYSTEM, "acme", key)


def published(services, path, site=None):
    resolved = editing.read_config(services, SYSTEM, "acme", site)
    return resolved.value(paths.parse(path)), resolved.source(paths.parse(path))


def add_talks(db, client, talks, **more):
    """Each is a visitor, its start, whether it converted and whether it went to a person."""
    rows = [
        {
            "thread": thread_key(client.id, f"{ref}/{at}/{n}"),
            "visitor": visitor_key(client.id, ref),
            "started_at": at,
            "channel": "api",
            "messages": 1 + n % 3,
            "converted_at": at if converts else None,
            "traits": int(Trait.HANDLED | Trait.PERSON * escalates),
            **more,
        }
        for n, (ref, at, converts, escalates) in enumerate(talks)
    ]
    add_conversations(db, client.id, rows)


def crowd(services, count, conversion, escalation=(0, 0), prefix="c", **more):
    """Visitors who are exposed as a message would expose them, at each arm's rates."""
    rng, talks = random.Random(prefix), []
    with services.db.write() as db:
        client = find_client(db, SYSTEM, Right.READ, "acme")
        for ref in (f"{prefix}{n}" for n in range(count)):
            arm = resolve_visitor(services, db, client, None, ref, "message").variants.get("test")
            rates = conversion[arm == "B"], escalation[arm == "B"]
            talks.append((ref, clock.now(), *(rng.random() < rate for rate in rates)))
        add_talks(db, client, talks, **more)


@on_both_databases
def test_each_arm_is_answered_under_its_own_config_and_measured(desk, services):
    start(services, {REPLY: "Ahoy!"})
    a, b = next(visitors(0)), next(visitors(1))
    turns = [say(desk, "Hello", ref, visitor_id=who) for ref, who in [("1", a), ("2", b), ("3", b)]]
    assert [turn.reply == "Ahoy!" for turn in turns] == [False, True, True]
    assert [turn.variants for turn in turns] == [{"test": "A"}, {"test": "B"}, {"test": "B"}]
    assert read_story(services, SYSTEM, turns[1].trace_id).subject.variants == {"test": "B"}

    report_conversion(services, SYSTEM, "acme", "2")
    say(desk, HUMAN, "1")
    found = results(services)
    assert [(arm.units, arm.mean) for arm in found.primary.arms] == [(1, 0), (1, 0.5)]
    assert [arm.mean for arm in found.guardrails["escalations"].arms] == [1, 0]
    assert [arm.mean for arm in found.guardrails["cost"].arms] == [0, 0]
    latency = (turns[1].duration_ms + turns[2].duration_ms) / 2
    assert found.guardrails["latency"].mean("B") == pytest.approx(latency)
    assert found.summary.startswith("Not enough data")

    lifecycle.stop_experiment(services, SYSTEM, "acme", "test")
    assert say(desk, "Hello", "4", visitor_id=b).variants == {}
    assert results(services).primary == found.primary


def test_a_ramp_takes_more_in_and_a_step_down_lets_nobody_go(desk, services):
    start(services, {REPLY: "Ahoy!"}, percent=10)
    early = set(next(zip(*[visitors(1, coverage=0.1)] * 50, strict=False)))
    late, later = next(zip(*[(v for v in visitors(1) if v not in early)] * 2, strict=False))
    assert say(desk, "Hello", "1", visitor_id=late).variants == {}

    lifecycle.ramp_experiment(services, SYSTEM, "acme", "test", 100)
    assert say(desk, "Hello", "1").variants == {}, "a conversation under way stays as it began"
    assert say(desk, "Hello", "2", visitor_id=late).variants == {"test": "B"}

    lifecycle.ramp_experiment(services, SYSTEM, "acme", "test", 10)
    assert say(desk, "Hello", "3", visitor_id=late).variants == {"test": "B"}
    assert say(desk, "Hello", "4", visitor_id=later).variants == {}


def test_a_paused_run_resumes_under_its_variant_even_after_the_stop(desk, services):
    start(services, {"wording.en.rejected": "Not in B."})
    turn = say(desk, HUMAN, visitor_id=next(visitors(1)))
    lifecycle.stop_experiment(services, SYSTEM, "acme", "test")
    decide(desk, turn.review_id, "reject")
    assert transcript(desk)[-1][1] == "Not in B."


def test_playground_demo_and_staff_never_count(desk, services):
    start(services, {REPLY: "Ahoy!"})
    b = visitors(1)
    for channel in ("playground", "demo"):
        assert say(desk, "Hello", channel, visitor_id=next(b), channel=channel).variants == {}
    say(desk, "Hello", visitor_id=(colleague := next(b)))
    assert results(services).visitors == 1
    with services.db.write() as db:
        exclude_visitor(db, find_client(db, SYSTEM, Right.READ, "acme").id, colleague, "staff")
    assert results(services).visitors == 0


def test_a_widget_setting_exposes_at_the_view_and_any_other_at_the_message(desk, services):
    start(services, {"widget.title": "Ask us"}, metric="engagement")
    start(services, {THRESHOLD: 1}, "other")
    silent, talker, unseen = next(zip(*[visitors(1)] * 3, strict=False))
    with services.db.write() as db:
        client = find_client(db, SYSTEM, Right.READ, "acme")
        for ref in (silent, talker, talker):
            record_view(db, client.id, ref)
            shown = resolve_visitor(services, db, client, None, ref, "view")
            assert (shown.config.widget.title, list(shown.variants)) == ("Ask us", ["test"])
        assert resolve_visitor(services, db, client, None, unseen).variants == {}
    assert list(say(desk, PRICE, "1", visitor_id=talker).variants) == ["test", "other"]
    assert list(say(desk, PRICE, "2", visitor_id=unseen).variants) == ["other"]
    assert (results(services).primary.arms[1].units, results(services).primary.mean("B")) == (
        2,
        0.5,
    )


def test_an_experiment_of_one_site_leaves_the_others_alone(desk, services):
    for site in ("shop", "blog"):
        add_site(services, SYSTEM, "acme", site)
    start(services, {REPLY: "Ahoy!"}, site="shop")
    b = next(visitors(1))
    assert say(desk, "Hello", "1", visitor_id=b, site="shop").reply == "Ahoy!"
    assert say(desk, "Hello", "2", visitor_id=b, site="blog").variants == {}
    configure(services, REPLY, "Hi.", site="blog")
    lifecycle.promote_variant(services, SYSTEM, "acme", "test", "b", anyway=True)
    assert published(services, REPLY, "shop") == ("Ahoy!", "site")


@on_both_databases
def test_a_winner_agrees_with_the_funnel_is_promoted_and_can_be_rolled_back(services, later):
    configure(services, THRESHOLD, 7)
    start(services, {THRESHOLD: "2", "routing.clarify_options": 2})
    crowd(services, 20, (0.1, 0.4))
    with pytest.raises(ConflictError, match="no winner"):
        lifecycle.promote_variant(services, SYSTEM, "acme", "test")
    later(days=2)
    crowd(services, 500, (0.1, 0.4), prefix="d")

    found, funnel = results(services), read_funnel(services, SYSTEM, "acme", "day").total
    for name, analysis in ({"conversion": found.primary} | found.secondary).items():
        overall = sum(arm.units * arm.mean for arm in analysis.arms) / found.visitors
        assert overall == pytest.approx(getattr(funnel, name))
    assert found.summary.startswith("B is better than A on conversion")
    assert [look.visitors for look in found.history] == [20, 20, 520]
    assert found.history[-1].comparisons == found.primary.comparisons

    assert lifecycle.promote_variant(services, SYSTEM, "acme", "test").promoted == "B"
    assert published(services, THRESHOLD) == (2, "client")
    lifecycle.roll_back_experiment(services, SYSTEM, "acme", "test")
    assert published(services, THRESHOLD) == (7, "client")
    assert published(services, "routing.clarify_options") == (3, "default")
    steps = ["Created", "Started", "Promoted", "Rolled back"]
    assert [step.action for step in results(services).steps] == steps
    logged = [entry.action for entry in reversed(audit.list_entries(services, SYSTEM))]
    assert [one for one in logged if "experiment" in one] == [f"{s} experiment" for s in steps]


def test_a_winner_that_breaches_a_guardrail_is_promoted_only_on_purpose(services):
    start(services, {THRESHOLD: 2})
    crowd(services, 500, (0.1, 0.4), escalation=(0.05, 0.4))
    assert "A guardrail is breached: B is worse than A on escalations" in results(services).summary
    with pytest.raises(ConflictError, match="guardrail"):
        lifecycle.promote_variant(services, SYSTEM, "acme", "test")
    lifecycle.promote_variant(services, SYSTEM, "acme", "test", anyway=True)
    assert "Despite this" in results(services).steps[-1].detail

    configure(services, THRESHOLD, 3)
    with pytest.raises(ConflictError, match="changed since"):
        lifecycle.roll_back_experiment(services, SYSTEM, "acme", "test")
    assert get_experiment(services, SYSTEM, "acme", "test").status == "promoted"


def test_lost_exposures_withhold_the_verdict(services):
    start(services, {THRESHOLD: 2})
    crowd(services, 600, (0.1, 0.5))
    with services.db.write() as db:
        db.execute(exposures.delete().where(exposures.c.arm == 1, exposures.c.visitor % 2 == 0))
    found = results(services)
    assert (found.winner, found.primary.of("B").verdict) == (None, "invalid")
    assert found.summary.startswith("No verdict, because of a sample-ratio mismatch")


def test_the_exported_visitors_give_the_same_figures_again(services, tmp_path):
    start(services, {THRESHOLD: 2})
    for count in (400, 150):
        crowd(services, count, (0.1, 0.4), escalation=(0.2, 0.3))
    (file := tmp_path / "visitors.csv").write_bytes(
        export_visitors(services, SYSTEM, "acme", "test")
    )
    found = results(services)
    for name, live in {"conversion": found.primary, "depth": found.secondary["depth"]}.items():
        metric = METRICS[name]
        again = analyze_file(
            file, Question("visitor", "variant", metric.total, "A", per=metric.count)
        )
        assert (again.arms, again.is_rate) == (live.arms, name == "conversion")
        for field in ("p_sequential", "p_fixed", "interval", "lift"):
            assert getattr(again.of("B"), field) == pytest.approx(getattr(live.of("B"), field))


def test_a_visitor_stays_in_the_segment_of_their_first_conversation(services, later):
    start(services, {THRESHOLD: 2})
    crowd(services, 300, (0.1, 0.5), language="en")
    assert results(services).segments == []
    alone = results(services).primary
    later(hours=1)
    crowd(services, 200, (0.3, 0.3), prefix="f", language="fr")
    english, french = results(services).segments
    assert (english.value, english.analysis.arms) == ("en", alone.arms)
    assert english.analysis.of("B").p_sequential == pytest.approx(2 * alone.of("B").p_sequential)
    assert french.analysis.of("B").verdict == "undecided"

    later(hours=1)
    crowd(services, 300, (0, 0), language="fr")
    sizes = [sum(arm.units for arm in one.analysis.arms) for one in results(services).segments]
    assert sizes == [300, 200]


def test_two_running_experiments_may_not_share_a_key_or_clash(services):
    start(services, {"routing.clarify_below": 0.45})
    with pytest.raises(ConflictError, match=r"also sets routing\.clarify_below"):
        start(services, {"routing": {"clarify_below": 0.7}}, "same")
    with pytest.raises(ConflictError, match="out of order"):
        start(services, {"routing.refuse_below": 0.55}, "clash")
    lifecycle.stop_experiment(services, SYSTEM, "acme", "test")
    assert lifecycle.start_experiment(services, SYSTEM, "acme", "same").status == "running"


def test_a_publish_may_neither_move_the_control_nor_break_a_variant(services):
    add_site(services, SYSTEM, "acme", "shop")
    configure(services, THRESHOLD, 7)
    start(services, {"routing.clarify_below": 0.45, THRESHOLD: 2})
    for layer in ({"client": None}, {}, {"site": "shop"}):
        with pytest.raises(ConflictError, match="under test in the experiment “Test”"):
            configure(services, "routing.clarify_below", 0.7, **layer)
        with pytest.raises(ConflictError, match="variant B of “Test” would be invalid"):
            configure(services, "routing.refuse_below", 0.5, **layer)
    draft = drafts.stage(services, SYSTEM, "acme", changes={paths.parse(THRESHOLD): 9})
    assert "under test" in draft.problems[paths.parse(THRESHOLD)]

    configure(services, THRESHOLD, 9, client=None)
    configure(services, THRESHOLD, 9, client="other")
    configure(services, "routing.refuse_below", 0.3)
    lifecycle.roll_back_experiment(services, SYSTEM, "acme", "test")
    configure(services, "routing.clarify_below", 0.7)


def test_a_bad_design_is_refused_with_its_cause(services):
    for settings, more, said in [
        ({THRESHOLD: -1}, {}, "Variant B: interest.threshold"),
        ({"interest.treshold": 1}, {}, "Did you mean interest.threshold"),
        ({"timezone": "UTC"}, {}, "holds for the whole client"),
        ({"conversation.idle_minutes": 5}, {}, "decides what is counted"),
        ({"intents.pricnig.reply": "Free"}, {}, "Did you mean 'pricing'"),
        ({THRESHOLD: 1}, {"metric": "engagement"}, "Only a widget setting"),
        ({}, {"variants": [{"name": "A"}]}, "at least one variant"),
        ({}, {"variants": [{"name": "A"}, {"name": "a"}]}, "same name"),
        ({}, {"variants": [{"name": "A", "weight": 0}, {"name": "B"}]}, "at least 1%"),
        ({}, {"variants": [{"name": "A", "settings": {THRESHOLD: 1}}, {"name": "B"}]}, "control"),
    ]:
        with pytest.raises(InvalidError, match=said):
            lifecycle.create_experiment(services, SYSTEM, "acme", design(settings, **more))
    assert list_experiments(services, SYSTEM, "acme") == []


def test_only_a_draft_changes_and_only_for_those_who_may_tune(services):
    made = [lifecycle.create_experiment(services, SYSTEM, "acme", design({})) for _ in range(2)]
    assert [one.key for one in made] == ["test", "test-2"]
    lifecycle.edit_experiment(services, SYSTEM, "acme", "test", design({THRESHOLD: 1}), 1)
    with pytest.raises(ConflictError, match="meanwhile"):
        lifecycle.edit_experiment(services, SYSTEM, "acme", "test", design({}), 1)
    with pytest.raises(ForbiddenError):
        lifecycle.start_experiment(services, Actor("ann", Role.ANALYST), "acme", "test")
    with pytest.raises(NotFoundError):
        read_results(services, Actor("max", Role.MANAGER, [99]), "acme", "test")
    assert read_results(services, Actor("ann", Role.ANALYST), "acme", "test").visitors == 0

    lifecycle.start_experiment(services, SYSTEM, "acme", "test")
    with pytest.raises(ConflictError, match="is running, so it cannot be edited"):
        lifecycle.edit_experiment(services, SYSTEM, "acme", "test", design({}))
    with pytest.raises(ConflictError, match="cannot be deleted"):
        lifecycle.delete_experiment(services, SYSTEM, "acme", "test")
    lifecycle.delete_experiment(services, SYSTEM, "acme", "test-2")
    assert [one.key for one in list_experiments(services, SYSTEM, "acme")] == ["test"]


def test_the_plan_goes_by_the_clients_traffic(services):
    assert plan_experiment(services, SYSTEM, "acme", design({})).visitors is None
    now = clock.now()
    with services.db.write() as db:
        talks = [
            (f"p{n}", now - timedelta(days=(n + 1) / 100), n % 10 == 0, 0) for n in range(1000)
        ]
        add_talks(db, find_client(db, SYSTEM, Right.READ, "acme"), talks)
    plan = plan_experiment(services, SYSTEM, "acme", design({}), 50)
    assert (plan.baseline, plan.visitors_a_day) == pytest.approx((0.1, 100), rel=0.01)
    assert plan.days == pytest.approx(plan.visitors / 50, abs=1)
    one_prompt = design({"supervisor.mode": "single_prompt"})
    assert "would change nothing" in plan_experiment(services, SYSTEM, "acme", one_prompt).summary
    assert start(services, {}).planned_visitors == plan.visitors


def test_the_demos_experiments_have_results_and_touch_nothing_real(desk, services):
    now, rng, talks = clock.now(), random.Random(1), []
    trials = [simulated.with_effect(now), simulated.without_effect(now)]
    for n in range(9000):
        ref, at = f"s{n}", now - timedelta(days=90 - n / 100)
        factors = [trial.conversion_factor(ref, at) for trial in trials]
        talks.append((ref, at, rng.random() < 0.2 * factors[0] * factors[1], 0))
    with services.db.write() as db:
        add_talks(db, find_client(db, SYSTEM, Right.READ, "acme"), talks, simulated=True)
    for trial in trials:
        trial.store(services, "acme")
    assert [results(services, trial.key).winner for trial in trials] == ["Sooner", None]

    assert say(desk, "Hello").variants == {}
    configure(services, THRESHOLD, 9)
    with services.db.read() as db:
        exposed = db.scalar(select(func.count()).select_from(exposures))
    assert exposed == sum(len(trial.exposed) for trial in trials)


def test_the_routes_lead_from_a_draft_to_a_rollback(services, api_as):
    http = api_as(Role.MANAGER)
    base = "/v1/clients/acme/experiments"
    made = http.post(base, json={"design": design({THRESHOLD: 2}).model_dump()})
    assert (made.status_code, made.json()["key"]) == (201, "test")
    plan = http.get(f"{base}/test/plan", params={"baseline": 0.1, "visitors_a_day": 1000}).json()
    assert plan["days"] == -(-plan["visitors"] // 1000)
    for action, body, status in [
        ("ramp", {"percent": 50}, 409),
        ("start", {"percent": 0}, 422),
        ("start", {"percent": 10}, 200),
        ("ramp", {"percent": 50}, 200),
        ("stop", None, 200),
        ("promote", {"variant": "B"}, 409),
        ("promote", {"variant": "B", "anyway": True}, 200),
        ("rollback", None, 200),
    ]:
        assert http.post(f"{base}/test/{action}", json=body).status_code == status, action
    assert http.get(base).json()["items"][0]["status"] == "rolled_back"
    assert http.get(f"{base}/test/results").json()["primary"]["srm_p"] is None
    assert '"conversion","B","0"' in http.get(f"{base}/test/results?format=csv").text
    assert '"visitor","variant"' in http.get(f"{base}/test/visitors").text


def test_the_commands_create_start_and_show(home, monkeypatch):
    monkeypatch.setenv("SIGNALBOX_HOME", str(home))

    def run(*arguments):
        return CliRunner().invoke(commands, arguments, catch_exceptions=False).stdout

    sets = ["--set", "Low:interest.threshold=2", "--set", "High:interest.threshold=8"]
    made = json.loads(run("create", "acme", "t", *sets, "--split", "50/25/25", "--json"))
    assert made["design"]["variants"][2] == {
        "name": "High",
        "weight": 25,
        "settings": {THRESHOLD: 8},
    }
    assert run("start", "acme", "t", "--percent", "10") == "t runs on 10% of visitors.\n"
    assert run("show", "acme", "t").startswith("Not enough data")
    assert "running" in run("list", "acme")
