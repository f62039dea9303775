"""Research over HTTP and from the command, on a real server."""

import json
import signal
import threading

import pytest

from bench.servers import SIGNALBOX
from tests.endpoint import endpoint
from tests.needs import public_data
from tests.researcher import DELIVERY, NONSENSE, REFUND, SHOP, wiki
from tests.server import Server, eventually


@pytest.fixture(scope="module")
def shop(server, tmp_path_factory):
    faq = tmp_path_factory.mktemp("shop") / "faq.csv"
    rows = (f"{one.id};{one.question};{one.answer};{one.source}" for one in SHOP)
    faq.write_text("\n".join(["id;question;answer;source", *rows]))
    server.cli("knowledge", "import", "other", faq)
    rules = {"research.sources": ["knowledge"], "research.use_nli": False}
    server.api.patch("/config", json={"set": rules}).raise_for_status()
    return server


def start(server, question, **more):
    response = server.api.post("/clients/other/research", json={"question": question, **more})
    assert response.status_code == 202, response.text
    return response.json()["run_id"]


def events(server, run_id, **headers):
    text = server.api.get(f"/research/{run_id}/events", headers=headers).text
    blocks = [dict(line.split(": ", 1) for line in b.splitlines()) for b in text.split("\n\n") if b]
    return [(one["event"], json.loads(one["data"])) for one in blocks if "event" in one]


def test_a_run_streams_its_steps_and_serves_its_report_in_parts(shop):
    run_id = start(shop, DELIVERY, request_id="once")
    assert start(shop, DELIVERY, request_id="once") == run_id
    *steps, (last, run) = events(shop, run_id)
    assert (last, run["status"], steps[0][1]["node"]) == ("run", "done", "classify_and_plan")
    assert events(shop, run_id, **{"Last-Event-ID": str(steps[-2][1]["id"])})[:-1] == steps[-1:]

    address = f"/research/{run_id}/report"
    whole = shop.api.get(address).json()
    for part in ("findings", "recommendation", "validation"):
        assert shop.api.get(f"{address}/{part}").json() == whole[part]
    assert "> Delivery takes 3 working days." in shop.api.get(f"{address}?format=markdown").text
    page = shop.api.get(f"{address}/validation?format=html")
    assert page.headers["content-type"].startswith("text/html")
    assert "3 working days" not in page.text
    assert shop.api.get(f"/traces/{run['trace_id']}").json()["spans"]
    assert run_id in [
        one["run_id"] for one in shop.api.get("/research?status=done").json()["items"]
    ]
    assert shop.api.post(f"/research/{run_id}/cancel").status_code == 409


def test_a_run_paused_by_the_command_is_decided_over_http(shop):
    done = shop.run("research", "run", REFUND, "--client", "other", "--json")
    run = json.loads(done.stdout)
    assert (done.returncode, run["status"]) == (0, "waiting")
    assert "validate: Comparing the findings." in done.stderr
    assert shop.api.get(f"/research/{run['run_id']}/report").status_code == 409
    (review,) = shop.api.get("/reviews?status=pending").json()["items"]
    assert (review["id"], review["kind"]) == (run["review_id"], "research")

    decision = {"type": "strike", "findings": [run["conflicts"][0]["findings"][1]["id"]]}
    address = f"/reviews/{review['id']}/decision"
    assert [shop.api.post(address, json=decision).status_code for _ in range(2)] == [200, 409]
    assert events(shop, run["run_id"])[-1][1]["status"] == "done"
    assert "14 days" not in shop.run("research", "report", run["run_id"]).stdout


def test_the_command_alone_can_finish_a_paused_run(shop):
    run = shop.cli("research", "run", NONSENSE, "--client", "other", "--sources", "Knowledge,")
    assert (run["status"], run["confidence"], run["findings"]) == ("waiting", 0, [])
    assert shop.cli("research", "decide", run["run_id"], "reject")["status"] == "rejected"


def test_mistakes_are_named(shop):
    empty = shop.run("research", "run", " ", "--client", "other")
    assert (empty.returncode, "The question is empty" in empty.stderr) == (2, True)
    long = shop.api.post("/clients/other/research", json={"question": "why " * 300})
    assert (long.status_code, "limit is 1000" in long.text) == (422, True)
    assert shop.api.get("/research/none/events").status_code == 404
    assert {one["state"] for one in shop.api.get("/sources").json()["items"]} == {"unused"}


def test_a_question_over_a_public_faq_gives_a_cited_report(shop):
    shop.cli("client", "create", "covid", "--template", "blank")
    shop.cli("knowledge", "import", "covid", public_data("covid_faq/faq.csv"))
    question = "For how long can the virus stay alive on a surface?"
    run = shop.cli("research", "run", question, "--client", "covid", "--sources", "knowledge")
    assert (run["status"], run["findings"][0]["source"]) == ("done", "knowledge:128")


def test_a_stop_and_a_kill_in_mid_run_repeat_no_finished_search(home):
    release = threading.Event()

    def last_one_hangs(request):
        if "overview" in request.path:
            release.wait(60)
        wiki(Enceladus="Enceladus is the moon of Saturn that has geysers.")(request)

    with (
        endpoint(last_one_hangs) as source,
        Server(home, env={"SIGNALBOX_WIKIPEDIA_URL": source.url}, command=SIGNALBOX) as server,
    ):

        def asked(word):
            return sum(word in path for path, _, _ in source.requests)

        run_id = start(server, NONSENSE, sources=["wikipedia"])
        eventually(lambda: server.api.get("/sources").json()["items"][0]["state"] == "up")
        eventually(lambda: len(source.requests) == 3)
        with server.api.stream("GET", f"/research/{run_id}/events") as stream:
            server.process.send_signal(signal.SIGTERM)
            assert b"event: run" not in stream.read()
        server.process.wait(30)
        server.start()
        eventually(lambda: asked("overview") == 2)
        server.kill()
        release.set()
        server.start()
        *steps, (_, run) = events(server, run_id)
    assert run["findings"][0]["title"] == "Enceladus"
    assert (asked("overview"), len(source.requests)) == (3, 5)
    assert [step["text"] for _, step in steps].count("Planning.") == 1
