"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how many items are done, and of how many."""
Stages = Callable[[str, int, int], None]
"""Told the stage, how many of its steps are done, and of how many."""


def unwatched(*_: object) -> None:
    """Stands in for either."""
