"""Whatever the events, their order and their repeats, the figures are those of plain pandas."""

from datetime import UTC, datetime, timedelta
from random import Random

import pandas as pd
import pytest

from core.accounts.access import SYSTEM
from core.analytics import counting, importing
from core.analytics.cohorts import read_cohorts
from core.analytics.drilling import Drill, behind
from core.analytics.funnel import read_funnel, rows_of
from core.analytics.selection import Filters
from core.analytics.site_events import Posted, report_events
from core.clients.registry import insert_client
from tests.needs import on_both_databases
from tests.visitor import configure

# Across a year's end, and across the days on which clocks go forward and back.
STARTS = [datetime(*day, tzinfo=UTC) for day in ((2025, 12, 24), (2026, 3, 24), (2025, 10, 22))]
ZONES = ["UTC", "Europe/Paris", "Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati"]
LABELS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}
COLUMNS = ["time", "type", "visitor_id", "conversation_id", "channel"]


def draw_events(lot):
    start, rows = lot.choice(STARTS), []

    def moment():
        return start + timedelta(minutes=15 * lot.randrange(1400), seconds=lot.choice([-1, 0]))

    def visitor():
        return f"v{lot.randrange(25)}"

    def channel():
        return lot.choice(["web", "web", "app", "playground"])

    rows += [(moment(), "view", visitor(), None, channel()) for _ in range(lot.randrange(80))]
    rows += [(moment(), "conversion", visitor(), None, "web") for _ in range(lot.randrange(8))]
    for number in range(lot.randrange(1, 40)):
        who, began, where = visitor(), moment() + timedelta(microseconds=number), channel()
        for kind, size in (("message", lot.randrange(5)), ("conversion", lot.randrange(-2, 3))):
            hours = [0, *lot.choices([0.1, 1, 9, 24, 25, 72, 100], k=4)]
            times = [began + timedelta(hours=hour) for hour in lot.sample(hours, max(size, 0))]
            rows += [(at, kind, who, f"c{number}", where) for at in times]
    rows += lot.choices(rows, k=len(rows) // 3)
    lot.shuffle(rows)
    return pd.DataFrame(rows, columns=COLUMNS)


def plainly(raw, zone, window):
    """The views, and one row for each conversation."""
    events = raw[raw.channel != "playground"].drop_duplicates().sort_values("time")
    events["time"] = events.time.dt.tz_convert(zone)
    views, said, sold = (events[events.type == kind] for kind in ("view", "message", "conversion"))
    talks = said.groupby("conversation_id", as_index=False).agg(
        time=("time", "min"),
        visitor_id=("visitor_id", "first"),
        channel=("channel", "first"),
        messages=("type", "size"),
    )
    talks = talks.sort_values("time").assign(converted=False)
    for one in sold.itertuples():
        if pd.isna(one.conversation_id):
            its = talks[(talks.visitor_id == one.visitor_id) & (talks.time <= one.time)].tail(1)
        else:
            its = talks[talks.conversation_id == one.conversation_id]
        talks.loc[its.index[one.time - its.time <= timedelta(window)], "converted"] = True
    return views, talks


def expected_rows(views, talks, by):
    seen_in, began_in = (frame.time.dt.strftime(LABELS[by]) for frame in (views, talks))
    for period in sorted({*seen_in, *began_in}):
        seen, began = views[seen_in == period], talks[began_in == period]
        visitors = len({*seen.visitor_id, *began.visitor_id})
        yield pytest.approx(
            {
                "period": period,
                "visitors": visitors,
                "conversations": len(began),
                "engagement": began.visitor_id.nunique() / visitors if len(seen) else None,
                "depth": began.messages.mean() if len(began) else None,
                "engaged": (began.messages >= 2).mean() if len(began) else None,
                "conversion": began.converted.mean() if len(began) else None,
            }
        )


def shown(rows):
    names = {"period", "visitors", "conversations", "engagement", "depth", "engaged", "conversion"}
    return [one.model_dump(include=names) for one in rows]


def deliver(services, slug, events, lot, path):
    """In parts, by file or by API, with a look at the funnel after each."""
    cuts = sorted(lot.sample(range(len(events) + 1), 2))
    for part in (events[: cuts[0]], events[cuts[0] : cuts[1]], events[cuts[1] :]):
        if len(part) and lot.random() < 0.5:
            part.to_csv(path, index=False)
            importing.import_events(services, SYSTEM, slug, path)
        else:
            given = [row.dropna().to_dict() for _, row in part.iterrows()]
            report_events(services, SYSTEM, slug, [Posted(**one) for one in given])
        read_funnel(services, SYSTEM, slug, "day")


@on_both_databases
def test_the_figures_equal_a_plain_computation(services, database, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 40)
    monkeypatch.setattr(importing, "_REST_SECONDS", 0)
    for seed in range(10 if database == "sqlite" else 2):
        lot, slug = Random(seed), f"world-{seed}"
        # Every other world is counted as a large one is, with a sieve that lets many through.
        monkeypatch.setattr(counting, "FEW", seed % 2 * 1000)
        monkeypatch.setattr(counting, "_SIEVE", 16)
        zone, window, events = ZONES[seed % len(ZONES)], lot.choice([1, 3, 30]), draw_events(lot)
        with services.db.write() as db:
            insert_client(db, SYSTEM, slug, slug, "blank")
        deliver(services, slug, events, lot, tmp_path / "events.csv")
        configure(services, "timezone", zone, slug)
        configure(services, "funnel.conversion_days", window, slug)
        views, talks = plainly(events, zone, window)

        for by in LABELS:
            funnel = read_funnel(services, SYSTEM, slug, by)
            assert shown(funnel.periods) == list(expected_rows(views, talks, by)), (seed, by)
        for channel in ("web", "app"):
            theirs = (frame[frame.channel == channel] for frame in (views, talks))
            rows = [one for one in rows_of(funnel, "channel") if one.group == channel]
            assert shown(rows) == list(expected_rows(*theirs, "month")), seed

        since = events.time.min().date() + timedelta(5)
        later = read_funnel(services, SYSTEM, slug, "week", filters=Filters(since=since))
        recent = [frame[frame.time.dt.date >= since] for frame in (views, talks)]
        assert shown(later.periods) == list(expected_rows(*recent, "week")), seed
        drilled = behind(later.selection, Drill(show="converted")).page(0, 100)
        sold = recent[1][recent[1].converted].conversation_id
        assert [one.conversation_id for one in drilled] == list(sold)[::-1], seed

        weeks = talks.time.dt.strftime(LABELS["week"])
        firsts = weeks.groupby(talks.visitor_id).transform("min")
        for cohort in read_cohorts(funnel.selection):
            members = talks[firsts == cohort.week.strftime(LABELS["week"])]
            next_week = (cohort.week + timedelta(7)).strftime(LABELS["week"])
            assert (cohort.visitors, cohort.returned[1], cohort.converted[-1]) == (
                members.visitor_id.nunique(),
                members[weeks[members.index] == next_week].visitor_id.nunique(),
                members[members.converted].visitor_id.nunique(),
            ), seed
