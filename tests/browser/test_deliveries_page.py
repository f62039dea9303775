"""An admin adds a webhook, and the server alerts it of a missed deadline."""

from standardwebhooks import Webhook

from tests.browser.console import PASSWORD
from tests.endpoint import answers, endpoint
from tests.server import eventually
from tests.visitor import HUMAN


def test_add_test_fail_and_retry(console, server):
    server.cli("person", "add", "ada", "--role", "admin", stdin=PASSWORD)
    server.cli("config", "set", "review.overdue_minutes", "0.001")
    with endpoint(answers(200, "ok"), answers(410, ""), answers(200, "ok")) as slack:
        ada = console(server).sign_in("ada", "deliveries")
        ada.fill("Name", "team")
        ada.fill("Address", f"{slack.url}/s3cret")
        ada.click("Add webhook")
        secret = ada.page.get_by_text("whsec_").inner_text()
        ada.click("Send a test")
        ada.sees("team accepted the test.")

        review_id = server.say("c", HUMAN)["review_id"]
        ada.sees("team: It answered HTTP 410.")
        ada.click("Retry")
        eventually(lambda: len(slack.requests) == 3)
    _, headers, body = slack.requests[2]
    assert Webhook(secret).verify(body, dict(headers))["data"]["review_id"] == review_id
    assert "s3cret" not in ada.page.content()
