"""A person's answer, mailed to the visitor who left an address."""

from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

from sqlalchemy import Connection, func, select

from core.accounts.access import Actor, Right
from core.config import cascade
from core.config.tables import config_versions
from core.conversations.records import REAL_CHANNELS
from core.deliveries import smtp
from core.deliveries.failures import DeliveryError
from core.deliveries.records import Delivery, idempotency_key, queue_delivery
from core.deliveries.tables import deliveries
from core.errors import NotFoundError
from core.reviews.records import ChatReview, Review
from core.routing.wording import Voice
from core.services import Services
from core.text import printable
from core.visitors.addresses import load_address, read_address, recent_messages

LANE = "mail"
EVENT = "answer.mailed"

_EDITS = select(func.count()).select_from(config_versions).scalar_subquery().label("edits")


def _may_be_mailed(review: ChatReview) -> bool:
    return review.channel in REAL_CHANNELS and review.decision != "reject"


def queue_answer(
    services: Services, db: Connection, voice: Voice, review: ChatReview, answer: str
) -> None:
    """For the transaction that adds the answer to the chat."""
    config = voice.config
    if not (services.settings.smtp_url and config.review.email_answers and _may_be_mailed(review)):
        return
    if email := load_address(db, config, review.conversation_id).email:
        payload = {
            "review_id": review.id,
            "name": voice.client_name,
            "language": voice.language,
            "subject": voice.say("mail_subject"),
            "body": f"{answer}\n\n-- \n{voice.say('mail_footer')}\n",
        }
        queue_delivery(
            db, review.client_id, EVENT, payload, key=review.id, lane=LANE, recipient=email
        )


def _one_line(text: str) -> str:
    """Also breaks up what a mail program would decode into other characters."""
    return " ".join(printable(text).replace("=?", "= ?").split())


def _message(delivery: Delivery, sender: Address) -> EmailMessage:
    payload, message = delivery.payload, EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    user, _, domain = delivery.recipient.rpartition("@")
    try:
        message["To"] = Address("", user, domain.encode("idna").decode())
    except ValueError:
        raise DeliveryError("That is not an address that mail can go to.", final=True) from None
    name = sender.display_name or _one_line(payload["name"])
    message["From"] = Address(name, sender.username, sender.domain)
    message["Subject"] = _one_line(payload["subject"])
    message["Date"] = format_datetime(delivery.created_at)
    message["Message-ID"] = f"<{delivery.id}@{sender.domain}>"
    message.set_content(payload["body"])
    message["Content-Language"] = payload["language"]
    return message


def send(services: Services, delivery: Delivery) -> None:
    url, sender = services.settings.smtp_url, services.settings.smtp_from
    if not (url and sender):
        raise DeliveryError("No mail server is set up. Set SIGNALBOX_SMTP_URL.")
    server = smtp.read_server(url.get_secret_value())
    smtp.hand_over(server, _message(delivery, smtp.read_sender(sender)))


def _outlook(services: Services, db: Connection, review: ChatReview) -> str | None:
    recent = db.execute(recent_messages(review.conversation_id).add_columns(_EDITS)).all()
    if not recent:
        return None
    scope = cascade.Scope(review.client_id, recent[0].site)
    config = services.cache.get(
        ("mail", scope), recent[0].edits, lambda: cascade.resolve(services, db, scope).config
    )
    address = read_address(recent, config)
    if address.refused:
        return "The visitor asked not to be emailed."
    if not address.email:
        return None
    if not services.settings.smtp_url:
        return f"No mail server is set up, so the answer will not be emailed to {address.email}."
    if not config.review.email_answers:
        return f"Email is switched off, so the answer will not be emailed to {address.email}."
    return f"The answer will also go to {address.email} by email."


def mail_status(services: Services, actor: Actor, review: Review) -> str | None:
    """One sentence for the inbox, or None if there is nothing to say. It is plain text."""
    actor.require(Right.REVIEW)
    if not actor.covers([review.client_id]):
        raise NotFoundError(f"There is no review {review.id}.")
    if not (isinstance(review, ChatReview) and _may_be_mailed(review)):
        return None
    key = idempotency_key(LANE, review.client_id, EVENT, review.id)
    with services.db.read() as db:
        if review.status != "done":
            return _outlook(services, db, review)
        row = db.execute(select(deliveries).where(deliveries.c.idempotency_key == key)).first()
    if row is None:
        return None
    if row.status == "sent":
        return f"The answer was also emailed to {row.recipient}."
    if row.status == "failed":
        return f"The email to {row.recipient} could not be sent."
    if row.error:
        return f"The email to {row.recipient} has not gone out yet, and will be tried again."
    return f"The answer is being emailed to {row.recipient}."
