"""Identifiers and secrets."""

import hashlib
import secrets
import time
from datetime import datetime


def new_id() -> str:
    """32 hex digits that sort by time, which keeps index inserts local. A valid trace id."""
    return f"{time.time_ns() // 1_000_000:012x}{secrets.token_hex(10)}"


def first_id_at(moment: datetime) -> str:
    """Every id made before that moment sorts below this."""
    return f"{max(int(moment.timestamp() * 1000), 0):012x}"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """What is stored in place of a random secret. With 256 bits, a slow hash adds nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
