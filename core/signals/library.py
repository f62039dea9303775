"""The signals that several templates share."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import yaml

from core.settings import DATA


@cache
def _library() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load((DATA / "signals" / "library.yaml").read_bytes()))


def from_library(name: str, own: Mapping[str, Any]) -> dict[str, Any]:
    """A template's own settings win, and its examples are added to the library's."""
    shared = _library().get(name, {})
    lists = ("examples", "counter_examples")
    return shared | dict(own) | {key: [*shared.get(key, []), *own.get(key, [])] for key in lists}
