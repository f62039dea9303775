"""Console, API and worker on one port: `streamlit run app.py`."""

import asyncio
import gc
import logging
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount

from api.app import api
from api.errors import ExplainBodyLimit
from api.gate import ConsoleGate
from core.accounts.people import issue_setup_token
from graphs.demo import load_demo
from graphs.desk import Desk, get_desk
from graphs.worker import running_worker


def _announce(desk: Desk) -> None:
    host = st.get_option("server.address") or "0.0.0.0"
    host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    url = f"http://{host}:{st.get_option('server.port')}"
    answers = f"worded by {desk.chat.name}" if desk.chat else "quoted (no chat model is set up)"
    lines = [f"Signalbox is running at {url}", f"Data: {desk.services.home}", f"Answers: {answers}"]
    if desk.services.settings.demo:
        lines += [f"The widget on a sample site: {url}/api/sample"]
    if token := issue_setup_token(desk.services):
        lines += ["", "Create the admin account with this one-time link:"]
        lines += [f"{url}/api/setup?token={token}"]
    print("\n  ".join(["", *lines]), end="\n\n", flush=True)


def _notice_shutdown(desk: Desk) -> None:
    """Uvicorn ends the lifespan only after every stream, so streams must hear the signal first."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(uvicorns := signal.getsignal(number)):

            def handle(*arguments: Any, then: Callable[..., Any] = uvicorns) -> None:
                desk.closing = True
                then(*arguments)

            signal.signal(number, handle)


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    with closing(await asyncio.to_thread(get_desk)) as desk:
        if desk.services.settings.demo:
            await asyncio.to_thread(load_demo, desk)
        with running_worker(desk):
            # Otherwise a full collection walks every imported module, and stalls a turn by 200 ms.
            gc.collect()
            gc.freeze()
            _notice_shutdown(desk)
            _announce(desk)
            yield


app = st.App(
    Path(__file__).parent / "pages" / "shell" / "main.py",
    routes=[Mount("/api", api, middleware=[Middleware(ExplainBodyLimit)])],
    middleware=[Middleware(ConsoleGate)],
    lifespan=lifespan,
)
