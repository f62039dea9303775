"""Each visitor's conversations, from the funnel's facts, so that both pages agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np
from sqlalchemy import Connection, func, select

from core.accounts.access import Actor
from core.analytics.columns import Array, Columns
from core.analytics.facts import Kind
from core.analytics.figures import SUBSETS
from core.analytics.keys import micros
from core.analytics.selection import Filters, Selection, select_facts
from core.analytics.tables import conversation_facts
from core.conversations.tables import turns
from core.experiments.judging import Group
from core.experiments.metrics import Metric
from core.experiments.records import Variant
from core.experiments.sums import TURN_COLUMNS
from core.experiments.tables import exposures, turn_sums
from core.services import Services
from core.statistics.sequential import sample_of
from core.tracing.rollups import count_some
from core.tracing.tables import trace_summaries

_MOST_BATCHES = 10
_MOST_SEGMENTS = 6
_ALL = slice(None)
_fact = conversation_facts.c


@dataclass(frozen=True)
class Cohort:
    """Visitors in the order of their keys, each with an arm and the moment of exposure."""

    visitor: Array
    arm: Array
    since: Array


@dataclass(frozen=True)
class Observed:
    cohort: Cohort
    owner: Array
    """For each conversation, its visitor's place in the cohort."""
    began: Array
    columns: dict[str, Array]
    talks: Columns

    def segments(self, dimension: str) -> dict[str, "Observed"]:
        """By the value of each visitor's first conversation, the commonest first."""
        owners, first = np.unique(self.owner, return_index=True)
        opening, found = self.talks.take(first), {}
        for value in list(opening.counts(dimension))[:_MOST_SEGMENTS]:
            inside = owners[opening.among(dimension, [value])]
            arm = np.full(len(self.cohort.arm), -1)
            arm[inside] = self.cohort.arm[inside]
            found[value] = replace(self, cohort=replace(self.cohort, arm=arm))
        return found

    def summed(self, column: str, talks: slice = _ALL) -> Array:
        """For each visitor."""
        return np.bincount(self.owner[talks], self.columns[column][talks], len(self.cohort.arm))

    def groups(
        self, variants: Sequence[Variant], metric: Metric, until: int | None = None
    ) -> list[Group]:
        """With `until`, only of the visitors and conversations before that moment."""
        talks = slice(None if until is None else int(np.searchsorted(self.began, until)))
        size, arm = len(self.cohort.arm), self.cohort.arm
        arm = arm if until is None else np.where(self.cohort.since < until, arm, -1)

        totals = self.summed(metric.total, talks)
        totals = totals if metric.count else totals > 0
        counts = self.summed(metric.count, talks) if metric.count else np.ones(size)
        insides = (arm == place for place in range(len(variants)))
        return [
            Group(one.name, one.weight, int(rows.sum()), sample_of(totals[rows], counts[rows]))
            for one, rows in zip(variants, insides, strict=True)
        ]


@dataclass(frozen=True)
class Window:
    """One client's facts between two moments."""

    selection: Selection
    site: str | None
    start: datetime
    end: datetime

    def facts(self, kind: Kind, *, simulated: bool) -> Columns:
        found = self.selection.columns(kind)
        inside = (found["at"] >= micros(self.start)) & (found["at"] <= micros(self.end))
        inside &= found["simulated"] == simulated
        return found.take(inside & found.among("site", [self.site]) if self.site else inside)


def open_window(
    services: Services, actor: Actor, slug: str, site: str | None, start: datetime, end: datetime
) -> Window:
    everything = select_facts(services, actor, slug, Filters())
    zone = everything.sources[0].zone
    days = Filters(since=start.astimezone(zone).date(), until=end.astimezone(zone).date())
    return Window(Selection(services, everything.sources, days, everything.today), site, start, end)


def load_cohort(window: Window, experiment_id: int) -> Cohort:
    """Whoever has been marked as staff or a crawler since their exposure is left out."""
    query = select(*exposures.c["visitor", "arm", "exposed_at"]).where(
        exposures.c.experiment_id == experiment_id, exposures.c.exposed_at <= micros(window.end)
    )
    with window.selection.services.db.read() as db:
        rows = np.array(list(map(tuple, db.execute(query))), np.int64).reshape(-1, 3)
    rows = rows[~np.isin(rows[:, 0], window.selection.sources[0].uncounted)]
    return Cohort(*rows[np.argsort(rows[:, 0])].T)


def _turn_sums(db: Connection, window: Window) -> dict[int, Sequence[float]]:
    """By fact. An imported conversation has no turns, and so no latency or cost."""
    client_id = window.selection.sources[0].id
    stored = select(_fact.conversation_id, _fact.id).where(
        _fact.client_id == client_id,
        _fact.started_at.between(window.start, window.end),
        _fact.conversation_id.is_not(None),
    )
    fact_of = dict(db.execute(stored).all())
    sums = (
        select(
            turns.c.conversation_id,
            func.count(),
            func.sum(turns.c.duration_ms),
            func.count(trace_summaries.c.trace_id),
            func.coalesce(func.sum(trace_summaries.c.cost), 0),
        )
        .outerjoin_from(turns, trace_summaries, trace_summaries.c.trace_id == turns.c.id)
        .where(turns.c.client_id == client_id, turns.c.created_at >= window.start)
        .where(turns.c.duration_ms.is_not(None))
        .group_by(turns.c.conversation_id)
    )
    deleted = select(*turn_sums.c["conversation_id", *TURN_COLUMNS]).where(
        turn_sums.c.conversation_id.in_(stored.with_only_columns(_fact.conversation_id))
    )
    totals: dict[int, Array] = {}
    for conversation_id, *numbers in db.execute(sums.union_all(deleted)):
        if fact := fact_of.get(conversation_id):
            totals[fact] = np.array(numbers, float) + totals.get(fact, 0)
    return {fact: (n, ms, priced > 0, cost) for fact, (n, ms, priced, cost) in totals.items()}


def _turn_columns(window: Window, facts: Array) -> dict[str, Array]:
    services = window.selection.services
    # Costs come from the traces' summaries, which no worker keeps current for a command.
    for _ in range(_MOST_BATCHES):
        if not count_some(services):
            break
    with services.db.read() as db:
        sums = _turn_sums(db, window)
    nothing = (0,) * len(TURN_COLUMNS)
    table = np.array([sums.get(fact, nothing) for fact in facts.tolist()], float)
    return dict(zip(TURN_COLUMNS, table.reshape(-1, len(nothing)).T, strict=True))


def needs_turns(metrics: Sequence[Metric]) -> bool:
    return any(metric.total in TURN_COLUMNS for metric in metrics)


def observe(window: Window, talks: Columns, cohort: Cohort, *, with_turns: bool) -> Observed:
    """A conversation counts if it began once its visitor had been exposed."""
    talks = talks.take(np.isin(talks["visitor"], cohort.visitor))
    owner = np.searchsorted(cohort.visitor, talks["visitor"])
    after = talks["at"] >= cohort.since[owner]
    talks = talks.take(after)
    columns = {
        "conversations": SUBSETS["all"](talks),
        "converted": SUBSETS["converted"](talks),
        "engaged": SUBSETS["engaged"](talks),
        "handled": SUBSETS["handled"](talks),
        "resolved": SUBSETS["resolved"](talks),
        "escalated": SUBSETS["person"](talks),
        "messages": talks["messages"],
        **(_turn_columns(window, talks["id"]) if with_turns else {}),
    }
    return Observed(cohort, owner[after], talks["at"], columns, talks)
