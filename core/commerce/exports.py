"""A shop's tables as CSV or Excel files."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from core import csv_files, excel_files, limits
from core.accounts.access import Actor
from core.commerce import listing
from core.commerce.catalog_files import COLUMNS, Kind, as_cells
from core.commerce.editing import list_items
from core.commerce.listing import BookingFilter, Filter, OrderFilter, Regular
from core.commerce.money import plain
from core.commerce.records import Order
from core.errors import InvalidError
from core.services import Services

Subject = Literal["products", "resources", "orders", "bookings", "customers"]
Format = Literal["csv", "xlsx"]
MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_PAGE = 1_000
_WIDEST = 50
_COLUMNS = {
    "orders": "number created_at status name phone fulfilment address items total currency note "
    "channel conversation_id",
    "bookings": "number resource_name starts_at ends_at status name phone party total currency "
    "created_at channel conversation_id",
    "customers": "name phone address orders bookings spent created_at channel visitor",
}
LISTS: dict[str, tuple[Callable[..., Sequence[Any]], type[Filter]]] = {
    "orders": (listing.list_orders, OrderFilter),
    "bookings": (listing.list_bookings, BookingFilter),
    "customers": (listing.list_customers, Filter),
}


def items_of(order: Order) -> str:
    return ", ".join(f"{line.quantity} × {line.name}" for line in order.lines)


def cell(shop: listing.Shop, record: Any, column: str) -> str:
    match value := items_of(record) if column == "items" else getattr(record, column):
        case Decimal():
            return plain(value)
        case datetime():
            return f"{value.astimezone(shop.zone):%Y-%m-%d %H:%M}"
        case dict() if set(value) <= {shop.currency}:
            return plain(value.get(shop.currency, Decimal(0)))
        case dict():
            return " + ".join(f"{plain(amount)} {currency}" for currency, amount in value.items())
        case "demo" if column == "channel":
            return "simulated"
    return "" if value is None else str(value)


def between(subject: Subject, since: date | str | None, until: date | str | None) -> Filter | None:
    return (
        listing.filtered(LISTS[subject][1], since=since, until=until) if subject in LISTS else None
    )


def _records(
    services: Services, actor: Actor, slug: str, subject: str, wanted: Filter | None
) -> Iterator[Any]:
    read, model = LISTS[subject]
    wanted = (wanted or model()).model_copy(update={"cursor": None, "limit": _PAGE})
    while page := read(services, actor, slug, wanted):
        yield from page
        last = page[-1]
        cursor = last.id if isinstance(last, Regular) else last.number
        wanted = wanted.model_copy(update={"cursor": cursor})


def export_table(
    services: Services,
    actor: Actor,
    slug: str,
    subject: Subject,
    file_format: Format,
    wanted: Filter | None = None,
) -> bytes:
    """Times are in the client's zone. Products and resources can be imported again."""
    rows: list[Sequence[str]]
    if subject in LISTS:
        shop, rows = listing.get_shop(services, actor, slug), [_COLUMNS[subject].split()]
        for record in _records(services, actor, slug, subject, wanted):
            if len(rows) > limits.FILE_ROWS:
                raise InvalidError(
                    f"That is over {limits.FILE_ROWS:,} {subject}. Choose fewer days."
                )
            rows.append([cell(shop, record, column) for column in rows[0]])
    else:
        kind: Kind = "product" if subject == "products" else "resource"
        items = list_items(services, actor, slug, kind)
        rows = [COLUMNS[kind], *(list(as_cells(item).values()) for item in items)]
    if file_format == "csv":
        return csv_files.write(rows)
    widths = [min(max(map(len, column)) + 2, _WIDEST) for column in zip(*rows, strict=True)]
    amounts = {"price", "total", "spent", "stock", "party", "orders", "bookings", "number"}
    numeric = [at for at, column in enumerate(rows[0]) if column in amounts]
    return excel_files.write(subject.capitalize(), rows, widths, numeric)
