"""The shape of every list, and of a report that also comes as CSV."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel

T = TypeVar("T")

IdCursor = Annotated[str | None, Query(pattern="^[0-9a-f]{32}$")]
Limit = Annotated[int, Query(ge=1, le=1000)]
OR_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = None
    """Pass it as `cursor` for the following page; null on the last."""


def page_of(found: Sequence[T], limit: int, cursor: Callable[[T], object]) -> Page[T]:
    """`found` was read with a limit of one more, which tells whether a page follows."""
    items = list(found[:limit])
    return Page(items=items, next=str(cursor(items[-1])) if len(found) > limit else None)
