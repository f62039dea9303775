"""JSON from outside: reading it, holding it to the limits, and naming a place in it."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from core import limits
from core.errors import InvalidError

Path = tuple[str | int, ...]

_MAX_DIGITS = 1_000
_TOO_DEEP = f"It is nested more than {limits.JSON_DEPTH} levels deep."
_PLAIN_KEY = re.compile(r"[\w$-]{1,60}")


def path_in_words(path: Iterable[str | int]) -> str:
    """As in `action_requests[1].args["unit price"]`."""
    parts = (
        f".{part}"
        if isinstance(part, str) and _PLAIN_KEY.fullmatch(part)
        else f"[{json.dumps(part[:60] if isinstance(part, str) else part)}]"
        for part in path
    )
    return "".join(parts).removeprefix(".")


def invalid(path: Path, problem: str) -> InvalidError:
    return InvalidError(f"{path_in_words(path) or 'body'}: {problem}")


def _integer(digits: str) -> int | float:
    """Python refuses a very long one without saying where. As infinity, `problem_in` finds it."""
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_int=_integer)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidError(f"This is not valid JSON, at {place}.") from None
    except UnicodeDecodeError:
        raise InvalidError("This is not valid JSON: it is not in UTF-8.") from None
    except RecursionError:
        raise InvalidError(_TOO_DEEP) from None


def problem_in(whole: object) -> tuple[Path, str] | None:
    """The first thing that could not be stored and given back as it is."""
    waiting: list[tuple[Path, object]] = [((), whole)]
    for count, (path, value) in enumerate(waiting):
        if count >= limits.INTERRUPT_VALUES:
            return path[:-1], f"There are more than {limits.INTERRUPT_VALUES} values in all."
        if len(path) > limits.JSON_DEPTH:
            return path, _TOO_DEEP
        if any(
            isinstance(one, str) and limits.UNSTORABLE.search(one) for one in (value, *path[-1:])
        ):
            return path, "It holds a NUL or a broken Unicode character. Remove it."
        if isinstance(value, float) and not math.isfinite(value):
            return path, "It is NaN, infinite or too large a number."
        if isinstance(value, dict | list):
            inside = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [((*path, key), item) for key, item in inside]
    return None


def same(one: object, other: object) -> bool:
    """Unlike ==, this tells 1, 1.0 and true apart."""
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)
