"""The numbers by which facts name visitors, conversations and moments."""

from datetime import UTC, datetime, timedelta
from hashlib import blake2b

DAY = 86_400_000_000
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def digest(text: str) -> int:
    """63 bits: among ten million ids, two share one in 1 of 180,000 cases."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def visitor_key(client_id: int, ref: str) -> int:
    return digest(f"visitor/{client_id}/{ref}")


def thread_key(client_id: int, ref: str) -> int:
    """Shared by the conversations that follow each other under one conversation_id."""
    return digest(f"thread/{client_id}/{ref}")


def micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def moment_of(microseconds: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microseconds)


def day_of(moment: datetime) -> int:
    return micros(moment) // DAY
