"""What the real SDK sends to a collector on loopback."""

import gzip
import signal
from contextlib import closing

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from core.accounts.access import SYSTEM
from core.settings import Settings
from core.tracing.spans import read_trace
from graphs.desk import Desk
from tests.endpoint import answers, endpoint, hangs
from tests.researcher import research, settle
from tests.server import Server, eventually
from tests.visitor import HUMAN, PRICE, decide, say


def received(collector):
    return [
        span
        for _, _, body in collector.requests
        for resource in ExportTraceServiceRequest.FromString(gzip.decompress(body)).resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
    ]


def test_langfuse_gets_the_stored_spans_without_contact_details(home):
    with endpoint(answers(200, "", "application/x-protobuf")) as collector:
        keys = {"langfuse_public_key": "pk-test", "langfuse_secret_key": "sk-test"}
        with closing(Desk(Settings(home=home, langfuse_base_url=collector.url, **keys))) as desk:
            turn = say(desk, f"{HUMAN}, at ana@blue-fox.example or +33 6 12 34 56 78")
            decide(desk, turn.review_id, "approve")
            stored = read_trace(desk.services, SYSTEM, turn.trace_id)
            eventually(lambda: len(received(collector)) == len(stored))

    sent = received(collector)
    assert {path for path, _, _ in collector.requests} == {"/api/public/otel/v1/traces"}
    assert {span.trace_id.hex() for span in sent} == {turn.trace_id}
    assert {
        (s.name, s.span_id.hex(), s.parent_span_id.hex() or None, s.start_time_unix_nano)
        for s in sent
    } == {(s.name, s.id, s.parent_id, s.start_us * 1000) for s in stored}
    assert f"{HUMAN}, at [email] or [number]" in str(sent)
    assert "blue-fox" not in str(sent)


def test_a_paused_research_run_is_one_trace_in_langfuse_too(home):
    with endpoint(answers(200, "", "application/x-protobuf")) as collector:
        # The SDK keeps one client per public key for the life of the process.
        keys = {"langfuse_public_key": "pk-other", "langfuse_secret_key": "sk-test"}
        with closing(Desk(Settings(home=home, langfuse_base_url=collector.url, **keys))) as desk:
            run = settle(desk, research(desk, "Who is ana@blue-fox.example?"), "approve")
            stored = read_trace(desk.services, SYSTEM, run.id)
            eventually(lambda: len(received(collector)) == len(stored))
    assert {span.trace_id.hex() for span in received(collector)} == {run.id}
    assert "blue-fox" not in str(received(collector))


def test_blank_keys_export_nothing(home, monkeypatch):
    monkeypatch.setenv("LANGFUSE_PUBLIC_KEY", "")
    monkeypatch.setenv("LANGFUSE_SECRET_KEY", "")
    with closing(Desk(Settings(home=home))) as desk:
        assert desk.exporter is None


def test_a_hanging_langfuse_holds_up_neither_replies_nor_shutdown(home):
    with endpoint(hangs) as collector:
        env = {
            "LANGFUSE_BASE_URL": collector.url,
            "LANGFUSE_PUBLIC_KEY": "pk-test",
            "LANGFUSE_SECRET_KEY": "sk-test",
            "LANGFUSE_TIMEOUT": "600",
        }
        with Server(home, env=env) as server:
            server.say("first", PRICE)
            eventually(lambda: collector.requests)
            turn = server.say("second", PRICE)
            assert len(server.api.get(f"/traces/{turn['trace_id']}").json()["spans"]) == 11
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
            assert "Traceback" not in server.log.read_text()
