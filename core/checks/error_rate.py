"""The error rate of automatic answers: in all, and by client, specialist and time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import case, func, select

from core import csv_files
from core.accounts.access import Actor
from core.checks.judging import FAULTS, Fault
from core.checks.sampling import sample_turns
from core.checks.tables import checks
from core.checks.weighting import Cell, Estimate, estimate
from core.conversations.tables import messages, turns
from core.periods import last_days
from core.services import Services

_MISTAKES = 10
_DAILY_UP_TO = 14
_check = checks.c


class Mistake(BaseModel):
    turn_id: str
    client: str
    day: date
    fault: Fault
    text: str


class ErrorRate(BaseModel):
    first_day: date
    last_day: date
    simulated: bool
    """All of it is the demo's traffic, or else none is."""
    has_simulated: bool
    total: Estimate
    clients: list[Estimate]
    specialists: list[Estimate]
    grain: Literal["day", "week"]
    periods: list[Estimate]
    """Each is named by its first day."""
    mistakes: list[Mistake]
    """The latest."""

    def csv(self) -> bytes:
        groups = {
            "total": [self.total],
            "client": self.clients,
            "specialist": self.specialists,
            self.grain: self.periods,
        }
        return csv_files.write_records(
            [
                {"group": group, **one.model_dump(), "simulated": self.simulated}
                for group, estimates in groups.items()
                for one in estimates
            ]
        )


def _by(cells: Sequence[Cell], name: Callable[[Cell], str]) -> list[Estimate]:
    groups: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[name(cell)].append(cell)
    return [estimate(one, groups[one]) for one in sorted(groups)]


def read_error_rate(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    days: int = 30,
    *,
    simulated: bool = False,
) -> ErrorRate:
    """A check counts on the day of its turn, whenever it was judged."""
    with services.db.read() as db:
        period = last_days(services, db, actor, slug, days)
    sample_turns(services, batches=1)
    first = period.days[0]
    within = (_check.client_id.in_(period.clients), _check.day >= first)
    outcome = case(
        (_check.status.not_in(["waiting", "expired"]), _check.status),
        (_check.skipped_by.is_not(None), "skipped"),
        else_="unchecked",
    )
    alike = select(
        *_check["simulated", "client_id", "day", "specialist"],
        (_check.share * _check.kept).label("probability"),
        outcome.label("outcome"),
    )
    each = alike.where(*within).subquery()
    latest = (
        select(*_check["turn_id", "client_id", "day"], _check.status.label("fault"))
        .add_columns(messages.c.text)
        .join_from(checks, turns)
        .join(messages, messages.c.id == turns.c.message_id)
        .where(*within, _check.simulated == simulated, _check.status.in_(FAULTS))
        .order_by(_check.turn_id.desc())
        .limit(_MISTAKES)
    )
    with services.db.read() as db:
        rows = db.execute(select(each, func.count()).group_by(*each.c)).all()
        mistakes = [
            Mistake(**row, client=period.clients[row["client_id"]])
            for row in db.execute(latest).mappings()
        ]
    cells = [
        Cell(period.clients[row.client_id], *row[2:]) for row in rows if row.simulated == simulated
    ]
    daily = days <= _DAILY_UP_TO

    def start(cell: Cell) -> str:
        return str(cell.day if daily else max(first, cell.day - timedelta(cell.day.weekday())))

    return ErrorRate(
        first_day=first,
        last_day=period.days[-1],
        simulated=simulated,
        has_simulated=any(row.simulated for row in rows),
        total=estimate("total", cells),
        clients=_by(cells, lambda cell: cell.client),
        specialists=_by(cells, lambda cell: cell.specialist),
        grain="day" if daily else "week",
        periods=_by(cells, start),
        mistakes=mistakes,
    )
