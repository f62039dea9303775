"""The conversations behind a figure."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from pydantic import BaseModel, Field
from sqlalchemy import func, select

from core import csv_files
from core.analytics import cohorts
from core.analytics.columns import Columns, distinct
from core.analytics.figures import SUBSETS, Subset
from core.analytics.keys import moment_of
from core.analytics.routes import OUTCOMES, Outcome, outcome_codes
from core.analytics.selection import Selection
from core.analytics.tables import conversation_facts
from core.conversations.tables import conversations
from core.errors import InvalidError

EXPORTED = 250_000
_AT_ONCE = 5_000
_LABELLED = ("client", "site", "channel", "language", "intent", "version", "route")
_fact = conversation_facts.c


class Drill(BaseModel, frozen=True):
    show: Subset = "all"
    route: str | None = None
    outcome: Outcome | None = None
    cohort: date | None = None
    """Any day of its week."""
    week: int | None = Field(None, ge=0, le=10_000)
    """Weeks after the cohort's. With converted conversations, up to that week."""


class Talk(BaseModel):
    client: str
    conversation_id: str | None
    """None once the transcript is deleted, and for the demo's bulk traffic."""
    has_transcript: bool
    started_at: datetime
    site: str
    channel: str
    language: str
    intent: str
    version: str
    route: str
    messages: int
    converted: bool
    person: bool
    resolved: bool
    simulated: bool


@dataclass(frozen=True)
class Behind:
    selection: Selection
    talks: Columns

    def __len__(self) -> int:
        return len(self.talks)

    @property
    def visitors(self) -> int:
        return distinct(self.talks["visitor"])

    def page(self, start: int, size: int) -> list[Talk]:
        """Newest first, with times in the client's zone."""
        talks = self.talks.take(slice(None, None, -1)).take(slice(start, start + size))
        ids = talks["id"].tolist()
        query = (
            select(_fact.id, func.coalesce(conversations.c.ref, _fact.ref), conversations.c.id)
            .outerjoin(conversations, conversations.c.id == _fact.conversation_id)
            .where(_fact.id.in_(ids))
        )
        with self.selection.services.db.read() as db:
            named = {key: (ref, bool(stored)) for key, ref, stored in db.execute(query)}
        zones = {source.slug: source.zone for source in self.selection.sources}
        cells = {name: [talks.labels[name][code] for code in talks[name]] for name in _LABELLED}
        cells |= {name: talks[name].tolist() for name in ("messages", "converted", "simulated")}
        cells |= {name: SUBSETS[name](talks).tolist() for name in ("person", "resolved")}
        return [
            Talk.model_validate(
                {name: column[n] for name, column in cells.items()}
                | dict(zip(("conversation_id", "has_transcript"), named[key], strict=True))
                | {"started_at": moment_of(at).astimezone(zones[cells["client"][n]])}
            )
            for n, (key, at) in enumerate(zip(ids, talks["at"].tolist(), strict=True))
            if key in named
        ]

    def as_csv(self) -> bytes:
        if len(self) > EXPORTED:
            raise InvalidError(f"At most {EXPORTED:,} conversations are exported. Take fewer days.")

        def rows() -> Iterator[list[str]]:
            yield list(Talk.model_fields)
            for start in range(0, len(self), _AT_ONCE):
                for talk in self.page(start, _AT_ONCE):
                    cells = talk.model_dump(mode="json").values()
                    yield ["" if cell is None else str(cell) for cell in cells]

        return csv_files.write(rows())


def _of_cohort(selection: Selection, cohort: date, drill: Drill) -> Columns:
    found = cohorts.members(selection, versions=True)
    theirs = found.cohort == cohorts.week_of(cohort)
    if drill.week is not None:
        so_far = drill.show == "converted"
        theirs &= found.later <= drill.week if so_far else found.later == drill.week
    return found.talks.take(theirs)


def behind(selection: Selection, drill: Drill) -> Behind:
    if drill.cohort:
        talks = _of_cohort(selection, drill.cohort, drill)
    else:
        talks = selection.talks(versions=True)
    chosen = SUBSETS[drill.show](talks)
    if drill.route is not None:
        chosen = chosen & talks.among("route", [drill.route])
    if drill.outcome:
        chosen = chosen & (outcome_codes(talks) == OUTCOMES.index(drill.outcome))
    return Behind(selection, talks.take(chosen))
