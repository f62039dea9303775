"""Argon2 hashes, and the rule for a new password."""

import threading
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from core import ids, limits
from core.errors import InvalidError

SHORTEST, LONGEST = 10, 200

_hasher = PasswordHasher()
# Each hash takes 64 MB, so a flood of sign-ins must queue.
_hashing = threading.Semaphore(2)


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST or limits.UNSTORABLE.search(password):
        raise InvalidError(f"A password needs {SHORTEST} to {LONGEST} characters.")
    with _hashing:
        return _hasher.hash(password)


@cache
def _decoy() -> str:
    return hash_password(ids.new_secret())


def matches(stored: str | None, password: str) -> bool:
    """Takes as long for an unknown person (`stored` is None) as for a known one."""
    stored = stored or _decoy()
    try:
        with _hashing:
            return _hasher.verify(stored, password.encode(errors="replace"))
    except VerificationError:
        return False
