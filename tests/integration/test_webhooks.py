import json
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from standardwebhooks import Webhook
from typer.testing import CliRunner

from cli.main import app
from core.accounts import audit
from core.accounts.access import SYSTEM, Actor, Role
from core.deliveries import courier, history, posting, webhooks
from core.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from core.reviews.overdue import flag_overdue
from core.services import Services
from core.settings import Settings
from graphs.desk import Desk
from tests.endpoint import answers, endpoint, hangs
from tests.needs import on_both_databases
from tests.server import eventually
from tests.visitor import HUMAN, say

ACME, OTHER = 1, 2
OK = answers(200, "ok")


def add(services, url, name="hook", events=("review.decided",), client=None, actor=SYSTEM):
    return webhooks.add_webhook(services, actor, name, url, events, client)


def queue(services, key="k", client=ACME, **more):
    with services.db.write() as db:
        return webhooks.queue_webhook(db, client, "review.decided", {"n": key}, key=key, **more)


def send(services):
    for lane in courier.due_lanes(services):
        courier.clear_lane(services, lane)
    return history.list_deliveries(services, SYSTEM)


def test_a_missed_deadline_arrives_signed_and_safe_for_slack(home, later, caplog):
    caplog.set_level(logging.DEBUG)
    settings = Settings(home=home, public_url="https://desk.example/")
    with endpoint(OK) as slack, closing(Desk(settings)) as desk:
        secret = add(desk.services, f"{slack.url}/s3cret", events=["review.overdue"])
        later(minutes=-16)
        review_id = say(desk, f"{HUMAN} <!channel> é").review_id
        later(minutes=16)
        flag_overdue(desk.services)
        send(desk.services)
        shown = [audit.list_entries(desk.services, SYSTEM), send(desk.services), caplog.text]
        assert "s3cret" not in str([*shown, webhooks.list_webhooks(desk.services, SYSTEM)])
    ((path, headers, body),) = slack.requests
    event, link = Webhook(secret).verify(body, dict(headers)), "https://desk.example/inbox?review="
    assert (path, event["type"], event["data"]["client"]) == ("/s3cret", "review.overdue", "acme")
    assert event["text"] == (
        f"Acme: A review missed its deadline: “{HUMAN} &lt;!channel&gt; é” "
        f"<{link}{review_id}|Open in Signalbox>"
    )


@pytest.mark.parametrize(("body", "status"), [("no_service", "failed"), ("Not found", "pending")])
def test_only_slacks_own_404_is_final(services, body, status):
    with endpoint(answers(404, body)) as hook:
        add(services, hook.url)
        queue(services)
        (delivery,) = send(services)
    assert (delivery.status, "Slack" in delivery.error) == (status, status == "failed")


@pytest.mark.parametrize("real", ["api", "widget", "whatsapp"])
def test_only_a_new_real_lead_is_announced(desk, real):
    with endpoint(OK) as crm:
        add(desk.services, crm.url, events=["lead.created"])
        for channel in (real, "demo", "playground"):
            for email in ("ana@fox.example", "ana@blue.example"):
                say(desk, email, channel, channel=channel)
        send(desk.services)
    ((_, _, body),) = crm.requests
    assert json.loads(body)["data"]["lead"]["email"] == "ana@fox.example"


@on_both_databases
def test_an_event_goes_to_its_subscribers_once_however_many_send(services):
    with endpoint(OK) as hook:
        add(services, f"{hook.url}/all", "all")
        add(services, f"{hook.url}/acme", "acme", client="acme")
        add(services, f"{hook.url}/leads", "leads", ["lead.created"])
        assert [queue(services), queue(services), queue(services, client=OTHER)] == [2, 0, 1]
        assert queue(services, "a", OTHER, name="acme") == 0
        assert sum(queue(services, str(n), name="acme") for n in range(5)) == 5
        with ThreadPoolExecutor() as pool:
            list(pool.map(send, [services] * 3))
    assert sorted(path for path, *_ in hook.requests) == ["/acme"] * 6 + ["/all"] * 2
    assert {(one.status, one.retriable) for one in send(services)} == {("sent", False)}


