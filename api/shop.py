"""A shop's orders, bookings, customers and catalog."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from api.lists import Page, page_of
from core.accounts.access import Actor
from core.commerce import bookings, editing, exports, listing, orders, telling
from core.commerce.listing import BookingFilter, Confirmed, Day, Filter, OrderFilter, Regular
from core.commerce.records import Booking, Order, OrderStatus, Product, Resource
from core.config.field_types import Name
from core.services import Services

router = APIRouter(prefix="/clients/{slug}")

Tell = Annotated[bool, Query(description="Also tell the customer, in their chat.")]


class NewStatus(BaseModel):
    status: OrderStatus


class Move(BaseModel):
    starts_at: datetime
    """Without an offset, it is on the client's clock."""
    minutes: int | None = None
    resource: Name | None = None


def _shown(services: Services, actor: Actor, slug: str, changed: Confirmed) -> Confirmed:
    shop = listing.get_shop(services, actor, slug)
    with services.db.read() as db:
        return listing.outwardly(db, shop, [changed])[0]


def _note(response: Response, outcome: telling.Told) -> None:
    response.headers["Signalbox-Told"] = "yes" if outcome.told else "no"


@router.get("/orders")
def list_orders(
    slug: str, wanted: Annotated[OrderFilter, Query()], desk: TheDesk, caller: Caller
) -> Page[Order]:
    """Newest first. Amounts are decimal strings."""
    found = listing.list_orders(desk.services, caller, slug, wanted.one_more())
    return page_of(found, wanted.limit, lambda one: one.number)


@router.post("/orders/{number}/status")
def set_status(
    slug: str,
    number: int,
    body: NewStatus,
    desk: TheDesk,
    caller: Caller,
    response: Response,
    tell: Tell = False,
) -> Order:
    """Cancelling puts the stock back, and is final."""
    order = orders.set_order_status(desk.services, caller, slug, number, body.status)
    if tell:
        _note(response, telling.tell_of_order(desk.services, caller, slug, number))
    return _shown(desk.services, caller, slug, order)


@router.get("/bookings")
def list_bookings(
    slug: str, wanted: Annotated[BookingFilter, Query()], desk: TheDesk, caller: Caller
) -> Page[Booking]:
    """The latest made is first."""
    found = listing.list_bookings(desk.services, caller, slug, wanted.one_more())
    return page_of(found, wanted.limit, lambda one: one.number)


@router.post("/bookings/{number}/cancel")
def cancel_booking(
    slug: str, number: int, desk: TheDesk, caller: Caller, response: Response, tell: Tell = False
) -> Booking:
    booking = bookings.cancel_booking(desk.services, caller, slug, number)
    if tell:
        _note(response, telling.tell_of_booking(desk.services, caller, slug, number))
    return _shown(desk.services, caller, slug, booking)


@router.post("/bookings/{number}/move")
def move_booking(
    slug: str,
    number: int,
    body: Move,
    desk: TheDesk,
    caller: Caller,
    response: Response,
    tell: Tell = False,
) -> Booking:
    """409 if that time is taken, closed or past."""
    booking = bookings.move_booking(desk.services, caller, slug, number, **dict(body))
    if tell:
        _note(response, telling.tell_of_booking(desk.services, caller, slug, number))
    return _shown(desk.services, caller, slug, booking)


@router.get("/customers")
def list_customers(
    slug: str, wanted: Annotated[Filter, Query()], desk: TheDesk, caller: Caller
) -> Page[Regular]:
    found = listing.list_customers(desk.services, caller, slug, wanted.one_more())
    return page_of(found, wanted.limit, lambda one: one.id)


@router.get("/products")
def list_products(slug: str, desk: TheDesk, caller: Caller) -> Page[Product]:
    found = editing.list_items(desk.services, caller, slug, "product")
    return Page(items=[one for one in found if isinstance(one, Product)])


@router.get("/resources")
def list_resources(slug: str, desk: TheDesk, caller: Caller) -> Page[Resource]:
    found = editing.list_items(desk.services, caller, slug, "resource")
    return Page(items=[one for one in found if isinstance(one, Resource)])


@router.get("/shop/{subject}.{file_format}")
def export(
    slug: str,
    subject: exports.Subject,
    file_format: exports.Format,
    desk: TheDesk,
    caller: Caller,
    since: Day | None = None,
    until: Day | None = None,
) -> Response:
    wanted = exports.between(subject, since, until)
    content = exports.export_table(desk.services, caller, slug, subject, file_format, wanted)
    saving = {"Content-Disposition": f'attachment; filename="{subject}.{file_format}"'}
    return Response(content, media_type=exports.MEDIA_TYPES[file_format], headers=saving)
