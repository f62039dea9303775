"""What a trace says of one run, and what the rollups say of many."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from sqlalchemy import delete

from core.accounts.access import SYSTEM, Actor, Right, Role
from core.clients.registry import get_client
from core.errors import ForbiddenError, InvalidError, NotFoundError
from core.research import runs, work
from core.services import Services
from core.settings import Settings
from core.tracing import rollups
from core.tracing.anatomy import lay_out
from core.tracing.config_changes import compare_change, list_changes
from core.tracing.listing import list_traces
from core.tracing.performance import only_simulated, read_performance
from core.tracing.spans import read_trace, store_spans
from core.tracing.story import read_story
from core.tracing.tables import spans
from core.tracing.tallies import ERROR
from core.usage.metering import read_statement
from core.usage.prices import Price, set_price
from tests.endpoint import calls, endpoint, hangs, streams
from tests.needs import ROOT, on_both_databases
from tests.researcher import DELIVERY, NONSENSE, desk_with, research, settle, stock
from tests.visitor import HUMAN, PRICE, configure, decide, say


def named(desk, trace_id):
    return {span.name: span for span in read_story(desk.services, SYSTEM, trace_id).spans}


def test_a_turn_s_nodes_show_inputs_and_outputs_that_their_spans_do_not_store(desk):
    turn = say(desk, PRICE)
    assert [s.name for s in read_trace(desk.services, SYSTEM, turn.trace_id) if s.input] == []
    found = named(desk, turn.trace_id)
    assert found["knowledge_retriever"].input == {"text": PRICE}
    assert found["knowledge_retriever"].output["hits"][0]["id"] == turn.citations[0].title
    assert found["action_router"].input["candidates"][0]["intent"] == "pricing"
    assert found["answer_writer"].output["reply"] == turn.reply

    paused, joined = say(desk, HUMAN), say(desk, "Hello?")
    review = decide(desk, paused.review_id, "respond", "Here I am.")
    assert named(desk, joined.turn_id)["knowledge_retriever"].input == {"text": "Hello?"}
    found = named(desk, paused.turn_id)
    assert found["answer_writer"].output["draft"] == found["human_review"].input["draft"]
    assert found["human_review"].input["draft"] == review.draft
    assert found["human_review"].output == {"decision": "respond", "reply": "Here I am."}
    with pytest.raises(NotFoundError):
        read_story(desk.services, Actor("outsider", Role.ADMIN, []), turn.trace_id)


def test_model_and_tool_calls_keep_what_went_in_and_out_and_add_up_to_the_bill(app_settings):
    script = [calls("calculate", expression="6 * 7"), streams("It is 42."), hangs]
    with endpoint(*script) as model:
        with desk_with(app_settings, model="scripted", openai_base_url=model.url) as desk:
            services = desk.services
            set_price(services, SYSTEM, Price(model="scripted", input=1000, output=2000))
            configure(services, "routing.use_model", False)
            own = {"kind": "custom", "tools": ["calculate"], "hands_to": []}
            configure(services, "specialists.pricing", own)
            turn = say(desk, PRICE)
            first, tool, last = (
                span
                for span in read_trace(services, SYSTEM, turn.trace_id)
                if span.kind in {"generation", "tool"}
            )
            (spend,) = read_performance(services, SYSTEM).spend
            (billed,) = read_statement(services, SYSTEM, "acme", 1).by_agent

            configure(services, "supervisor.timeout_seconds", 1)
            late = named(desk, say(desk, PRICE, "late").trace_id)["chat_model"]

    sent = [json.loads(body)["messages"] for _, _, body in model.requests]
    assert [first.input["messages"], last.input["messages"], late.input["messages"]] == sent
    assert first.output["calls"][0]["arguments"] == '{"expression": "6 * 7"}'
    assert (tool.input["expression"], tool.output["result"]) == ("6 * 7", "42")
    assert (last.output["text"], last.output["cost"]) == ("It is 42.", pytest.approx(0.104))
    assert (spend.client, spend.agent, spend.calls, spend.tokens) == ("acme", "pricing", 2, 194)
    assert spend.cost == pytest.approx(billed.cost)
    assert late.error


@on_both_databases
def test_each_run_is_counted_once_whoever_counts_and_however_late_it_commits(desk):
    services = desk.services
    turns = [say(desk, text, f"c{n}") for n, text in enumerate([PRICE, "Hello", HUMAN] * 4)]
    say(desk, PRICE, "simulated", channel="demo")
    traces = [read_trace(services, SYSTEM, turn.trace_id) for turn in turns]
    with services.db.write() as db:
        db.execute(delete(spans).where(spans.c.trace_id == turns[0].trace_id))

    acme = get_client(services, SYSTEM, Right.READ, "acme")

    def count(_):
        while rollups.count_some(services, 2):
            pass

    with services.db.write() as db:
        store_spans(db, acme.id, turns[0].trace_id, traces[0])
        if services.db.postgres_url:
            # Later rows commit, and are counted, while these earlier ones are still unseen.
            turns.append(say(desk, PRICE, "overtakes"))
            traces.append(read_trace(services, SYSTEM, turns[-1].trace_id))
            count(None)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(4)))
    decide(desk, turns[2].review_id, "approve")

    for days in (1, 7):
        found = read_performance(services, SYSTEM, days=days)
        total = found.total
        assert total.runs.count == total.nodes["guard"].count == len(turns)
        assert sum(period.runs.count for period in found.periods) == len(turns)
        assert (total.nodes["human_review"].count, found.uncounted) == (1, 0)
        assert total.layers == {"rule": 8, "local": len(turns) - 8}
    for name, figures in {
        "turn": total.runs,
        "action_router": total.nodes["action_router"],
    }.items():
        times = [span.duration_ms for trace in traces for span in trace if span.name == name]
        exact = np.percentile(times, [50, 95], method="inverted_cdf")
        assert [figures.p50_ms, figures.p95_ms] == pytest.approx(list(exact), rel=ERROR)
    real = list_traces(services, SYSTEM, traffic="real")
    assert found.slowest == sorted(real, key=lambda one: -one.working_ms)[:10]
    assert [one.trace_id for one in real if one.waited_ms] == [turns[2].trace_id]
    assert read_performance(services, SYSTEM, traffic="simulated").total.runs.count == 1


@on_both_databases
def test_performance_starts_with_simulated_chats_only_while_there_are_no_real_ones(desk):
    def starts_simulated(slug):
        rollups.count_some(desk.services)
        return only_simulated(desk.services, SYSTEM, slug)

    assert not starts_simulated(None)
    say(desk, PRICE, "simulated", channel="demo")
    assert starts_simulated(None)
    say(desk, PRICE, "real", client="other")
    assert [starts_simulated(slug) for slug in (None, "other", "acme")] == [False, False, True]


def test_the_list_filters_and_research_is_counted_only_at_rest(desk):
    services = desk.services
    stock(services)
    turn = say(desk, PRICE)
    done = settle(desk, research(desk, NONSENSE, ["wikipedia"]), "approve")
    running = work.claim(services, runs.start_run(services, SYSTEM, "other", DELIVERY).id, "test")
    running.renew()

    def listed(actor=SYSTEM, **filters):
        return [one.trace_id for one in list_traces(services, actor, **filters)]

    assert listed() == [done.id, turn.trace_id]
    assert listed(kind="research") == listed(failed=True) == listed(slug="other") == [done.id]
    assert listed(before=done.id) == listed(kind="turn", slower_than_ms=0.1) == [turn.trace_id]
    assert listed(slower_than_ms=1e9) == listed(traffic="playground") == []
    limited = Actor("analyst", Role.ANALYST, [done.client_id])
    assert listed(limited) == [done.id]
    assert read_performance(services, limited).total.runs.count == 0
    nodes = read_performance(services, limited, kind="research").total.nodes
    search = nodes["research_dimension › search_wikipedia"]
    assert search.errors == search.count > 0
    assert named(desk, done.id)["search_wikipedia"].input["source"] == "wikipedia"

    running.fail("It broke.")
    assert listed(failed=True) == [running.run.id, done.id]
    with pytest.raises(NotFoundError):
        read_performance(services, limited, "acme")
    with pytest.raises(ForbiddenError):
        read_performance(services, Actor("ops", Role.OPERATOR))
    with pytest.raises(InvalidError, match="1 to 90 days"):
        read_performance(services, SYSTEM, days=10**9)


def test_turns_are_sided_by_the_config_version_that_they_ran_under(desk):
    services = desk.services
    for number in range(30):
        say(desk, PRICE, f"before-{number}")
    configure(services, "intents.pricing.handler", "handoff")
    for number in range(31):
        say(desk, PRICE, f"after-{number}")
    change = list_changes(services, SYSTEM, "acme")[0]
    found = compare_change(services, SYSTEM, "acme", change.id)
    assert change.settings == ["intents.pricing.handler"]
    assert (found.before.turns, found.after.turns, found.other_changes) == (30, 31, 0)
    verdicts = {one.measure: one.verdict for one in found.differences}
    assert (verdicts["Passed to a person"], verdicts["Refused"]) == ("higher", "unclear")

    configure(services, "interest.threshold", 9, client=None)
    say(desk, PRICE, "later")
    assert compare_change(services, SYSTEM, "acme", change.id).other_changes == 1
    with pytest.raises(NotFoundError):
        compare_change(services, SYSTEM, "acme", "client:99")


@pytest.mark.parametrize("schema", ["0001", "0006"])
def test_spans_from_before_the_upgrade_are_listed_and_drawn(schema, tmp_path):
    dump = ROOT / "tests/fixtures/homes" / schema / "signalbox.sql"
    with closing(sqlite3.connect(tmp_path / "signalbox.sqlite")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
        stored = dict(db.execute("SELECT trace_id, count(*) FROM spans GROUP BY trace_id"))
    with closing(Services(Settings(home=tmp_path))) as services:
        drawn = {
            one.trace_id: len(lay_out(read_story(services, SYSTEM, one.trace_id).spans))
            for one in list_traces(services, SYSTEM)
        }
    assert drawn == stored != {}
