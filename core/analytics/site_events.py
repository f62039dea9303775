"""The events that only the client's site can see."""

from sqlalchemy import insert

from core import clock, limits
from core.accounts.access import Actor, Right
from core.analytics.events import record_conversion
from core.analytics.tables import events
from core.clients.registry import find_client
from core.conversations.intake import find_conversation
from core.services import Services
from core.visitors.profiles import ensure_visitor


def report_view(
    services: Services, actor: Actor, slug: str, visitor_ref: str, *, simulated: bool = False
) -> None:
    """A visitor saw the chat."""
    with services.db.write() as db:
        client = find_client(db, actor, Right.CHAT, slug)
        visitor_ref = limits.check_text(visitor_ref, "visitor_id", limits.NAME_CHARS)
        db.execute(
            insert(events).values(
                client_id=client.id,
                type="view",
                visitor_id=ensure_visitor(db, client.id, visitor_ref),
                simulated=simulated,
                created_at=clock.now(),
            )
        )


def report_conversion(services: Services, actor: Actor, slug: str, conversation_ref: str) -> None:
    with services.db.write() as db:
        client = find_client(db, actor, Right.CHAT, slug)
        ref = limits.check_text(conversation_ref, "conversation_id", limits.NAME_CHARS)
        record_conversion(db, find_conversation(db, client, ref), "site")
