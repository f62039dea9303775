"""Examples in, versions out, and how a version reaches visitors."""

import io
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
from sqlalchemy import select

from core import clock, limits
from core.accounts.access import SYSTEM, Actor, Role
from core.clients.encoders import change_encoder
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.intents import quality, releasing, renaming, tasks, versions
from core.intents.examples import edit_examples, import_examples, list_examples
from core.intents.labelling import label_turns, list_intents
from core.intents.records import Example
from core.intents.tables import intent_models
from core.intents.tasks import Request
from core.intents.traffic import read_traffic
from core.intents.training import train
from core.intents.versions import list_versions, live_version, serving_version
from core.jobs.outbox import queued_jobs
from core.knowledge.search import search_texts
from core.models.hub import ModelFiles
from core.models.names import DEFAULT_ENCODER
from core.tracing.spans import read_trace
from tests.needs import on_both_databases
from tests.teacher import EXAMPLES, GOLDEN, TAUGHT, client_of, shop, teach, verdict
from tests.visitor import PRICE, configure, say

SWAPPED = [
    replace(e, intent={"order": "refund", "refund": "order"}.get(e.intent, e.intent))
    for e in EXAMPLES
]


def live_model(services):
    return live_version(services, client_of(services)).model


@pytest.mark.parametrize(
    "examples",
    [
        EXAMPLES[10:20],
        EXAMPLES[10:11],
        EXAMPLES[:11],
        [EXAMPLES[0], EXAMPLES[10]],
        [*EXAMPLES, *EXAMPLES, Example("WHERE IS MY ORDER?", "Order"), Example("🙂", "refund")],
    ],
    ids=["one intent", "one example", "a lone example", "one each", "duplicates"],
)
def test_thin_or_repeated_examples_give_a_working_model(services, examples):
    teach(services, examples)
    near, far = verdict(services, "where is my order now"), verdict(services, "who wrote Hamlet?")
    assert (near.intent, near.accepted, far.accepted) == ("order", True, False)


def test_contradictions_and_lone_examples_are_named(services):
    rows = [*EXAMPLES, Example("Track my delivery", "hours", where="a.csv, line 32")]
    contradiction, _, lone = import_examples(services, SYSTEM, "other", rows).warnings
    assert contradiction == "a.csv, line 32: “Track my delivery” is under both order and hours."
    assert "hours" in lone


@pytest.mark.parametrize(
    ("examples", "cause"), [([Example("hi", "oos")], "no in-scope"), (GOLDEN, "Golden")]
)
def test_with_nothing_to_learn_the_live_version_stays(services, examples, cause):
    teach(services)
    with pytest.raises(InvalidError, match=cause):
        teach(services, examples, replace=True, promote=True)
    assert verdict(services, "Where is my order?").intent == "order"


def test_a_model_is_plain_arrays_and_never_holds_a_golden_example(services):
    teach(services, [*EXAMPLES, *GOLDEN, Example("please, give me a REFUND!", "refund")])
    assert sorted(live_model(services).texts) == sorted(one.text for one in EXAMPLES)
    with services.db.read() as db:
        stored = db.scalar(
            select(intent_models.c.arrays).filter_by(client_id=client_of(services).id)
        )
    with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
        assert {arrays[name].dtype.kind for name in arrays} <= set("fiu")


def test_past_the_limit_the_largest_intents_give_way(services, monkeypatch):
    monkeypatch.setattr(limits, "TRAINED_EXAMPLES", 14)
    trained = teach(services, EXAMPLES[:22])
    assert np.diff(live_model(services).starts).tolist() == [6, 6, 2]
    assert "8 of the largest" in trained.warnings[0]


