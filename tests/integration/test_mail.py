import ssl
from contextlib import closing, contextmanager
from email.message import EmailMessage

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from sqlalchemy import event

from core.accounts.access import SYSTEM, Actor, Role
from core.clients.registry import update_client
from core.deliveries import courier, mail, smtp
from core.deliveries.failures import DeliveryError
from core.errors import InvalidError, NotFoundError
from core.settings import read_settings
from graphs.desk import Desk
from tests.mailbox import Mailbox, mailbox
from tests.needs import on_both_databases
from tests.visitor import HUMAN, configure, decide, review_of, say

ANA = "ana@fox.example"


@contextmanager
def mailing(settings, *replies):
    with mailbox(*replies) as box:
        changes = {"smtp_url": f"smtp://127.0.0.1:{box.port}", "smtp_from": "help@acme.example"}
        with closing(Desk(type(settings)(**dict(settings) | changes))) as desk:
            yield desk, box


def escalate(desk, ref="c", text=HUMAN, address=ANA, **more):
    turn = say(desk, text, ref, **more)
    say(desk, address, ref, **more)
    return turn


def status(desk, turn):
    courier.clear_lane(desk.services, mail.LANE)
    return mail.mail_status(desk.services, SYSTEM, review_of(desk, turn))


@on_both_databases
def test_an_answer_is_mailed_in_the_visitors_language_and_retried(app_settings, later):
    answer = "Voilà : 5 €.\n.\nBcc: eve@fox.example"
    with mailing(app_settings, "451 Try later") as (desk, box):
        name = 'Acme, "Inc"\r\nBcc: eve@fox.example'
        update_client(desk.services, SYSTEM, "acme", name=name, archived=False)
        turn = escalate(desk, text="Je veux parler à un humain", address="ana@café.example")
        assert status(desk, turn) == "The answer will also go to ana@café.example by email."
        decide(desk, turn.review_id, "respond", answer)
        assert "will be tried again" in status(desk, turn)
        for _ in range(2):
            later(hours=1)
            assert status(desk, turn) == "The answer was also emailed to ana@café.example."
    refused, sent = box.messages
    assert box.recipients == ["ana@xn--caf-dma.example"] * 2
    assert (sent["Message-ID"], sent["Bcc"]) == (refused["Message-ID"], None)
    assert sent["Subject"].startswith('La réponse de Acme, "Inc"')
    assert [one.addr_spec for one in sent["From"].addresses] == ["help@acme.example"]
    assert sent.get_content().replace("\r\n", "\n").startswith(f"{answer}\n\n-- \nVous recevez")


def test_nothing_else_is_mailed(app_settings):
    with mailing(app_settings) as (desk, box):
        decide(desk, escalate(desk).review_id, "reject", "An internal note")
        turns = [escalate(desk, channel, channel=channel) for channel in ("demo", "playground")]
        turns.append(escalate(desk, "theirs", address=f"My boss is {ANA}"))
        turns.append(escalate(desk, "refused", address=f"Don't contact me at {ANA}"))
        assert [status(desk, turn) for turn in turns] == [None] * 3 + [
            "The visitor asked not to be emailed."
        ]
        for turn in turns:
            decide(desk, turn.review_id, "approve")
        off = escalate(desk, "off")
        configure(desk.services, "review.email_answers", False)
        assert status(desk, off).startswith("Email is switched off")
        decide(desk, off.review_id, "approve")
        assert (status(desk, off), box.messages) == (None, [])


def test_a_permanent_refusal_is_not_retried(app_settings):
    with mailing(app_settings, "550 No such user") as (desk, _):
        turn = escalate(desk)
        decide(desk, turn.review_id, "approve")
        assert status(desk, turn) == f"The email to {ANA} could not be sent."


def test_the_status_takes_one_query_and_says_when_there_is_no_server(desk):
    turn = escalate(desk)
    assert status(desk, turn).startswith("No mail server is set up")
    review, queries = review_of(desk, turn), []
    event.listen(desk.services.db.engine, "before_cursor_execute", lambda *_: queries.append(1))
    mail.mail_status(desk.services, SYSTEM, review)
    assert len(queries) == 1
    with pytest.raises(NotFoundError):
        mail.mail_status(desk.services, Actor("oz", Role.OPERATOR, [2]), review)


def hand_over(url):
    message = EmailMessage()
    message["From"] = message["To"] = ANA
    smtp.hand_over(smtp.read_server(url), message)


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_tls_and_the_password_are_checked(scheme, option, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"me@acme", b"p/ss"), handled=False)

    options = {"authenticator": check, "auth_required": True, "auth_require_tls": scheme == "smtp"}
    with mailbox(**options, **{option: context}) as box:
        url = f"{scheme}://me@acme:p%2Fss@127.0.0.1:{box.port}"
        with pytest.raises(DeliveryError, match="not trusted"):
            hand_over(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        with pytest.raises(DeliveryError, match="user name or password"):
            hand_over(url.replace("%2F", "a"))
        hand_over(url)
    assert box.recipients == [ANA]


@pytest.mark.parametrize(
    ("reply", "final"),
    [
        ("550 5.1.1 No such user", True),
        ("554 5.7.1 Relay access denied", False),
        ("530 Sign in", False),
    ],
)
def test_a_refusal_that_an_admin_can_put_right_is_retried(reply, final, monkeypatch):
    async def refuse(self, server, session, envelope, address, options):
        return reply

    monkeypatch.setattr(Mailbox, "handle_RCPT", refuse, raising=False)
    with mailbox() as box, pytest.raises(DeliveryError) as refusal:
        hand_over(f"smtp://127.0.0.1:{box.port}")
    assert refusal.value.final == final


def test_a_password_is_not_sent_in_the_clear():
    with mailbox() as box, pytest.raises(DeliveryError, match="no STARTTLS"):
        hand_over(f"smtp://me:pass@127.0.0.1:{box.port}")


@pytest.mark.parametrize(
    ("url", "sender", "named"),
    [
        ("mail.example:587", "a@acme.example", "SMTP_URL"),
        ("smtp://me:s3cret/x@mail.example", "a@acme.example", "SMTP_URL"),
        ("smtp://me:s3cret@mail.example", "", "SMTP_FROM"),
        ("smtp://mail.example", "a@acme.example\nBcc: b@acme.example", "SMTP_FROM"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(url, sender, named, monkeypatch):
    monkeypatch.setenv("SIGNALBOX_SMTP_URL", url)
    monkeypatch.setenv("SIGNALBOX_SMTP_FROM", sender)
    with pytest.raises(InvalidError, match=named) as refusal:
        read_settings()
    assert "s3cret" not in str(refusal.value)
