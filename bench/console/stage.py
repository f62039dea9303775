"""A real server on a throwaway home, and operators signed in to it."""

import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import httpx2
from playwright.sync_api import Browser, Page, sync_playwright

from bench.postgres import free_port
from bench.servers import ROOT
from core.accounts import people, sign_in
from core.accounts.access import SYSTEM, Role
from core.services import Services

_PASSWORD = "only for a benchmark"
GO = "path => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
"""Opens a page as a link does, without loading Streamlit anew."""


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


def find_chromium(parser: ArgumentParser) -> str:
    if not (path := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        parser.error("Put Chromium on PATH, or name it in CHROMIUM.")
    return path


@contextmanager
def launched(chromium: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


def wait_until_idle(page: Page) -> None:
    page.locator('[data-test-script-state="notRunning"]').wait_for(state="attached")


def window(
    browser: Browser, url: str, cookie: str = "", scheme: Literal["light", "dark"] = "light"
) -> Page:
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, color_scheme=scheme, base_url=url
    )
    context.add_cookies([{"name": sign_in.COOKIE, "value": cookie, "url": url}])
    context.set_default_timeout(60_000)
    return context.new_page()
