from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from core.config.hours import read_week, tidy_closure, tidy_hours
from core.config.schema import Config
from core.reviews.deadlines import HORIZON, deadline, next_opening

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def config(hours=(), closed=(), minutes=15, zone="Europe/Paris"):
    review = {"opening_hours": hours, "closed_dates": closed, "overdue_minutes": minutes}
    return Config(timezone=zone, review=review)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Mon-Fri 9-5", "Mon-Fri 09:00-17:00"),
        ("Monday to Friday: 9:00 – 5:30", "Mon-Fri 09:00-17:30"),
        ("weekdays 9 a.m. - 5 p.m.", "Mon-Fri 09:00-17:00"),
        ("Mon, Wed & Fri 9-12, 2-6", "Mon, Wed, Fri 09:00-12:00, 14:00-18:00"),
        ("Tues-Thurs 0900-1730", "Tue-Thu 09:00-17:30"),
        ("Saturdays 10am-2pm", "Sat 10:00-14:00"),
        ("Sat 1-5pm", "Sat 13:00-17:00"),
        ("Sat 10:00-2:00", "Sat 10:00-14:00"),
        ("Sat 10:00-02:00", "Sat 10:00-02:00"),
        ("Sat 10:00-2am", "Sat 10:00-02:00"),
        ("Sat 9-2am", "Sat 21:00-02:00"),
        ("Sat 9:00-12:00", "Sat 09:00-12:00"),
        ("Sat 5:00-11:00", "Sat 05:00-11:00"),
        ("Sat 12-18", "Sat 12:00-18:00"),
        ("Fri-Mon 22-6", "Mon, Fri-Sun 22:00-06:00"),
        ("Sun noon to midnight", "Sun 12:00-24:00"),
        ("8-20", "Mon-Sun 08:00-20:00"),
        ("24/7", "Mon-Sun 00:00-24:00"),
        ("Mon-Fri 24 hours", "Mon-Fri 00:00-24:00"),
        ("Sat 18h-24h", "Sat 18:00-24:00"),
        ("Mo-Fr 9-17, Sa 10-14; Su closed", "Mon-Fri 09:00-17:00; Sat 10:00-14:00; Sun closed"),
        ("du lundi au vendredi de 9h à 12h30 et 14h-18h", "Mon-Fri 09:00-12:30, 14:00-18:00"),
        ("Senin s/d Jumat 08.00-16.00", "Mon-Fri 08:00-16:00"),
    ],
)
def test_hours_are_read_as_people_type_them(typed, understood):
    assert tidy_hours(typed) == tidy_hours(understood) == understood


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2027-05-06", "2027-05-06"),
        ("2027-08-02 - 2027-08-13", "2027-08-02 to 2027-08-13"),
        ("December 25th", "25 Dec"),
        ("May 6, 2027", "2027-05-06"),
        ("1er août", "1 Aug"),
        ("24 Dec – 2 Jan", "24 Dec to 2 Jan"),
        ("29 Feb", "29 Feb"),
    ],
)
def test_closed_dates_are_read_as_people_type_them(typed, understood):
    assert tidy_closure(typed) == tidy_closure(understood) == understood


