"""Failures that a user can act on. Their text is safe to show and says what to do."""

from collections.abc import Iterable, Mapping
from typing import Any


class SignalboxError(Exception):
    """Root of every expected failure."""


class InvalidError(SignalboxError):
    """The input is wrong, and nothing was changed."""


class UnauthenticatedError(SignalboxError):
    """The caller is not known."""


class ForbiddenError(SignalboxError):
    """The caller's role does not allow this."""


class NotFoundError(SignalboxError):
    """It does not exist, or belongs to a client that the caller may not see."""


class ConflictError(SignalboxError):
    """Somebody else got there first."""


class UnavailableError(SignalboxError):
    """Something that Signalbox depends on cannot be used now."""


class ThrottledError(SignalboxError):
    def __init__(self, seconds: int, cause: str = "Too many failed attempts.") -> None:
        super().__init__(f"{cause} Try again in {seconds} s.")
        self.seconds = seconds


def describe_fields(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors as sentences that name each field, without echoing the input."""
    sentences = []
    for error in errors:
        field = ".".join(str(part) for part in error["loc"])
        message = error["msg"].removeprefix("Value error, ").rstrip(".")
        if error["type"] == "too_short":
            message = "Give at least one"
        sentences.append(f"{field}: {message}." if field else f"{message}.")
    return " ".join(sentences)
