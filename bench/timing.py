"""How long one call takes."""

import time
from collections.abc import Callable


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def ms_of(work: Callable[..., object], *arguments: object) -> float:
    return 1000 * seconds_of(work, *arguments)