@on_both_databases
def test_a_version_that_is_worse_on_golden_examples_stays_off_unless_forced(services):
    teach(services, [*EXAMPLES, *GOLDEN])
    worse = teach(services, [*SWAPPED, *GOLDEN], replace=True, promote=True)
    assert not worse.live
    assert {one.intent for one in worse.comparison.worse} == {"order", "refund"}
    with pytest.raises(InvalidError, match=r"worse on .*order \(1 → 0 of 1\)"):
        releasing.promote(services, SYSTEM, "other", 2)
    with pytest.raises(InvalidError, match="stays off"):
        releasing.start_canary(services, SYSTEM, "other", 2, 0.1)
    releasing.promote(services, SYSTEM, "other", 2, force=True)
    assert verdict(services, "Where is my order?").intent == "refund"
    assert releasing.roll_back(services, SYSTEM, "other") == 1
    assert verdict(services, "Where is my order?").intent == "order"


def test_without_golden_examples_cross_validation_stops_only_a_clear_loss(services):
    teach(services)
    assert teach(services, [Example("Has it been dispatched?", "order")], promote=True).live
    poison = [Example(text, "refund") for text in TAUGHT["order"]]
    worse = teach(services, poison, promote=True)
    assert (worse.live, worse.comparison.basis) == (False, "cross_validation")


def test_marking_a_learnt_example_golden_gives_the_live_version_no_edge(services):
    odd = Example("Book the tennis court on Sunday", "refund")
    teach(services, [*EXAMPLES, odd])
    trained = teach(services, [replace(odd, golden=True)], promote=True)
    assert (trained.live, trained.comparison.overall.live) == (True, 0)


@on_both_databases
def test_a_canary_serves_its_share_of_whole_conversations(desk):
    services = desk.services
    teach(services)
    teach(services, SWAPPED, replace=True)
    releasing.start_canary(services, SYSTEM, "other", 2, 0.2)
    small = {n for n in range(2000) if serving_version(client_of(services), str(n)) == 2}
    seen = client_of(services)
    releasing.start_canary(services, SYSTEM, "other", 2, 0.5)
    large = replace(seen, canary_share=0.5)
    assert 340 < len(small) < 460
    assert all(serving_version(large, str(n)) == 2 for n in small)

    talks = [{shop(desk, "Where is my order?", str(n)).intent for _ in "ab"} for n in range(20)]
    assert {frozenset(talk) for talk in talks} == {frozenset(["order"]), frozenset(["refund"])}
    assert read_traffic(services, SYSTEM, "other").versions[2].messages == 2 * talks.count(
        {"refund"}
    )
    releasing.roll_back(services, SYSTEM, "other", seen)
    with pytest.raises(ConflictError):
        releasing.roll_back(services, SYSTEM, "other", seen)
    assert {shop(desk, "Where is my order?", str(n)).intent for n in range(8)} == {"order"}


def test_old_versions_make_room_but_the_live_one_stays(services, monkeypatch):
    monkeypatch.setattr(versions, "KEPT", 2)
    for _ in range(4):
        teach(services, EXAMPLES[8:12])
    assert [one.version for one in list_versions(services, SYSTEM, "other")] == [4, 3, 1]
    with pytest.raises(NotFoundError, match="no version 2"):
        releasing.promote(services, SYSTEM, "other", 2)


def test_a_planted_mislabel_and_twin_intents_are_found(services):
    twins = [replace(one, intent="delivery") for one in EXAMPLES[10:20:2]]
    rest = [one for one in EXAMPLES if one not in EXAMPLES[10:20:2]]
    teach(services, [*rest, *twins, Example("Can I book the court on Sunday?", "refund")])
    model, stored = live_model(services), list_examples(services, SYSTEM, "other")
    worst = quality.overlaps(model)[0]
    assert (worst.one, worst.other) == ("delivery", "order")
    suspects = {one.example.text: one.likely for one in quality.suspects(model, stored)}
    assert suspects["Can I book the court on Sunday?"] == "booking"
    assert quality.confusions(model).total() == len(stored)


def test_an_edit_of_a_changed_example_saves_nothing(services):
    import_examples(services, SYSTEM, "other", EXAMPLES[:2])
    first, second = list_examples(services, SYSTEM, "other")
    edit_examples(services, SYSTEM, "other", [(second, Example("A court, please", "booking"))])
    with pytest.raises(NotFoundError, match="meanwhile"):
        edit_examples(services, SYSTEM, "other", [(first, None), (second, None)])
    assert len(list_examples(services, SYSTEM, "other")) == 2


