"""What routes are handed: the desk, and the caller behind the API key."""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from core.accounts import keys
from core.accounts.access import Actor
from core.errors import UnauthenticatedError
from graphs.desk import Desk, get_desk


async def current_desk() -> Desk:
    return get_desk()


TheDesk = Annotated[Desk, Depends(current_desk)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _secret(bearer: _Bearer) -> str:
    if bearer is None:
        raise UnauthenticatedError(
            "Send the header `Authorization: Bearer KEY`. `signalbox key create` makes a key."
        )
    return bearer.credentials


Secret = Annotated[str, Depends(_secret)]
"""For a route that waits or streams, and so must check the key again."""


def _caller(desk: TheDesk, secret: Secret) -> Actor:
    return keys.admit(desk.services, secret)


Caller = Annotated[Actor, Depends(_caller)]
