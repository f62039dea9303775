"""How the team kept up with its reviews."""

from datetime import date, timedelta
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Float, and_, case, cast, false, func, select, true

from core import csv_files
from core.accounts.access import SYSTEM, Actor, Right
from core.conversations.tables import conversations
from core.periods import Period, last_days
from core.research.tables import research_runs
from core.reviews.causes import CAUSES
from core.reviews.tables import reviews
from core.services import Services
from core.statistics.proportions import rate

Kind = Literal["chat", "research", "outside"]

DEFINITIONS = {
    "Waiting time": "From opening to decision, nights included, for the reviews decided in the "
    "period. Those still waiting at its end count with their wait so far, whenever that makes the "
    "figure longer. A rejection at the deadline counts too.",
    "Handling time": "From when a person opened a review to their own decision. It is unknown for "
    "decisions through the API or in bulk.",
    "Missed deadlines": "Reviews decided late, rejected at the deadline or still waiting past it ÷ "
    "reviews decided or past their deadline.",
    "Drafts approved unchanged": "Drafts sent as they were ÷ chat reviews that a person decided "
    "and whose draft was an answer. A stock line such as “How can I help?” is not one.",
    "Top reasons": "Why the reviews of the period were opened.",
}
_SUPPORT_CASE = "support_case"
_review = reviews.c


class Figures(BaseModel):
    """Times are in seconds and rates are fractions. One that has no basis is None."""

    name: str
    opened: int | None = None
    decided: int
    """By a person."""
    rejected_at_deadline: int
    still_waiting: int
    longest_still_waiting: float | None
    waiting_p50: float | None
    waiting_p90: float | None
    decided_waiting_p50: float | None
    decided_waiting_p90: float | None
    """Without those still waiting."""
    handled: int
    """Decisions whose handling time is known."""
    handling_p50: float | None
    handling_p90: float | None
    due: int
    missed: int
    missed_rate: float | None
    drafts: int
    unchanged: int
    unchanged_rate: float | None


class Reason(BaseModel):
    cause: str
    label: str
    opened: int
    opened_before: int


class Team(BaseModel):
    first_day: date
    last_day: date
    timezone: str
    simulated: bool
    """All of it is the demo's traffic, or else none is."""
    has_simulated: bool
    total: Figures
    before: Figures
    days: list[Figures]
    """Each of the reviews that were decided on it."""
    people: list[Figures]
    """Everybody for an admin, their own for an operator, and nobody for other roles."""
    reasons: list[Reason]

    def csv(self) -> bytes:
        groups = {"period": [self.total, self.before], "day": self.days, "person": self.people}
        records = [
            {"group": group, **one.model_dump()} for group, rows in groups.items() for one in rows
        ]
        records += [{"group": "reason", "name": r.label, "opened": r.opened} for r in self.reasons]
        return csv_files.write_records([one | {"simulated": self.simulated} for one in records])


def _seconds(db: Connection, moment: ColumnElement[Any]) -> ColumnElement[float]:
    """Since 1970. Making a datetime of each would take longer than all the rest."""
    if db.dialect.name == "postgresql":
        return cast(func.extract("epoch", moment), Float)
    return (func.julianday(moment, type_=Float) - 2_440_587.5) * 86_400.0


def _read_facts(db: Connection, period: Period, kind: Kind | None) -> pd.DataFrame:
    """A row for each review that was open at some time in the period or the one before."""
    chat, details, run = _review.kind == "chat", _review.details, research_runs.c
    # Any other draft is one of the client's stock lines.
    is_answer = (_review.cause == "unsupported") | (
        details[("citations", 0, "id")].as_string().is_not(None)
    )
    as_drafted = (_review.decision == "approve") | and_(
        _review.decision == "edit", _review.decision_text == _review.draft
    )
    is_case = and_(details["summary"].as_string() != "", _review.cause != "approval")
    cause = case((is_case, _SUPPORT_CASE), else_=_review.cause)
    # Cancelling a run closes its open review in the same moment.
    cancelled = and_(run.status == "cancelled", run.ended_at == _review.decided_at)
    rejected_outside = and_(_review.kind == "outside", _review.decision == "reject")
    ending = case((rejected_outside, _review.decision_targets["ending"].as_string()))
    withdrawn = ending == "withdrawn"
    times = {
        "opened": _review.created_at,
        "decided": _review.decided_at,
        "due": _review.due_at,
        "claimed": case((_review.owner == _review.decided_by, _review.claimed_at)),
    }
    flags = {
        "overdue": _review.overdue,
        "by_deadline": _review.decided_by == SYSTEM.name,
        "has_draft": case((chat, is_answer)),
        "unchanged": as_drafted,
        "simulated": conversations.c.channel == "demo",
    }
    query = (
        select(
            *(_seconds(db, moment) for moment in times.values()),
            *(case((flag, 1), else_=0) for flag in flags.values()),
            _review.decided_by,
            case((chat, cause), else_=_review.cause),
        )
        .outerjoin_from(reviews, conversations, conversations.c.id == _review.conversation_id)
        .outerjoin(research_runs, run.id == _review.run_id)
        .where(
            _review.client_id.in_(period.clients),
            _review.decided_at.is_(None) | (_review.decided_at >= period.before().start),
            conversations.c.channel.is_distinct_from("playground"),
            case((cancelled, false()), (withdrawn, false()), else_=true()),
        )
    )
    if kind:
        query = query.where(_review.kind == kind)
    facts = pd.DataFrame(db.execute(query).all(), columns=[*times, *flags, "person", "cause"])
    return facts.astype(dict.fromkeys(times, float) | dict.fromkeys(flags, bool))