def test_a_renamed_intent_keeps_its_rules_and_reply_before_and_after_training(desk):
    services = desk.services
    teach(services)
    configure(services, "intents.order.reply", "See your account.", "other")
    configure(services, "intents.order.phrases", ["wismo"], "other")
    renaming.rename_intent(services, SYSTEM, "other", "order", "delivery")
    for expected in ("order", "delivery"):
        turn = shop(desk, "Where is my order?", expected)
        assert (turn.intent, turn.reply) == (expected, "See your account.")
        assert verdict(services, "wismo").intent == "delivery"
        train(services, SYSTEM, "other", promote=True)

    renaming.rename_intent(services, SYSTEM, "other", "delivery", "Refund")
    renaming.remove_intent(services, SYSTEM, "other", "booking")
    assert verdict(services, "wismo").intent == "refund"
    assert list_intents(services, SYSTEM, "other") == [
        "cancel",
        "greeting",
        "human_handoff",
        "oos",
        "refund",
    ]
    with pytest.raises(InvalidError, match="Every client"):
        renaming.remove_intent(services, SYSTEM, "other", "greeting")


@on_both_databases
def test_a_task_reports_its_outcome_and_survives_a_shutdown(services):
    failing = tasks.start_task(services, SYSTEM, "other", Request(kind="train"))
    with pytest.raises(ConflictError, match="under way"):
        tasks.start_task(services, SYSTEM, "other", Request(kind="train"))
    tasks.run_task(services, failing)
    assert "no in-scope examples" in tasks.latest_task(services, SYSTEM, "other").outcome

    import_examples(services, SYSTEM, "other", EXAMPLES)
    task = tasks.start_task(services, SYSTEM, "other", Request(kind="train"))
    services.closing.set()
    tasks.run_task(services, task)
    assert [job.subject_id for job in queued_jobs(services)].count(task) == 2
    services.closing.clear()
    for _ in range(2):
        tasks.run_task(services, task)
    assert tasks.latest_task(services, SYSTEM, "other").outcome.endswith("It is live.")
    assert len(list_versions(services, SYSTEM, "other")) == 1


def test_a_task_whose_process_died_is_queued_again(services, later):
    tasks.start_task(services, SYSTEM, "other", Request(kind="train"))
    tasks.revive_tasks(services)
    later(minutes=16)
    tasks.revive_tasks(services)
    assert len(queued_jobs(services)) == 2


def test_nightly_training_runs_once_in_the_client_s_hour_if_examples_changed(services, monkeypatch):
    def tonight(day, hour):
        monkeypatch.setattr(clock, "now", lambda: datetime(2030, 1, day, hour, 5, tzinfo=UTC))
        tasks.start_nightly(services)
        for job in queued_jobs(services):
            tasks.run_task(services, job.subject_id)
        return client_of(services).model_version

    teach(services, EXAMPLES[:20])
    configure(services, "training.nightly", "promote", "other")
    configure(services, "timezone", "Asia/Jakarta", "other")
    assert tonight(1, 20) == 1
    import_examples(services, SYSTEM, "other", EXAMPLES[20:25])
    assert [tonight(2, 3), tonight(2, 20)] == [1, 2]
    import_examples(services, SYSTEM, "other", EXAMPLES[25:])
    assert [tonight(2, 21), tonight(3, 20)] == [2, 3]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, prepared_home):
    """The default encoder's files. Under another name its vectors are centred, and so differ."""
    folder = tmp_path_factory.mktemp("encoder")
    for name in ("onnx/model.onnx", "tokenizer.json"):
        shutil.copy(ModelFiles(DEFAULT_ENCODER).cached(name), folder / Path(name).name)
    return str(folder)


