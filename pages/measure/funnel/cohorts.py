"""Weekly cohorts, as a shaded table."""

from streamlit.delta_generator import DeltaGenerator

from core.analytics.cohorts import Cohort, as_csv, read_cohorts
from core.analytics.funnel import Funnel
from pages.measure.funnel import address, cells, charts
from pages.parts import draw

_SHOWN = {"returned": "Came back", "converted": "Converted so far"}


def _counts(cohort: Cohort, shown: str) -> dict[int, int]:
    """Everybody wrote in week 0, so nobody is said to come back then."""
    if shown == "converted":
        return dict(enumerate(cohort.converted))
    return dict(enumerate(cohort.returned[1:], 1))


def show(funnel: Funnel, bar: DeltaGenerator) -> None:
    if not (cohorts := read_cohorts(funnel.selection)):
        draw.empty("No new visitors in this period", "A cohort begins with a first conversation.")
        return
    with bar:
        shown = address.choose("Share", "share", _SHOWN, "returned", 175)
        cells.download(funnel, "cohorts", lambda: as_csv(cohorts))
    counts = [(one, _counts(one, shown)) for one in cohorts]
    weeks = sorted({week for _, theirs in counts for week in theirs})
    most = max((n / one.visitors for one, theirs in counts for n in theirs.values()), default=0)

    def cell(cohort: Cohort, week: int, count: int) -> str:
        subset, share = "converted" if shown == "converted" else None, count / cohort.visitors
        href = address.drill(cohort=cohort.week, week=week, show=subset)
        shade = charts.tint(charts.TEAL, 0.45 * share / (most or 1))
        figure = cells.link(f"{share:.1%}", href, f"{count:,} of {cohort.visitors:,} visitors")
        return f'<span class="sb-heat" style="background:{shade}">{figure}</span>'

    cells.table(
        ["Week of", "Visitors", *(f"Week {week}" for week in weeks)],
        (
            [
                f"{one.week:%d %b %Y}",
                cells.link(f"{one.visitors:,}", address.drill(cohort=one.week)),
                *(cell(one, week, theirs[week]) if week in theirs else "" for week in weeks),
            ]
            for one, theirs in counts
        ),
    )
    draw.muted(
        "Visitors by the week of their first conversation, to which the period and the filters "
        "apply. The current week is not over, so its cell may still grow."
    )
