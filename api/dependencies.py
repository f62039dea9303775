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


def _caller(desk: TheDesk, bearer: _Bearer) -> Actor:
    if bearer is None:
        raise UnauthenticatedError(
            "Send the header `Authorization: Bearer KEY`. `signalbox key create` makes a key."
        )
    return keys.authenticate(desk.services, bearer.credentials)


Caller = Annotated[Actor, Depends(_caller)]
