"""A real server on a throwaway home, and operators signed in to it."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import httpx2
from playwright.sync_api import Browser, Page

from bench.postgres import free_port
from bench.servers import ROOT
from core.accounts import people, sign_in
from core.accounts.access import SYSTEM, Role
from core.services import Services

_PASSWORD = "only for a benchmark"


def sign_up(services: Services, name: str, role: Role = Role.OPERATOR) -> str:
    """The person's cookie."""
    people.add_person(services, SYSTEM, name, _PASSWORD, role)
    return sign_in.sign_in(services, name, _PASSWORD)


def _answers(url: str) -> bool:
    try:
        return httpx2.get(f"{url}/_stcore/health", trust_env=False).status_code == 200
    except httpx2.TransportError:
        return False


@contextmanager
def serving(home: Path, script: Path = ROOT / "app.py") -> Iterator[str]:
    """Gives the URL. Any script runs under the project's Streamlit settings."""
    port = free_port()
    sealed = ("SIGNALBOX_", "OPENAI_", "LANGFUSE_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(sealed)}
    command: Sequence[str] = [sys.executable, "-m", "streamlit", "run", str(script)]
    with subprocess.Popen(
        [*command, "--server.port", str(port)],
        env=env | {"SIGNALBOX_HOME": str(home)},
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
    ) as server:
        try:
            while not _answers(url := f"http://127.0.0.1:{port}"):
                assert server.poll() is None, "The server did not start."
                time.sleep(0.2)
            yield url
        finally:
            server.kill()


def window(
    browser: Browser, url: str, cookie: str = "", scheme: Literal["light", "dark"] = "light"
) -> Page:
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, color_scheme=scheme, base_url=url
    )
    context.add_cookies([{"name": sign_in.COOKIE, "value": cookie, "url": url}])
    context.set_default_timeout(60_000)
    return context.new_page()
