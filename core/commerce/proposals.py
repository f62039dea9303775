"""What a customer is asked to confirm. It is kept as shown, and exactly that is written.

These are stored with conversations and reviews, so a new field needs a default.
"""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from core.commerce.money import Money
from core.commerce.records import Contact, Line
from core.errors import ConflictError


class NewOrder(BaseModel, frozen=True):
    kind: Literal["order"]
    lines: list[Line] = Field(min_length=1)
    currency: str
    contact: Contact
    note: str = ""

    @property
    def total(self) -> Decimal:
        return sum((line.total for line in self.lines), Decimal(0))


class NewBooking(BaseModel, frozen=True):
    kind: Literal["booking"]
    resource: str
    resource_name: str
    starts_at: datetime
    ends_at: datetime
    total: Money
    currency: str
    contact: Contact
    party: int | None = None
    moves: int | None = None
    """The number of the booking that this one replaces."""


class Cancellation(BaseModel, frozen=True):
    kind: Literal["cancel_order", "cancel_booking"]
    number: int
    about: str = ""
    """What it held, as the customer was shown."""


class NewDetails(BaseModel, frozen=True):
    kind: Literal["details"]
    contact: Contact


Proposal = Annotated[NewOrder | NewBooking | Cancellation | NewDetails, Field(discriminator="kind")]


class RefusedError(ConflictError):
    """What was true when it was proposed no longer is. Nothing has been written."""
