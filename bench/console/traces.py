"""The trace pages with a million spans, against their time with 100,000."""

import random
import shutil
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from bench.console.stage import GO, serving, sign_up, wait_until_idle, window
from bench.scratch import sealed_settings
from bench.turn import MESSAGES
from core.accounts.access import SYSTEM, Role
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.services import Services
from core.tracing.rollups import count_some
from graphs.desk import Desk
from graphs.routing.chat import send_message

SIZES = (100_000, 1_000_000)
TARGET = 1.5
_ROUNDS = 7
_DAYS = 28
_CLIENTS = ("first", "second")
# Each page's address, and what it draws last.
_PAGES = {
    "one_trace": ("traces?trace={trace}", ".sb-path"),
    "trace_list": ("traces", ".sb-trace >> nth=24"),
    "trace_list_without_a_match": ("traces?errors=1&slower=30000", ".sb-empty"),
    "performance": ("performance?days=30", ".js-plotly-plot .main-svg >> nth=3"),
}


def _real_turns(home: Path) -> tuple[str, str]:
    """Gives the id of one of their traces, and a person's cookie."""
    with closing(Desk(sealed_settings(home))) as desk:
        cookie = sign_up(desk.services, "bench", Role.ANALYST)
        for slug in _CLIENTS:
            create_client(desk.services, SYSTEM, slug, "saas")
            for number, text in enumerate(MESSAGES * 3):
                turn = send_message(desk, SYSTEM, slug, Incoming(f"real-{number}", text))
    return turn.trace_id, cookie


def _copy_turns(home: Path, spans: int) -> None:
    """Spreads copies of the real turns over the last days, each at a speed of its own."""
    rng, now_us = random.Random(1), time.time_ns() // 1000
    with closing(sqlite3.connect(home / "signalbox.sqlite")) as db, db:
        real = db.execute(
            "SELECT trace_id, min(start_us), count(*) FROM spans GROUP BY 1"
        ).fetchall()
        count = spans * len(real) // sum(size for _, _, size in real)
        db.execute("CREATE TEMP TABLE copies (id, original, began_us, start_us, speed)")
        for number in range(count):
            original, began_us, _ = real[number % len(real)]
            start_us = now_us - _DAYS * 86_400_000_000 * (count - number) // count
            copy = f"{start_us // 1000:012x}{rng.getrandbits(80):020x}"
            row = (copy, original, began_us, start_us, rng.lognormvariate(0, 0.5))
            db.execute("INSERT INTO copies VALUES (?, ?, ?, ?, ?)", row)
        db.execute(
            """INSERT INTO turns (id, trace_id, client_id, conversation_id, message_id, reply_id,
                status, attempts, result, inputs, duration_ms, created_at, mined, sampled)
            SELECT c.id, c.id, client_id, conversation_id, message_id, reply_id, status, attempts,
                result, inputs, duration_ms * speed, datetime(start_us / 1e6, 'unixepoch'), 1, 1
            FROM copies c CROSS JOIN turns ON turns.id = original"""
        )
        db.execute(
            """INSERT INTO spans (trace_id, client_id, id, parent_id, name, kind, start_us,
                duration_ms, error, output)
            SELECT c.id, client_id, s.id, parent_id, name, kind,
                c.start_us + CAST((s.start_us - began_us) * speed AS INTEGER),
                duration_ms * speed, error, output
            FROM copies c CROSS JOIN spans s ON s.trace_id = original"""
        )


def _count(home: Path) -> float:
    """As the worker would, without its rests. Gives the seconds that it took."""
    began = time.perf_counter()
    with closing(Services(sealed_settings(home))) as services:
        while count_some(services, 1_000):
            pass
    return time.perf_counter() - began


def _signed_in(browser: Browser, url: str, cookie: str) -> Page:
    page = window(browser, url, cookie)
    page.goto("/account")
    page.get_by_role("heading", name="Account").wait_for()
    return page


def _load_ms(page: Page, path: str, last: str) -> float:
    """Through the browser's history, as a link does: loading Streamlit anew would hide the page."""
    page.evaluate(GO, "/account")
    page.get_by_role("heading", name="Account", level=1).wait_for()
    wait_until_idle(page)
    page.locator(last).wait_for(state="detached")
    selector, _, place = last.partition(" >> nth=")
    began = time.perf_counter()
    page.evaluate(GO, f"/{path}")
    drawn = "([selector, place]) => document.querySelectorAll(selector).length > place"
    page.wait_for_function(drawn, arg=[selector, int(place or 0)])
    return (time.perf_counter() - began) * 1000


def measure(browser: Browser) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        trace_id, cookie = _real_turns(folder / "real")
        homes = [shutil.copytree(folder / "real", folder / str(size)) for size in SIZES]
        for home, size in zip(homes, SIZES, strict=True):
            _copy_turns(home, size)
            print(f"{size:,} spans were counted in {_count(home):.0f} s")
        urls = [stack.enter_context(serving(home)) for home in homes]
        pages = [_signed_in(browser, url, cookie) for url in urls]
        for page in pages:
            stack.callback(page.context.close)
        for name, (path, last) in _PAGES.items():
            address = path.format(trace=trace_id)
            rounds = [[_load_ms(page, address, last) for page in pages] for _ in range(_ROUNDS + 1)]
            small, large = map(median, zip(*rounds[1:], strict=True))
            verdict = "met" if large / small <= TARGET else "MISSED"
            print(
                f"{name:30} {small:6.0f} ms, then {large:6.0f} ms: {large / small:.2f}×  "
                f"target {TARGET:g}: {verdict}"
            )
