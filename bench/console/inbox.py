"""The inbox in Chromium: one key's time, a long queue, and five operators at once."""

import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page
from sqlalchemy import func, insert, select

from bench.console.stage import serving, sign_up, window
from bench.scratch import scratch_desk
from core import ids
from core.accounts.access import SYSTEM
from core.accounts.tables import audit_log
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.conversations.tables import messages
from core.reviews.precedents import embed_precedents
from core.reviews.queue import Filter, read_queue
from core.reviews.records import Decision
from core.reviews.tables import reviews
from graphs.decisions import decide
from graphs.desk import Desk
from graphs.routing.chat import send_message

_ESCALATED = (
    "Can we run it on our own servers?",
    "Does it integrate with SAP?",
    "I want to talk to a human about the invoice that you sent us in March",
)
_ROUNDS = 24
_STUCK_SECONDS = 60
# An empty page has nothing to press, and nothing to show that it ran.
_EMPTY = """import streamlit as st
st.button("Run", shortcut="A")
st.session_state.runs = st.session_state.get("runs", 0) + 1
st.text(st.session_state.runs)
"""
_SUBJECT = "document.querySelector('[data-subject]')?.dataset.subject"
_RUNS = "document.querySelector('[data-testid=stText]')?.textContent"
# From the key's own timestamp to the frame after the page has changed.
_WATCH = """() => { const look = () => %s, before = look(); let began;
  window.taken = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('The page did not change.')), 15000);
    window.pressed = (event) => { began = event.timeStamp; };
    const observer = new MutationObserver(() => {
      if (!look() || look() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    const all = {subtree: true, childList: true, attributes: true, characterData: true};
    observer.observe(document.body, all);
  }); }"""
_HEAR = "addEventListener('keydown', (event) => window.pressed?.(event), true)"


def _escalate(desk: Desk, count: int) -> None:
    """Real paused runs, a few of them already answered so that there are similar cases."""
    create_client(desk.services, SYSTEM, "acme", "saas", "Acme")
    for number, text in zip(range(count + 30), cycle(_ESCALATED), strict=False):
        turn = send_message(desk, SYSTEM, "acme", Incoming(f"visitor-{number}", text))
        assert turn.review_id, text
        if number < 30:
            decide(desk, SYSTEM, turn.review_id, Decision(type="respond", text=f"Answer {number}"))
    embed_precedents(desk.services)


def _pad(desk: Desk, total: int) -> None:
    """Copies of those rows at a lower priority, so that they are counted but never decided."""
    with desk.services.db.write() as db:
        real = db.execute(select(reviews).where(reviews.c.status == "pending")).mappings().all()
        unbound = {"thread_id": None, "interrupt_id": None}
        copies = [
            {**row, **unbound, "id": ids.new_id(), "rank": row["rank"] + 1}
            for _, row in zip(range(total - len(real)), cycle(real), strict=False)
        ]
        db.execute(insert(reviews), copies)


def _open(browser: Browser, url: str, cookie: str, path: str, shown: str) -> Page:
    page = window(browser, url, cookie)
    page.add_init_script(_HEAR)
    page.goto(path)
    page.wait_for_function(shown)
    return page


def _press(page: Page, shown: str) -> float:
    page.wait_for_timeout(450)
    page.evaluate(_WATCH % shown)
    page.keyboard.press("a")
    return float(page.evaluate("window.taken"))


def _arrive(page: Page) -> float:
    """From another page of the console to the inbox with its first review."""
    page.get_by_role("link", name="Leads", exact=True).click()
    page.get_by_role("heading", name="Leads").wait_for()
    page.wait_for_function(f"!{_SUBJECT}")
    page.wait_for_timeout(300)
    page.evaluate(_WATCH % _SUBJECT)
    page.locator('[data-testid="stSidebarNavLink"][href$="/inbox"]').press("Enter")
    return float(page.evaluate("window.taken"))


def speed(browser: Browser) -> None:
    with ExitStack() as stack:
        pages = {}
        for size in (1_000, 10_000):
            desk = stack.enter_context(scratch_desk())
            _escalate(desk, _ROUNDS + 40)
            _pad(desk, size)
            url = stack.enter_context(serving(desk.services.home))
            pages[size] = _open(browser, url, sign_up(desk.services, "ops"), "/inbox", _SUBJECT)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "empty.py").write_text(_EMPTY)
        url = stack.enter_context(serving(folder, folder / "empty.py"))
        empty = _open(browser, url, "", "/", _RUNS)

        times: dict[object, list[float]] = defaultdict(list)
        for _ in range(_ROUNDS):
            times["empty"].append(_press(empty, _RUNS))
            for size, page in pages.items():
                times["key", size].append(_press(page, _SUBJECT))
        for _ in range(_ROUNDS // 4):
            for size, page in pages.items():
                times["open", size].append(_arrive(page))
        for page in (empty, *pages.values()):
            page.context.close()
    p50 = {name: median(taken) for name, taken in times.items()}
    key, floor = p50["key", 1_000], p50["empty"]
    print(f"One key ÷ an empty rerun: {key / floor:.2f} ({key:.0f} ÷ {floor:.0f} ms; target 2)")
    for name, label in (("key", "One key"), ("open", "Opening the inbox")):
        many, few = p50[name, 10_000], p50[name, 1_000]
        ratio = f"{many / few:.2f} ({many:.0f} ÷ {few:.0f} ms; target 1.5)"
        print(f"{label}, 10,000 ÷ 1,000 pending: {ratio}")


def team(browser: Browser, operators: int = 5, count: int = 500) -> None:
    with scratch_desk() as desk:
        _escalate(desk, count)
        services, replies = desk.services, select(func.count()).where(messages.c.role != "visitor")
        with services.db.read() as db:
            before = db.execute(replies).scalar_one()
        with serving(services.home) as url:
            cookies = [sign_up(services, f"operator-{n}") for n in range(1, operators + 1)]
            pages = [_open(browser, url, cookie, "/inbox", _SUBJECT) for cookie in cookies]
            began, refused = time.perf_counter(), 0
            left_since: dict[int, float] = {}
            while left := read_queue(services, SYSTEM, Filter(), 1)[1]:
                now = time.perf_counter()
                if now - left_since.setdefault(left, now) > _STUCK_SECONDS:
                    raise SystemExit(f"Nobody decides the last {left} reviews.")
                for page in pages:
                    page.keyboard.press("a")
                pages[0].wait_for_timeout(100)
                refused += sum(page.get_by_text("Not sent").count() for page in pages)
            seconds = time.perf_counter() - began
            pages[0].wait_for_timeout(1000)
            for page in pages:
                page.context.close()
        by_people = (audit_log.c.action == "Decided review", audit_log.c.actor != SYSTEM.name)
        with services.db.read() as db:
            decisions = db.execute(select(audit_log).where(*by_people)).all()
            sent = db.execute(replies).scalar_one() - before
    once = sum(times == 1 for times in Counter(row.detail for row in decisions).values())
    shares = sorted(Counter(row.actor for row in decisions).values())
    print(f"{operators} operators, {count} reviews in {seconds:.0f} s: {once} decided once")
    print(f"  {len(decisions)} decisions {shares}, {sent} replies sent, {refused} collisions")
