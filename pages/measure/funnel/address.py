"""The page's whole state is its address: the choices that write it, and links that change it."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st
from pydantic import BaseModel, ValidationError

from core import clock
from core.analytics.drilling import Drill
from core.analytics.funnel import Funnel
from core.analytics.selection import FIRST_DAY, LAST_DAY, Dimension, Filters
from core.errors import InvalidError
from pages.parts import pickers, session

Model = TypeVar("Model", bound=BaseModel)
Key = TypeVar("Key", bound=str)

DIMENSIONS: dict[Dimension, str] = {
    "intent": "First intent",
    "site": "Site",
    "channel": "Channel",
    "language": "Language",
    "version": "Config version",
    "client": "Client",
}
_PERIODS = {"7 days": 7, "30 days": 30, "90 days": 90, "12 months": 365, "All time": None}
_USUAL, _CUSTOM = "30 days", "Custom"
_OF_ONE_VIEW = (*Drill.model_fields, "start")


def read(model: type[Model]) -> Model:
    given = {name: text for name in model.model_fields if (text := st.query_params.get(name))}
    try:
        return model.model_validate(given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise InvalidError(
            f"The address has {name}={given[name][:40]}. {error.errors()[0]['msg']}."
        ) from None


def href(**changes: object) -> str:
    """None takes a parameter away."""
    query = st.query_params.to_dict() | changes
    return f"?{urlencode({name: value for name, value in query.items() if value is not None})}"


def drill(**narrowed: object) -> str:
    return href(**dict.fromkeys(_OF_ONE_VIEW) | {"view": "Conversations"} | narrowed)


def _go(**changes: str | None) -> None:
    for name, value in (changes | {"start": None}).items():
        session.keep_in_url(name, value)
    st.rerun()


def view(names: list[str]) -> str:
    wanted = st.query_params.get("view", "")
    current = wanted if wanted in names else names[0]
    choice = st.segmented_control(
        "View",
        names,
        default=current,
        required=True,
        label_visibility="collapsed",
        key=f"funnel-{current}",
    )
    if choice != current:
        _go(view=choice, **dict.fromkeys(Drill.model_fields))
    return current


def choose(label: str, name: str, options: Mapping[Key, str], usual: Key, width: int) -> Key:
    """A small choice beside a chart. Its options say what it is."""
    current = next((key for key in options if key == st.query_params.get(name)), usual)
    labels = {str(key): text for key, text in options.items()}
    choice = pickers.select(label, labels, current, width=width, label_visibility="collapsed")
    if choice != current:
        _go(**{name: choice})
    return current


def period(filters: Filters) -> int | None:
    """How many of the last days, unless the filters name the days."""
    wanted = st.query_params.get("period", _USUAL)
    named = filters.since or filters.until
    current = _CUSTOM if named else wanted if wanted in _PERIODS else _USUAL
    options = {name: name for name in (*_PERIODS, _CUSTOM)}
    choice = pickers.select("Period", options, current, width=120)
    today = clock.now().date()
    if choice == _CUSTOM != current:
        _go(period=None, since=str(today - timedelta(29)), until=str(today))
    elif choice != current:
        _go(period=choice, since=None, until=None)
    if not named:
        return _PERIODS[current]

    def clamped(day: date) -> date:
        return min(max(day, FIRST_DAY), LAST_DAY)

    first = clamped(filters.since or FIRST_DAY)
    shown = (first, max(first, clamped(filters.until or today)))
    days = st.date_input(
        "Days", shown, FIRST_DAY, LAST_DAY, f"days-{shown}", format="YYYY-MM-DD", width=230
    )
    if len(days) == 2 and days != shown:
        _go(since=str(days[0]), until=str(days[1]))
    return None


def narrow(funnel: Funnel) -> None:
    """A value in the address stays on offer, even if no conversation of the period has it."""
    names = [name for name in DIMENSIONS if name != "client"]
    for column, name in zip(st.columns(len(names), gap="xsmall"), names, strict=True):
        current, label = funnel.selection.filters.chosen.get(name, ""), DIMENSIONS[name]
        values = filter(None, [*funnel.values(name), current])
        options = {"": f"Any {label.lower()}"} | {one: f"{label}: {one}" for one in values}
        with column:
            choice = pickers.select(label, options, current, label_visibility="collapsed")
        if choice != current:
            _go(**{name: choice})
