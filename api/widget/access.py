"""From a request to its visitor: site key, origin, token and rate limit."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.dependencies import TheDesk
from api.gate import from_this_site
from core.accounts import sign_in
from core.analytics.traffic import is_crawler
from core.widget.allowances import spend_request
from core.widget.sites import site_with_key
from core.widget.visitors import Uncounted, Visitor, channel_for, check_token, is_token, new_token

_ALLOWED = "widget_origin"


def from_listed_origin(key: str, request: Request, desk: TheDesk, staff: bool = False) -> Visitor:
    """With a token that has not been checked."""
    site, headers = site_with_key(desk.services, key), request.headers
    origin = headers.get("origin", "")
    person = sign_in.signed_in(desk.services, request.cookies.get(sign_in.COOKIE))
    own_page = bool(origin) and from_this_site(request)
    channel = channel_for(site, origin, own_page=own_page, person=person)
    request.scope[_ALLOWED] = origin

    uncounted: Uncounted | None = None
    if channel == "widget" and (person or staff):
        uncounted = "staff"
    elif channel == "widget" and is_crawler(headers.get("user-agent")):
        uncounted = "crawler"
    token = headers.get("authorization", "").partition(" ")[2]
    return Visitor(site, token, request.client.host if request.client else "", channel, uncounted)


def _newcomer(key: str, request: Request, desk: TheDesk, staff: bool = False) -> Visitor:
    visitor = from_listed_origin(key, request, desk, staff)
    spend_request(desk.services, visitor)
    if is_token(visitor.site, visitor.token):
        return visitor
    return replace(visitor, token=new_token(visitor.site))


def _known(key: str, request: Request, desk: TheDesk, staff: bool = False) -> Visitor:
    visitor = from_listed_origin(key, request, desk, staff)
    check_token(visitor.site, visitor.token)
    spend_request(desk.services, visitor)
    return visitor


AnyVisitor = Annotated[Visitor, Depends(_newcomer)]
KnownVisitor = Annotated[Visitor, Depends(_known)]


class AllowListedOrigin:
    """Lets the page read the response, errors included, once its origin has been accepted.

    Starlette's CORS middleware has one list of origins, and here each key has its own.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def allowing(message: Message) -> None:
            if message["type"] == "http.response.start" and _ALLOWED in scope:
                MutableHeaders(scope=message).update(
                    {
                        "Access-Control-Allow-Origin": scope[_ALLOWED],
                        "Access-Control-Allow-Credentials": "true",
                        "Access-Control-Expose-Headers": "Retry-After",
                        "Cache-Control": "no-store",
                        "Vary": "Origin",
                    }
                )
            await send(message)

        await self._app(scope, receive, allowing)
