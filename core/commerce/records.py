"""What a shop sells, and what its customers have ordered and booked."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from core.commerce.money import Money, Price, rounded
from core.config.commerce import ClosedDates, OpeningHours
from core.config.field_types import Name, Text

Fulfilment = Literal["pickup", "delivery"]
OrderStatus = Literal["confirmed", "preparing", "ready", "completed", "cancelled"]
BookingStatus = Literal["confirmed", "cancelled"]

VENUE_PREFIX = "venue:"


class Product(BaseModel, frozen=True, extra="forbid"):
    id: int = 0
    """0 until it is stored."""
    ref: Name
    name: Name
    aliases: tuple[Name, ...] = Field((), max_length=50)
    category: Text = ""
    description: Text = ""
    price: Price
    stock: int | None = Field(default=None, ge=0, le=10**9)
    """None if it is not counted."""
    active: bool = True


class Resource(BaseModel, frozen=True, extra="forbid"):
    id: int = 0
    ref: Name
    name: Name
    aliases: tuple[Name, ...] = Field((), max_length=50)
    description: Text = ""
    price: Price = Decimal(0)
    """For an hour."""
    units: int = Field(default=1, ge=1, le=500)
    """How many can be booked at once, such as a restaurant's tables."""
    slot_minutes: int = Field(default=60, ge=5, le=24 * 60)
    usual_slots: int = Field(default=1, ge=1, le=48)
    """A booking's length, unless the customer names one."""
    opening_hours: OpeningHours = []
    """Empty uses the shop's."""
    closed_dates: ClosedDates = []
    """On top of the shop's."""
    active: bool = True

    @property
    def is_venue(self) -> bool:
        """It stands for a venue's tables, and was added by that venue's first booking."""
        return self.ref.startswith(VENUE_PREFIX)

    def cost(self, minutes: int) -> Decimal:
        return rounded(self.price * minutes / 60)


class Contact(BaseModel, frozen=True):
    name: str = ""
    phone: str = ""
    address: str = ""
    fulfilment: Fulfilment | None = None


class Customer(Contact, frozen=True):
    id: int
    visitor_id: int
    created_at: datetime
    changed_at: datetime


class Line(BaseModel, frozen=True):
    product_id: int | None
    """None once the product has been deleted."""
    product: str
    """Its `ref`."""
    name: str
    quantity: int = Field(gt=0)
    price: Money

    @computed_field  # type: ignore[prop-decorator]
    @property
    def total(self) -> Money:
        return self.price * self.quantity


class _Confirmed(BaseModel, frozen=True):
    id: int
    number: int
    customer_id: int
    conversation_id: str | None
    channel: str
    name: str
    phone: str
    total: Money
    currency: str
    created_at: datetime
    changed_at: datetime


class Order(_Confirmed, frozen=True):
    status: OrderStatus
    lines: list[Line]
    fulfilment: Fulfilment
    address: str
    note: str


class Booking(_Confirmed, frozen=True):
    status: BookingStatus
    resource_id: int
    resource: str
    """Its `ref`."""
    resource_name: str
    unit: int
    starts_at: datetime
    ends_at: datetime
    party: int | None

    @property
    def minutes(self) -> int:
        return (self.ends_at - self.starts_at) // timedelta(minutes=1)
