"""Prompts, completions and tools' results, cut to a size that a span may keep."""

from collections.abc import Mapping
from typing import Any

from core import limits

MOST_CHARS = 16_000
"""Of the texts in one prompt, completion, or set of arguments or results."""
_MOST_ITEMS = 50
_LEAST_CHARS = 100


def _lengths(value: Any) -> list[int]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [length for inner in value[:_MOST_ITEMS] for length in _lengths(inner)]
    return [len(value)] if isinstance(value, str) else []


def _fair_share(lengths: list[int]) -> int:
    """Short texts stay whole, and the long ones share what is left."""
    left = MOST_CHARS
    for place, length in enumerate(sorted(lengths)):
        if length > (share := left // (len(lengths) - place)):
            return max(share, _LEAST_CHARS)
        left -= length
    return MOST_CHARS


def _cut(value: Any, chars: int) -> Any:
    if isinstance(value, Mapping):
        return {key: _cut(inner, chars) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        more = len(value) - _MOST_ITEMS
        return [_cut(one, chars) for one in value[:_MOST_ITEMS]] + [f"[{more:,} more]"] * (more > 0)
    if not isinstance(value, str):
        return value
    if len(value) > chars:
        value = f"{value[:chars]} [{len(value) - chars:,} more characters]"
    return limits.UNSTORABLE.sub("?", value)


def capped(**values: Any) -> dict[str, Any]:
    """A storable copy, which says where it was cut."""
    return dict(_cut(values, _fair_share(_lengths(values))))
