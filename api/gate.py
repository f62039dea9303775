"""Stands in front of Streamlit. The console's shell checks the sign-in again on every run."""

from urllib.parse import quote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.accounts.sign_in import COOKIE, signed_in
from graphs.desk import get_desk


def from_this_site(connection: HTTPConnection) -> bool:
    """False when a browser says that another site's page sent this."""
    origin = connection.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == connection.headers.get("host")


class ConsoleGate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp = self._app
        if scope["type"] == "websocket" and not from_this_site(HTTPConnection(scope)):
            # Streamlit would ask an outside service for this machine's address before refusing.
            answer = WebSocketClose(code=1008)
        elif scope["type"] == "http" and not scope["path"].startswith(("/api/", "/_stcore/")):
            request = HTTPConnection(scope)
            if "text/html" in request.headers.get("accept", "") and not await run_in_threadpool(
                signed_in, get_desk().services, request.cookies.get(COOKIE)
            ):
                wanted = f"{request.url.path}?{request.url.query}".removesuffix("?")
                answer = RedirectResponse(f"/api/sign-in?next={quote(wanted)}", 303)
        await answer(scope, receive, send)
