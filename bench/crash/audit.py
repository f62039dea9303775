"""What the database holds afterwards, against what callers were promised."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from sqlalchemy import func, select

from bench.crash.visitors import Promises
from bench.turn import Figures
from core.commerce.tables import bookings, order_lines, orders, products
from core.conversations.tables import conversations, messages, turns
from core.reviews.tables import reviews
from core.services import Services

STOCK = 100_000


def _once(name: str, promised: Sequence[Hashable], stored: Iterable[Hashable]) -> Figures:
    found = Counter(stored)
    return {
        name: len(promised),
        f"{name}_lost": sum(found[one] == 0 for one in promised),
        f"{name}_doubled": sum(times > 1 for times in found.values()),
    }


def unfinished(services: Services) -> int:
    queued = select(func.count()).where(turns.c.status == "queued")
    resuming = select(func.count()).where(reviews.c.status == "resuming")
    with services.db.read() as db:
        return db.execute(queued).scalar_one() + db.execute(resuming).scalar_one()


def audit(services: Services, promises: Promises) -> Figures:
    ref, text = conversations.c.ref, messages.c.text
    said = select(ref, text).join_from(messages, conversations)
    answered = said.join(turns, turns.c.message_id == messages.c.id).where(
        turns.c.reply_id.is_not(None)
    )
    with services.db.read() as db:
        figures = _once("messages", promises.messages, map(tuple, db.execute(answered)))
        decided = db.scalars(said.where(messages.c.role == "operator"))
        figures |= _once("decisions", promises.decisions, decided)
        for table, promised in ((orders, promises.orders), (bookings, promises.bookings)):
            stored = db.scalars(select(ref).join_from(table, conversations))
            figures |= _once(table.name, promised, stored)

        roles = Counter(db.scalars(select(messages.c.role)))
        sold = db.scalar(select(func.sum(order_lines.c.quantity))) or 0
        left = db.execute(select(products.c.stock).where(products.c.ref == "kimchi")).scalar_one()
        again = select(func.count()).where(turns.c.attempts > 1)
        return figures | {
            "replies_missing_or_extra": abs(roles["assistant"] - roles["visitor"]),
            "stock_unaccounted_for": abs(STOCK - sold - left),
            "purchases_not_confirmed": len(promises.unconfirmed),
            "requests_cut_off": len(promises.cut_off),
            "turns_run_again": db.execute(again).scalar_one(),
        }
