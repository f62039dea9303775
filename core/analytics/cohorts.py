"""Visitors by the week of their first conversation: who came back, and who has converted."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
from pydantic import BaseModel

from core import csv_files
from core.analytics.columns import Array, Columns, distinct
from core.analytics.selection import Filters, Selection

MOST_WEEKS = 13


class Cohort(BaseModel):
    week: date
    """Its Monday."""
    visitors: int
    returned: list[int]
    """Those who began a conversation in each week since, from week 0. The last is not over."""
    converted: list[int]
    """Those with a converted conversation that began by the end of each such week."""
    simulated: bool


@dataclass(frozen=True)
class Members:
    """All conversations, whatever their days and filters, of the visitors who are in a cohort."""

    talks: Columns
    cohort: Array
    later: Array
    """Weeks after the cohort's own."""


def week_of(day: date) -> int:
    """The first ordinal is a Monday."""
    return (day.toordinal() - 1) // 7


def members(selection: Selection, *, versions: bool = False) -> Members:
    """The days and filters apply to each visitor's first conversation ever, in whole weeks."""
    filters = selection.filters
    everything = replace(selection, filters=Filters())
    talks = everything.columns("talks", versions=versions or bool(filters.version))
    _, firsts, visitor = np.unique(talks["visitor"], return_index=True, return_inverse=True)
    weeks = (talks["day"] - 1) // 7
    chosen = (weeks >= week_of(filters.since or date.min)) & (
        weeks <= week_of(filters.until or date.max)
    )
    for name, value in filters.chosen.items():
        chosen &= talks.among(name, [value])
    first = firsts[visitor]
    theirs = chosen[first]
    return Members(talks.take(theirs), weeks[first][theirs], (weeks - weeks[first])[theirs])


def read_cohorts(selection: Selection) -> list[Cohort]:
    """The latest few, oldest first."""
    found, cohorts = members(selection), []
    for week in np.unique(found.cohort)[-MOST_WEEKS:].tolist():
        theirs = found.cohort == week
        talks, later = found.talks.take(theirs), found.later[theirs]
        visitors, converted = talks["visitor"], talks["converted"]
        age = max(week_of(selection.today) - week, int(later.max()))
        since = range(min(age + 1, MOST_WEEKS))
        cohorts.append(
            Cohort(
                week=date.min + timedelta(weeks=week),
                visitors=distinct(visitors),
                returned=[distinct(visitors[later == n]) for n in since],
                converted=[distinct(visitors[converted & (later <= n)]) for n in since],
                simulated=bool(talks["simulated"].any()),
            )
        )
    return cohorts


def as_csv(cohorts: list[Cohort]) -> bytes:
    rows = [
        [one.week, one.visitors, later, *counts, one.simulated]
        for one in cohorts
        for later, counts in enumerate(zip(one.returned, one.converted, strict=True))
    ]
    header = ["week", "visitors", "weeks_later", "returned", "converted", "simulated"]
    return csv_files.write([header, *([str(cell) for cell in row] for row in rows)])
