"""The header by which a service says when to come back."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime

from core import clock

LONGEST_SECONDS = 24 * 3600


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, whether it was sent as a number or as a date. None if absent or unreadable."""
    value = headers.get("retry-after", "").strip()
    with suppress(ValueError, OverflowError):
        if value.replace(".", "", 1).isdecimal():
            seconds = float(value)
        else:
            moment = parsedate_to_datetime(value)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - clock.now()).total_seconds()
        return min(max(seconds, 0), LONGEST_SECONDS)
    return None