@pytest.mark.parametrize(
    ("hours", "closed", "cause"),
    [
        (["Mon-Fri"], [], "Cannot read 'Mon-Fri'"),
        (["Mon 9-25"], [], "Cannot read"),
        (["Mon 9:75-17"], [], "Cannot read"),
        (["Funday 9-17"], [], "Cannot read"),
        (["Mon 9-17 CET"], [], "Cannot read"),
        (["daily closed"], [], "never open"),
        ([], ["05/06/2027"], "Cannot read '05/06/2027'"),
        ([], ["2027-02-30"], "Cannot read"),
        ([], ["2027-08-13 to 2027-08-02"], "ends before"),
        ([], ["24 Dec to 2028-01-02"], "a year, or neither"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(hours, closed, cause):
    with pytest.raises(ValidationError, match=cause):
        config(hours, closed)


@given(st.lists(st.tuples(st.integers(0, 47), st.integers(0, 47)), min_size=1, max_size=3))
def test_a_stored_line_means_what_it_says(halves):
    def spell(half):
        return f"{half // 2:02}:{half % 2 * 30:02}"

    line = "Tue " + ", ".join(f"{spell(start)}-{spell(end)}" for start, end in halves)
    meant = [(start * 30, (start + (end - start - 1) % 48 + 1) * 30) for start, end in halves]
    assert list(read_week([tidy_hours(line)])[1]) == sorted(meant)


@pytest.mark.parametrize(
    ("hours", "closed", "minutes", "opened", "due"),
    [
        ([], [], 15, "03-13 23:55", "03-14 00:10"),
        (["Mon-Fri 9-17"], [], 15, "03-12 16:50", "03-15 09:05"),
        (["Mon-Fri 9-17"], [], 15, "03-12 16:45", "03-12 17:00"),
        (["Mon-Fri 9-17"], ["2027-03-15"], 15, "03-13 12:00", "03-16 09:15"),
        (["Sun closed"], [], 15, "03-13 23:55", "03-15 00:10"),
        ([], ["24 Dec to 2 Jan"], 15, "01-01 12:00", "01-03 00:15"),
        (["Fri 22-6"], ["13 Mar"], 15, "03-13 03:00", "03-13 03:15"),
        (["Sat 22-6"], [], 120, "03-28 01:00", "03-28 04:00"),
        (["Sat 22-6"], [], 480, "10-30 20:00", "10-31 05:00"),
        (["Sun 02:15-02:45", "Mon 9-17"], [], 45, "03-28 00:00", "03-29 09:15"),
    ],
)
def test_only_open_time_counts(hours, closed, minutes, opened, due):
    def paris(typed):
        moment = datetime.fromisoformat(f"2027-{typed}").replace(tzinfo=ZoneInfo("Europe/Paris"))
        return moment.astimezone(UTC)

    assert deadline(config(hours, closed, minutes), paris(opened)) == paris(due)


def test_a_client_that_never_opens_still_gets_a_deadline():
    never, now = config(closed=["1 Jan to 31 Dec"]), datetime(2027, 3, 1, tzinfo=UTC)
    assert (deadline(never, now), next_opening(never, now)) == (now + HORIZON, None)


@settings(max_examples=100)
@given(
    st.lists(st.tuples(*map(st.integers, (0, 0, 3), (6, 23, 24))), min_size=2, max_size=6),
    st.sampled_from(
        [
            ("Europe/Paris", "2027-03-28"),
            ("Europe/Paris", "2027-10-31"),
            ("America/New_York", "2027-11-07"),
            ("America/Santiago", "2027-09-05"),
            ("Asia/Kathmandu", "2027-01-01"),
        ]
    ),
    st.integers(-200, 100),
    st.integers(1, 60),
)
def test_the_deadline_is_where_watching_the_wall_clock_ends(shifts, change, offset, quarters):
    (zone, day), quarter = change, timedelta(minutes=15)
    lines = [f"{DAYS[on]} {at:02}:00-{(at + long) % 24:02}:00" for on, at, long in shifts]
    open_hours = {(on * 24 + at + step) % 168 for on, at, long in shifts for step in range(long)}
    opened = moment = datetime.fromisoformat(day).replace(tzinfo=UTC) + offset * quarter
    counted = []
    while len(counted) < quarters:
        local = moment.astimezone(ZoneInfo(zone))
        if local.weekday() * 24 + local.hour in open_hours:
            counted.append(moment)
        moment += quarter

    chosen = config(lines, minutes=15 * quarters, zone=zone)
    assert deadline(chosen, opened) == moment
    assert (next_opening(chosen, opened) or opened) == counted[0]
