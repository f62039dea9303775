"""What an order or a booking has understood so far.

These are stored with conversations, so a new field needs a default.
"""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel

from core.commerce.proposals import Proposal
from core.commerce.records import Contact


class Wanted(BaseModel):
    products: list[int]
    """Several while it is open which is meant."""
    quantity: int | None = None
    adds: bool = False
    """The quantity comes on top of what the order has of that product."""


class When(BaseModel, frozen=True):
    days: list[date] = []
    since: date | None = None
    """The start of a week or month that was named without a day."""
    times: list[int] = []
    """In minutes from midnight. "At 8" has two."""
    literal: bool = False
    part: str = ""
    minutes: int | None = None


class Draft(BaseModel):
    contact: Contact = Contact()
    items: list[Wanted] = []
    notes: list[str] = []
    asked_about: list[int] = []
    """The products of a side question in the last message."""
    resources: list[str] = []
    """Several while it is open which is meant."""
    when: When = When()
    party: int | None = None
    offers: list[datetime] = []
    """The starts that the last reply listed."""
    aim: Literal["new", "move", "cancel", "details"] = "new"
    numbers: list[int] = []
    """The orders or bookings that may be meant by a move or a cancellation."""
    proposal: Proposal | None = None
    shown: str = ""
    """The summary of `proposal`, as it was sent."""
