"""Counts and logs each request under its route's template, since a path holds people's ids."""

import logging
import time
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.metrics import REQUESTS

log = logging.getLogger("api.requests")


class Observe:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, mount = time.perf_counter(), 500, scope.get("route")

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        finally:
            seconds, found = time.perf_counter() - began, scope.get("route")
            route = "unknown" if found is None or found is mount else found.path
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            REQUESTS.labels(method, route, status).observe(seconds)
            fields = {"method": method, "route": route, "status": status}
            log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 1)}})
