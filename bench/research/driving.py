"""Runs through the functions that the command calls."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config.editing import edit_config
from core.knowledge.entries import Entry, import_entries
from core.research.runs import Run, get_run, start_run
from core.reviews.inbox import record_decision
from core.reviews.records import Decision
from graphs.desk import Desk
from graphs.research.runs import advance


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def add_client(desk: Desk, slug: str, entries: Sequence[Entry] = (), **rules: Any) -> None:
    create_client(desk.services, SYSTEM, slug, "blank")
    if entries:
        import_entries(desk.services, SYSTEM, slug, entries)
    if rules:
        changes: dict[tuple[str, ...], Any] = {("research", k): v for k, v in rules.items()}
        edit_config(desk.services, SYSTEM, slug, None, changes=changes)


def research(desk: Desk, slug: str, question: str, sources: Sequence[str]) -> Run:
    run = start_run(desk.services, SYSTEM, slug, question, sources)
    advance(desk, run.id)
    return get_run(desk.services, SYSTEM, run.id)


def approved(desk: Desk, run: Run) -> Run:
    """So that a run which paused has a report to check as well."""
    if run.status == "waiting" and run.review_id:
        record_decision(desk.services, SYSTEM, run.review_id, Decision(type="approve"), None)
        advance(desk, run.id)
    return get_run(desk.services, SYSTEM, run.id)