def _percentile(seconds: "pd.Series[float]", share: float) -> float | None:
    """The shortest time within which that share were done."""
    if seconds.empty:
        return None
    return round(max(0, float(np.quantile(seconds, share, method="inverted_cdf"))), 1)


def _figures(name: str, closed: pd.DataFrame, pending: pd.DataFrame, end: float) -> Figures:
    waits, so_far = closed.decided - closed.opened, end - pending.opened
    everybody = pd.concat([waits, so_far])

    def waiting(share: float) -> float | None:
        # Neither a backlog nor a burst that has only just arrived may shorten it.
        known = (_percentile(seconds, share) for seconds in (waits, everybody))
        return max((one for one in known if one is not None), default=None)

    late = closed.by_deadline | (closed.decided > closed.due) | (closed.due.isna() & closed.overdue)
    past_due = int(((pending.due < end) | (pending.due.isna() & pending.overdue)).sum())
    missed, due = int(late.sum()) + past_due, len(closed) + past_due
    by_person = ~closed.by_deadline
    handling = (closed.decided - closed.claimed)[by_person].dropna()
    drafts = closed.unchanged[by_person & closed.has_draft]
    return Figures(
        name=name,
        decided=int(by_person.sum()),
        rejected_at_deadline=int(closed.by_deadline.sum()),
        still_waiting=len(pending),
        longest_still_waiting=_percentile(so_far, 1),
        waiting_p50=waiting(0.5),
        waiting_p90=waiting(0.9),
        decided_waiting_p50=_percentile(waits, 0.5),
        decided_waiting_p90=_percentile(waits, 0.9),
        handled=len(handling),
        handling_p50=_percentile(handling, 0.5),
        handling_p90=_percentile(handling, 0.9),
        due=due,
        missed=missed,
        missed_rate=rate(missed, due),
        drafts=len(drafts),
        unchanged=int(drafts.sum()),
        unchanged_rate=rate(int(drafts.sum()), len(drafts)),
    )


class _Slice:
    """The reviews of a period, as they stood at its end."""

    def __init__(self, facts: pd.DataFrame, period: Period) -> None:
        # SQLite rounds a time to the millisecond, perhaps up.
        start, self.end = period.start.timestamp(), period.end.timestamp() + 0.001
        self.period = period
        self.opened = facts[facts.opened.between(start, self.end)]
        self.closed = facts[facts.decided.between(start, self.end)]
        self.pending = facts[(facts.opened <= self.end) & ~(facts.decided <= self.end)]

    def total(self, name: str) -> Figures:
        figures = _figures(name, self.closed, self.pending, self.end)
        return figures.model_copy(update={"opened": len(self.opened)})

    def _part(self, name: str, chosen: Any) -> Figures:
        return _figures(name, self.closed[chosen], self.pending[:0], self.end)

    def days(self) -> list[Figures]:
        days = self.period.days
        ends = [self.period.midnight(day + timedelta(1)).timestamp() for day in days]
        opened = np.searchsorted(ends, self.opened.opened, side="right")
        closed = np.searchsorted(ends, self.closed.decided, side="right")
        return [
            self._part(str(day), closed == at).model_copy(
                update={"opened": int((opened == at).sum())}
            )
            for at, day in enumerate(days)
        ]

    def people(self, actor: Actor) -> list[Figures]:
        """By name, since the reviews that each one took are not equally hard."""
        codes, names = pd.factorize(self.closed.person, sort=True)
        return [
            self._part(name, codes == at)
            for at, name in enumerate(names)
            if name != SYSTEM.name
            and (actor.may(Right.ADMINISTER) or (actor.may(Right.REVIEW) and name == actor.name))
        ]


def _reasons(now: _Slice, before: _Slice) -> list[Reason]:
    counts, earlier = (one.opened.cause.value_counts().to_dict() for one in (now, before))
    reasons = [
        Reason(
            cause=cause,
            label=CAUSES.get(cause) or cause.replace("_", " ").capitalize(),
            opened=counts.get(cause, 0),
            opened_before=earlier.get(cause, 0),
        )
        for cause in map(str, counts | earlier)
    ]
    return sorted(reasons, key=lambda one: (-one.opened, one.label))


def read_team(
    services: Services,
    actor: Actor,
    slug: str | None = None,
    days: int = 30,
    *,
    kind: Kind | None = None,
    simulated: bool = False,
) -> Team:
    """The playground's reviews never count, nor those that were cancelled or withdrawn."""
    with services.db.read() as db:
        period = last_days(services, db, actor, slug, days)
        everything = _read_facts(db, period, kind)
    facts = everything[everything.simulated == simulated]
    now, before = _Slice(facts, period), _Slice(facts, period.before())
    return Team(
        first_day=period.days[0],
        last_day=period.days[-1],
        timezone=period.zone.key,
        simulated=simulated,
        has_simulated=bool(everything.simulated.any()),
        total=now.total("total"),
        before=before.total("before"),
        days=now.days(),
        people=now.people(actor),
        reasons=_reasons(now, before),
    )
