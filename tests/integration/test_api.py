"""The HTTP contract, against a real server."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.server import Server, eventually
from tests.visitor import HUMAN, PRICE

TURN_FIELDS = set(
    "turn_id status reply intent confidence layer action agent interest_score language citations "  # noqa: SIM905
    "slots review_id trace_id".split()
)


def key(server, role, *flags):
    return server.client(server.cli("key", "create", role, "--role", role, *flags)["key"])


def test_a_turn_has_the_documented_fields_and_a_trace(server):
    turn = server.say("shop/7 é", PRICE)
    spans = server.api.get(f"/traces/{turn['trace_id']}").json()["spans"]
    assert set(turn) >= TURN_FIELDS
    assert {span["name"]: span["duration_ms"] for span in spans}["intent_classifier"] > 0
    assert server.transcript("shop/7 é") == [("visitor", PRICE), ("assistant", turn["reply"])]


def test_reviews_are_listed_in_pages_and_decided_once(server):
    made = [server.say(f"page-{n}", HUMAN, "other")["review_id"] for n in range(3)]
    query = {"status": "pending", "client": "other", "limit": 2}
    first = server.api.get("/reviews", params=query).json()
    second = server.api.get("/reviews", params=query | {"cursor": first["next"]}).json()
    assert [item["id"] for item in first["items"] + second["items"]] == made
    assert (second["next"], first["items"][0]["kind"]) == (None, "chat")

    def post(**body):
        return server.api.post(f"/reviews/{made[0]}/decision", json=body).status_code

    assert [post(type="maybe"), post(type="edit"), post(type="approve", version=7)] == [
        422,
        422,
        409,
    ]
    assert [post(type="edit", text="Hi.", version=1), post(type="reject")] == [200, 409]
    assert server.transcript("page-0", "other")[-1] == ("operator", "Hi.")


@pytest.mark.parametrize(
    ("client", "changes", "status", "message"),
    [
        ("acme", {"text": "  "}, 422, "empty"),
        ("acme", {"text": "a" * 4001}, 422, "the limit is 4000"),
        ("acme", {"text": "a" * 300_000}, 413, "at most 4000"),
        ("acme", {"text": 7}, 422, "body.text"),
        ("acme", {"site": "moon"}, 404, "no site 'moon'"),
        ("nobody", {}, 404, "no client 'nobody'"),
    ],
)
def test_bad_input_gets_a_clear_4xx_and_stores_nothing(server, client, changes, status, message):
    body = {"conversation_id": "bad", "text": "Hello"} | changes
    response = server.api.post(f"/clients/{client}/messages", json=body)
    assert (response.status_code, message in response.json()["detail"]) == (status, True)
    assert server.api.get("/clients/acme/conversations/bad").status_code == 404


def test_every_route_refuses_a_missing_wrong_or_revoked_key(server):
    revoked = key(server, "admin")
    server.cli("key", "revoke", server.cli("key", "list")[-1]["id"])
    routes = server.api.get(f"{server.url}/api/openapi.json").json()["paths"]
    for caller in (server.client(), server.client("sbx_wrong"), revoked):
        statuses = {
            caller.request(method, re.sub(r"\{\w+\}", "acme", path[3:]), json={}).status_code
            for path, methods in routes.items()
            for method in methods
            if path.startswith("/v1")
        }
        assert statuses == {401}


@pytest.mark.parametrize(
    ("role", "flags", "expected"),
    [
        ("operator", [], [200, 200, 200, 200, 403, 403, 200]),
        ("manager", [], [200, 200, 200, 403, 200, 200, 403]),
        ("analyst", [], [403, 200, 200, 403, 403, 200, 403]),
        ("admin", ["--client", "other"], [404] * 7),
    ],
)
def test_roles_and_client_limits_hold_on_every_kind_of_route(server, role, flags, expected):
    turn, caller = server.say(role, HUMAN), key(server, role, *flags)
    responses = [
        caller.post("/clients/acme/messages", json={"conversation_id": "roles", "text": "Hi"}),
        caller.get(f"/clients/acme/conversations/{role}"),
        caller.get(f"/traces/{turn['trace_id']}"),
        caller.get(f"/reviews/{turn['review_id']}"),
        caller.patch("/config?client=acme", json={"set": {"timezone": "UTC"}}),
        caller.get("/clients/acme/funnel"),
        caller.post(f"/reviews/{turn['review_id']}/decision", json={"type": "approve"}),
    ]
    assert [response.status_code for response in responses] == expected
    if flags:
        assert {item["client"] for item in caller.get("/reviews").json()["items"]} <= {"other"}


def test_config_is_edited_whole_or_not_at_all(server):
    def patch(**body):
        return server.api.patch("/config?client=other", json=body)

    assert patch(set={"interest.threshold": 9, "timezone": "Nowhere"}).status_code == 422
    assert patch(set={"interest.threshold": 9}, version=5).status_code == 409
    saved = patch(set={"interest.max_offers": 2}, version=0).json()["settings"]
    assert saved["interest.threshold"] == {"value": 5, "layer": "default"}
    assert saved["interest.max_offers"] == {"value": 2, "layer": "client"}


def test_the_worker_enriches_a_visitor_from_a_work_address(server):
    server.say("lead", "ana@blue-fox.example")

    def company():
        return server.api.get("/clients/acme/conversations/lead").json()["profile"].get("company")

    assert eventually(company)["value"] == "Blue Fox"


def test_two_processes_write_turns_while_a_dashboard_reads(server):
    server.cli("client", "create", "busy")
    with Server(server.home) as second, ThreadPoolExecutor(8) as pool:
        second.api = httpx2.Client(
            base_url=f"{second.url}/api/v1", headers=server.api.headers, trust_env=False
        )
        turns = [
            pool.submit((server, second)[n % 2].say, f"c{n % 5}", "Hello", "busy")
            for n in range(60)
        ]
        while not turns[-1].done():
            assert server.api.get("/clients/busy/funnel").status_code == 200
        assert {turn.result()["status"] for turn in turns} == {"answered"}
    assert [len(server.transcript(f"c{n}", "busy")) for n in range(5)] == [24] * 5


def test_the_sign_in_form_refuses_other_sites_and_never_redirects_to_one(server):
    server.cli("person", "add", "ops", "--role", "operator", stdin="correct horse\n")

    def post(destination, **headers):
        form = {"username": "ops", "password": "correct horse", "next": destination}
        return httpx2.post(f"{server.url}/api/sign-in", data=form, headers=headers, trust_env=False)

    assert post("/", origin="http://elsewhere.example").status_code == 403
    for destination in ("//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example"):
        assert post(destination).headers["location"] == "/"
    assert "HttpOnly" in post("/inbox").headers["set-cookie"]


def test_on_postgresql_a_review_survives_a_kill_and_the_worker_runs_jobs(home, postgres):
    with Server(home, env={"SIGNALBOX_DATABASE_URL": postgres.copy("prepared")}) as server:
        review_id = server.say("c", f"{HUMAN}. I am ana@blue-fox.example")["review_id"]
        server.kill()
        server.start()
        decided = server.api.post(f"/reviews/{review_id}/decision", json={"type": "approve"})
        assert (decided.json()["error"], len(server.transcript("c"))) == (None, 3)
        eventually(lambda: "Blue Fox" in server.api.get("/clients/acme/conversations/c").text)
    assert not (home / "checkpoints.sqlite").exists()
