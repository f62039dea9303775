"""What to weigh before approving a large order: the stock, and the customer's other orders."""

from dataclasses import dataclass

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.commerce.catalog import load_products
from core.commerce.customers import find_customer
from core.commerce.orders import load_orders
from core.commerce.proposals import NewOrder
from core.commerce.records import Line, Order
from core.commerce.tables import orders
from core.conversations.intake import find_conversation
from core.reviews.records import ChatReview
from core.services import Services

_LATEST = 3


@dataclass(frozen=True)
class Wanted:
    line: Line
    on_hand: int | None
    """None if it is not counted, and 0 if it is no longer sold."""

    @property
    def short(self) -> bool:
        return self.on_hand is not None and self.on_hand < self.line.quantity


@dataclass(frozen=True)
class LargeOrder:
    order: NewOrder
    wanted: list[Wanted]
    latest: list[Order]


def read_large_order(services: Services, actor: Actor, review: ChatReview) -> LargeOrder | None:
    order = review.details.proposal
    if not isinstance(order, NewOrder):
        return None
    with services.db.read() as db:
        client = find_client(db, actor, Right.REVIEW, review.client)
        ordered = [line.product_id for line in order.lines if line.product_id]
        stock: dict[int | None, int | None] = {
            one.id: one.stock for one in load_products(db, client.id, ordered) if one.active
        }
        visitor_id = find_conversation(db, client, review.conversation_ref).visitor_id
        latest = []
        if customer := find_customer(db, visitor_id):
            latest = load_orders(db, client.id, orders.c.customer_id == customer.id, limit=_LATEST)
    wanted = [Wanted(line, stock.get(line.product_id, 0)) for line in order.lines]
    return LargeOrder(order, wanted, latest)