def test_a_failure_is_retried_across_a_restart_given_up_and_retried_by_hand(app_settings, later):
    failures = [answers(500, "")] * (len(courier.RETRY_SECONDS) + 1)
    with endpoint(*failures, OK) as hook:
        with closing(Services(app_settings)) as services:
            add(services, hook.url)
            queue(services)
            send(services)
        with closing(Services(app_settings)) as services:
            for attempts, wait in enumerate(courier.RETRY_SECONDS, 1):
                assert send(services)[0].attempts == attempts
                later(seconds=wait)
            (failed,) = send(services)
            assert (failed.status, failed.error) == ("failed", "It answered HTTP 500.")
            assert history.retry_deliveries(services, SYSTEM, failed.id) == 1
            assert send(services)[0].status == "sent"
            with pytest.raises(ConflictError):
                history.retry_deliveries(services, SYSTEM, failed.id)
    assert {headers["webhook-id"] for _, headers, _ in hook.requests} == {failed.id}


def test_what_a_dead_process_was_sending_is_sent_after_its_lease(services, later):
    with endpoint(OK) as hook:
        add(services, hook.url)
        queue(services)
        (queued,) = history.list_deliveries(services, SYSTEM)
        with services.db.write() as db:
            courier.claim(db, queued.lane, queued.id)
        assert send(services)[0].status == "pending"
        later(minutes=1)
        assert send(services)[0].status == "sent"


def test_redirects_retry_after_and_gone(services, later):
    moved = answers(307, "", headers={"Location": "/elsewhere"})
    with endpoint(moved, answers(429, "", headers={"Retry-After": "90"}), answers(410, "")) as hook:
        add(services, hook.url)
        queue(services)
        assert "Redirects are not followed" in send(services)[0].error
        for wait, expected in [(5, (2, "pending")), (60, (2, "pending")), (30, (3, "failed"))]:
            later(seconds=wait)
            (one,) = send(services)
            assert (one.attempts, one.status) == expected
    assert {path for path, *_ in hook.requests} == {"/"}


def test_a_hung_webhook_delays_no_other_and_times_out(services, monkeypatch):
    with endpoint(hangs) as hung, endpoint(OK) as good:
        add(services, hung.url, "a-hung")
        add(services, good.url, "b-good")
        for key in "123":
            queue(services, key)
        sender = courier.Courier(services)
        sender.dispatch()
        eventually(lambda: len(good.requests) == 3 and hung.requests)
        sender.dispatch()
        assert len(hung.requests) == 1
        monkeypatch.setattr(posting, "SECONDS", 0.2)
        assert "did not answer within" in history.try_webhook(services, SYSTEM, "a-hung")
        webhooks.remove_webhook(services, SYSTEM, "a-hung")
    eventually(lambda: not history.list_deliveries(services, SYSTEM, "pending"))
    assert history.count_retriable(services, SYSTEM) == 0


def test_bad_input_and_other_peoples_webhooks_are_refused(services):
    url, hers = "http://127.0.0.1:1/", Actor("ada", Role.ADMIN, [OTHER])
    add(services, url, client="acme")
    add(services, url, "all")
    queue(services)
    for error, arguments in [
        (InvalidError, {"url": "ftp://127.0.0.1/"}),
        (InvalidError, {"url": "hooks.example/x"}),
        (InvalidError, {"name": "My hook"}),
        (InvalidError, {"events": ["review.late"]}),
        (InvalidError, {"events": []}),
        (ConflictError, {"name": "hook"}),
        (ForbiddenError, {"actor": Actor("max", Role.MANAGER)}),
        (ForbiddenError, {"actor": hers}),
        (NotFoundError, {"actor": hers, "client": "acme"}),
    ]:
        with pytest.raises(error):
            add(services, **{"url": url, "name": "new"} | arguments)
    assert webhooks.list_webhooks(services, hers) == history.list_deliveries(services, hers) == []
    with pytest.raises(NotFoundError):
        webhooks.remove_webhook(services, hers, "all")
    with pytest.raises(NotFoundError):
        history.retry_deliveries(services, hers, history.list_deliveries(services, SYSTEM)[0].id)


def test_the_commands(home, monkeypatch):
    monkeypatch.setenv("SIGNALBOX_HOME", str(home))

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, ["webhook", *arguments], input=stdin)

    with endpoint(OK, answers(404, "")) as hook:
        added = json.loads(run("add", "team", "-", "--json", stdin=f"{hook.url}/s3cret\n").stdout)
        assert run("test", "team").exit_code == 0
        assert "HTTP 404" in str(run("test", "team").exception)
    _, headers, body = hook.requests[0]
    assert Webhook(added["secret"]).verify(body, dict(headers))["type"] == "webhook.test"
    assert run("list").stdout.split()[4:] == ["team", "127.0.0.1", "all", "review.overdue"]
    assert [one["status"] for one in json.loads(run("log", "--json").stdout)] == ["failed", "sent"]
    assert run("retry").stdout == "Queued 0 again.\n"
    run("remove", "team")
    assert run("list", "--json").stdout == "[]\n"