@on_both_databases
def test_the_old_encoder_serves_until_the_new_one_is_ready(desk, folder):
    def encoders_used(conversation):
        turn = say(desk, PRICE, conversation)
        assert (turn.intent, turn.citations[0].id, turn.degraded) == ("pricing", "price", [])
        spans = read_trace(desk.services, SYSTEM, turn.trace_id)
        return [span.output["model"] for span in spans if span.kind == "embedding"]

    meanwhile = {}

    def stages(stage, done, total):
        if stage not in meanwhile:
            meanwhile[stage] = encoders_used(stage)

    label_turns(desk.services, SYSTEM, [say(desk, "Is it kosher?", "x").turn_id], "sales")
    before = search_texts(desk.services, SYSTEM, "acme", ["monthly fee"], 1)[0][0].score
    change_encoder(desk.services, SYSTEM, "acme", folder, stages)
    assert list(meanwhile.values()) == [[DEFAULT_ENCODER]] * 4
    assert encoders_used("after") == [folder]
    assert search_texts(desk.services, SYSTEM, "acme", ["monthly fee"], 1)[0][0].score != before
    assert say(desk, "is it kosher", "y").basis == "correction"
    releasing.roll_back(desk.services, SYSTEM, "acme")
    assert sorted(encoders_used("rolled back")) == sorted([folder, DEFAULT_ENCODER])


def test_an_encoder_that_cannot_be_used_changes_nothing(services, tmp_path):
    with pytest.raises(ForbiddenError):
        change_encoder(services, Actor("mia", Role.MANAGER), "other", str(tmp_path))
    with pytest.raises(InvalidError, match="There is no encoder"):
        change_encoder(services, SYSTEM, "other", str(tmp_path))
    with pytest.raises(InvalidError, match="neither a model's name"):
        change_encoder(services, SYSTEM, "other", "not a/model/name")
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("broken")
    with pytest.raises(InvalidError, match="cannot be used"):
        change_encoder(services, SYSTEM, "other", str(tmp_path))
    assert client_of(services).encoder == DEFAULT_ENCODER


def test_a_sentence_transformers_model_carries_english_examples_to_french(services):
    pytest.importorskip("sentence_transformers", reason="Needs the models extra.")
    teach(services)
    change_encoder(
        services, SYSTEM, "other", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    )
    found = verdict(services, "Où est ma commande ?")
    assert (found.intent, found.accepted) == ("order", True)


def test_golden_examples_of_one_intent_do_not_leave_the_others_unguarded(services):
    teach(services, [*EXAMPLES, GOLDEN[0]])
    worse = teach(services, [Example(text, "refund") for text in TAUGHT["order"]], promote=True)
    assert (worse.live, worse.comparison.overall.new) == (False, 1)


def test_a_renamed_intent_is_compared_with_its_old_self(services):
    teach(services, [*EXAMPLES, *GOLDEN])
    renaming.rename_intent(services, SYSTEM, "other", "order", "parcel")
    overall = teach(services, [], promote=True).comparison.overall
    assert (overall.live, overall.new) == (3, 3)


def test_rows_that_differ_only_in_punctuation_contradict_each_other(services):
    rows = [Example("where is my parcel", "order"), Example("Where is my parcel?", "refund")]
    assert "under both" in import_examples(services, SYSTEM, "other", rows).warnings[0]
    teach(services)
    assert not verdict(services, "Where is my parcel?").accepted


def test_in_a_language_that_the_encoder_lacks_unrelated_messages_are_not_routed(services):
    places = ["Jakarta", "Bandung", "Bali", "Medan", "Solo", "Malang"]
    forms = {
        "cuaca": ["bagaimana cuaca di {}", "apakah hujan di {} hari ini", "berapa suhu di {}"],
        "tiket": ["saya mau pesan tiket ke {}", "ada kereta ke {} besok", "jadwal bus ke {}"],
    }
    rows = [Example(f.format(p), i) for i, some in forms.items() for f in some for p in places]
    teach(services, rows)
    assert verdict(services, "bagaimana cuaca di Surabaya besok").accepted
    assert not verdict(services, "kartu kredit saya hilang").accepted
