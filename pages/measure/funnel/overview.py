"""The funnel's stages, and its course over time."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analytics.figures import Figures, Subset, count
from core.analytics.funnel import Funnel, as_csv
from core.statistics.proportions import rate
from pages.measure.funnel import address, cells, charts
from pages.measure.funnel.charts import GREY, TEAL
from pages.parts import draw

_MOST_ROWS = 100
_SHOP: dict[Subset, tuple[str, str, Subset]] = {
    "informed": ("Asked for information", "About products, prices, hours or the place.", "all"),
    "led_on": ("Went on to a transaction", "Then began an order or a booking.", "informed"),
    "led_to_sale": ("Completed it", "Then confirmed that order or booking.", "led_on"),
    "transacted": ("All orders and bookings", "With or without asking first.", "all"),
}


def _stages(total: Figures) -> None:
    """Visitors and conversations are different units, so they get different colours."""
    steps = [
        ("Visitors", total.visitors, GREY),
        ("Visitors who wrote", total.visitors_who_wrote, GREY),
        ("Conversations", total.conversations, TEAL),
        ("Engaged", total.engaged_conversations, TEAL),
        ("Converted", total.converted_conversations, TEAL),
    ]
    charts.stages(steps[0 if total.views_reported else 1 :], "The funnel's stages")


def _shop(funnel: Funnel) -> None:
    st.subheader("Information → transaction", anchor=False)
    drawn = []
    for subset, (name, definition, among) in _SHOP.items():
        part, whole = (count(funnel.facts.talks, one) for one in (subset, among))
        share = cells.number("conversion", rate(part, whole))
        figure = cells.link(f"{part:,}", address.drill(show=subset))
        drawn.append(cells.card(name, definition, figure, f"{share} of {whole:,} conversations"))
    cells.cards(drawn)


def show(funnel: Funnel, bar: DeltaGenerator) -> None:
    with bar:
        measure = cells.choose_measure()
        funnel = replace(funnel, by=cells.choose_grain(funnel))
        cells.download(funnel, f"by-{funnel.by}", lambda: as_csv(funnel.periods))
    cells.headline(funnel)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _stages(funnel.total)
    with right:
        charts.trend(funnel, {cells.NAMES[measure]: funnel.periods}, measure)
    if funnel.total.informed_conversations or funnel.total.transacted_conversations:
        _shop(funnel)
    cells.table(
        [funnel.by.capitalize(), *cells.COLUMNS],
        (
            [one.period, *cells.row(one, since=one.first_day, until=one.last_day, period=None)]
            for one in funnel.periods[: -_MOST_ROWS - 1 : -1]
        ),
    )
    draw.muted(
        f"These are the latest {_MOST_ROWS} rows; the CSV has all. "
        * (len(funnel.periods) > _MOST_ROWS)
        + f"A conversation counts once, on the day it began in {funnel.timezone}. A visitor counts "
        "once per row, so the rows may add up to more than the total. ◆ marks a config publish."
    )
