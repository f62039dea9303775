"""The funnel page in Chromium, until its last chart or table is drawn."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from bench.analytics.events import CLIENT, EMPTY_CLIENT, open_home
from bench.console.stage import GO, serving, sign_up, wait_until_idle, window
from core import ids
from core.accounts.access import SYSTEM, Role
from core.analytics.site_events import report_view

_ROUNDS = 5
_CHARTS = ".js-plotly-plot:has(.scatterlayer .trace .js-line)"
_ALL = f"client={CLIENT}&period=All+time"
# Each view's address, and what it draws last.
_VIEWS = {
    "as it opens (30 days)": (f"client={CLIENT}", _CHARTS),
    "all time": (_ALL, _CHARTS),
    "all time, by intent": (f"{_ALL}&view=Compare", _CHARTS),
    "all time, cohorts": (f"{_ALL}&view=Cohorts", ".sb-heat"),
    "all time, drill-down": (f"{_ALL}&view=Conversations&show=converted", ".sb-table"),
}
_DRAWN = "selector => document.querySelector(selector)"


def _timed(page: Page, go: Callable[[], object], last: str) -> float:
    began = time.perf_counter()
    go()
    page.wait_for_function(_DRAWN, arg=last)
    taken = (time.perf_counter() - began) * 1000
    wait_until_idle(page)
    return taken


def _load(page: Page, path: str, last: str) -> float:
    page.goto("about:blank")
    return _timed(page, lambda: page.goto(path, wait_until="commit"), last)


def _switch(page: Page, path: str, last: str) -> float:
    _timed(page, lambda: page.evaluate(GO, "/account"), "input[type=password]")
    page.locator(last).first.wait_for(state="detached")
    return _timed(page, lambda: page.evaluate(GO, path), last)


def measure(browser: Browser, homes: Sequence[Path]) -> None:
    """A view is reported before each visit, so today's figures are never ready-made."""
    with ExitStack() as stack:
        stores = [stack.enter_context(closing(open_home(home))) for home in homes]
        pages = [
            window(
                browser,
                stack.enter_context(serving(home)),
                sign_up(one, ids.new_id(), Role.ANALYST),
            )
            for home, one in zip(homes, stores, strict=True)
        ]
        (script := homes[0].parent / "empty.py").write_text(
            'import streamlit as st\nst.text("Empty")'
        )
        bare = window(browser, stack.enter_context(serving(script.parent, script)))
        for page in (*pages, bare):
            stack.callback(page.context.close)

        def compare(name: str, way: Callable[..., float], empty: Callable[[], float]) -> None:
            query, last = _VIEWS[name]
            rounds = []
            for _ in range(_ROUNDS + 1):
                for services in stores:
                    report_view(services, SYSTEM, CLIENT, ids.new_id())
                rounds.append([empty(), *(way(page, f"/funnel?{query}", last) for page in pages)])
            floor, small, large = map(median, zip(*rounds[1:], strict=True))
            print(
                f"  {name:22} {small:5.0f}, then {large:5.0f} ms: {large / small:.2f}× "
                f"(target 2), and {large / floor:.2f}× the empty {floor:.0f} ms (target 3). "
                f"First visit: {rounds[0][1]:.0f} ms, then {rounds[0][2]:.0f} ms",
                flush=True,
            )

        print("Loading the address, against an empty Streamlit page")
        for name in list(_VIEWS)[:2]:
            compare(name, _load, partial(_load, bare, "/", '[data-testid="stText"]'))
        print("Going there within the console, against the funnel of a client without events")
        for name in _VIEWS:
            nothing = f"/funnel?client={EMPTY_CLIENT}"
            compare(name, _switch, partial(_switch, pages[0], nothing, ".sb-empty"))
