"""The funnel: in total, per period, against the period before, and per group."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from core import csv_files
from core.accounts.access import Actor
from core.analytics.figures import DEFINITIONS as DEFINITIONS
from core.analytics.figures import MEASURES, Figures, figures_of
from core.analytics.publishes import Publish
from core.analytics.selection import Dimension, Facts, Filters, Selection, select_facts
from core.services import Services

Grain = Literal["day", "week", "month"]

MOST_GROUPS = 200
_LABELS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}


def period_of(day: date, by: Grain) -> tuple[date, date]:
    if by == "month":
        return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    monday = day - timedelta(day.weekday())
    return (monday, monday + timedelta(6)) if by == "week" else (day, day)


def _periods(first: date, last: date, by: Grain) -> Iterator[tuple[date, date]]:
    while first <= last:
        end = min(period_of(first, by)[1], last)
        yield first, end
        first = end + timedelta(1)


def _load(selection: Selection, *, versions: bool) -> Facts:
    return Facts(*(selection.columns(kind, versions=versions) for kind in ("talks", "views")))


@dataclass(frozen=True)
class Group:
    name: str
    facts: Facts
    total: Figures


@dataclass(frozen=True)
class Funnel:
    """Each part is computed when it is first asked for."""

    selection: Selection
    by: Grain
    unfiltered: Facts

    @property
    def timezone(self) -> str:
        return self.selection.timezone

    @cached_property
    def facts(self) -> Facts:
        return self.unfiltered.filtered(self.selection.filters)

    @cached_property
    def days(self) -> tuple[date, date] | None:
        """Those asked for. An open end reaches as far as the facts do."""
        filters, found = self.selection.filters, self.unfiltered.days()
        if filters.since and filters.until:
            return filters.since, filters.until
        return (filters.since or found[0], filters.until or found[1]) if found else None

    @cached_property
    def total(self) -> Figures:
        return figures_of(self.facts, "total", self.days)

    @cached_property
    def periods(self) -> list[Figures]:
        return self.trend(self.facts, self.by)

    @cached_property
    def previous(self) -> Figures | None:
        if not (before := self.selection.before()):
            return None
        since, until = before.filters.since, before.filters.until
        facts = _load(before, versions=False).filtered(before.filters)
        return figures_of(facts, "previous", (since, until) if since and until else None)

    def values(self, dimension: Dimension) -> list[str]:
        """What can be filtered by."""
        if dimension != "version":
            return self.unfiltered.values(dimension)[:MOST_GROUPS]
        every = (self.selection.publishes_of(source) for source in self.selection.sources)
        return [one.id for theirs in every for one in reversed(theirs)][:MOST_GROUPS]

    def publishes(self) -> list[Publish]:
        """Those of these days that reached the chosen site, with times in the client's zone."""
        site, (first, last) = self.selection.filters.site, self.days or (date.max, date.min)
        local = (
            replace(one, at=one.at.astimezone(source.zone))
            for source in self.selection.sources
            for one in self.selection.publishes_of(source)
            if site is None or one.site in {None, site}
        )
        return sorted((one for one in local if first <= one.at.date() <= last), key=lambda p: p.at)

    def trend(self, facts: Facts, by: Grain) -> list[Figures]:
        """A period without visitors is left out."""
        if not (self.days and (found := facts.days())):
            return []
        first = max(self.days[0], period_of(found[0], by)[0])
        last = min(self.days[1], period_of(found[1], by)[1])
        return [
            figures_of(part, days[0].strftime(_LABELS[by]), days)
            for days in _periods(first, last, by)
            if (part := facts.between(*days)).days()
        ]

    def groups(self, dimension: Dimension) -> list[Group]:
        """The largest first. A visitor counts in each group that they appear in."""
        facts = self.facts
        if dimension == "version" and "version" not in facts.talks.labels:
            facts = _load(self.selection, versions=True).filtered(self.selection.filters)
        parts = (
            (name, facts.where(dimension, name)) for name in facts.values(dimension)[:MOST_GROUPS]
        )
        return [
            Group(
                name, part, figures_of(part, "total", self.days).model_copy(update={"group": name})
            )
            for name, part in parts
        ]


def read_funnel(
    services: Services,
    actor: Actor,
    slug: str | None,
    by: Grain,
    days: int | None = None,
    filters: Filters | None = None,
) -> Funnel:
    """A conversation counts once, on the day it began in the client's time zone."""
    selection = select_facts(services, actor, slug, filters or Filters(), days)
    return Funnel(selection, by, _load(selection, versions=False))


def rows_of(funnel: Funnel, compare: Dimension | None = None) -> list[Figures]:
    """Each period's figures, or each group's in each period."""
    if compare is None:
        return funnel.periods
    return [
        one.model_copy(update={"group": group.name})
        for group in funnel.groups(compare)
        for one in funnel.trend(group.facts, funnel.by)
    ]


def as_csv(rows: Sequence[Figures]) -> bytes:
    records = []
    for figures in rows:
        record, intervals = figures.model_dump(exclude={"intervals"}), figures.intervals
        for name in MEASURES:
            record[f"{name}_low"], record[f"{name}_high"] = intervals.get(name, (None, None))
        records.append(record)
    return csv_files.write_records(records) if records else csv_files.write([["period"]])
