"""The filters. Each is in the URL, under its name in the API."""

from collections.abc import Iterable, Mapping
from datetime import date

import streamlit as st
from pydantic import ValidationError

from core import limits
from core.conversations.search.filters import FIRST_DAY, LAST_DAY, Filters
from core.conversations.search.finding import known_values
from core.errors import InvalidError, describe_fields
from pages.operate.conversations import listing
from pages.parts import draw, pickers, session

_CHANNELS = {
    "api": "Visitors by API",
    "widget": "Widget",
    "whatsapp": "WhatsApp",
    "playground": "Playground",
    "demo": "Simulated",
}
_FOLDED = ("intent", "agent", "channel", "since", "until")


def _change(name: str, value: str | None) -> None:
    if (value or "") != st.query_params.get(name, ""):
        session.keep_in_url(name, value)
        listing.start_over()
        st.rerun()


def _choose(name: str, label: str, options: Mapping[str, str], **looks: object) -> None:
    current = st.query_params.get(name, "")
    _change(name, pickers.select(label, {"": f"Any {label.lower()}", **options}, current, **looks))


def _as_options(names: Iterable[str], current: str) -> dict[str, str]:
    return {name: name for name in [*names, current] if name}


def _day(name: str, label: str, current: date | None) -> None:
    shown = current and min(max(current, FIRST_DAY), LAST_DAY)
    day = st.date_input(label, shown, FIRST_DAY, LAST_DAY, f"{name}-{shown}", format="YYYY-MM-DD")
    _change(name, day.isoformat() if day else None)


def _type(name: str, label: str, placeholder: str, icon: str) -> str:
    return st.text_input(
        label,
        key=name,
        type="search",
        max_chars=limits.NAME_CHARS,
        placeholder=placeholder,
        icon=f":material/{icon}:",
        label_visibility="collapsed",
        bind="query-params",
    )


def _from_url(slug: str) -> Filters:
    given = {name: value for name in ("outcome", *_FOLDED) if (value := st.query_params.get(name))}
    try:
        return Filters.model_validate(given | {"client": slug, "timezone": draw.browser_zone()})
    except ValidationError as error:
        raise InvalidError(f"This link is wrong. {describe_fields(error.errors())}") from None


def ask(slug: str) -> Filters:
    services, actor, filters = session.services(), session.actor(), _from_url(slug)
    words, who, outcome, more = st.columns([3, 2.3, 1.7, 1.35], gap="xsmall")
    with words:
        text = _type("text", "Search the messages", 'Words, a "phrase", an order number', "search")
    with who:
        visitor = _type("visitor", "Visitor", "Name, email, company or id", "person")
    with outcome:
        labels = {str(name): label for name, (label, _) in listing.OUTCOMES.items()}
        _choose("outcome", "Outcome", labels, label_visibility="collapsed")
    used = sum(bool(getattr(filters, name)) for name in _FOLDED)
    with more.popover(f"Filters ({used})" if used else "Filters", key="more", width="stretch"):
        intents = known_values(services, actor, "intent", slug)
        _choose("intent", "Intent", _as_options(intents, filters.intent))
        agents = known_values(services, actor, "agent", slug)
        _choose("agent", "Agent or specialist", _as_options(agents, filters.agent))
        _choose("channel", "Traffic", _CHANNELS)
        with st.container(horizontal=True, width=320):
            _day("since", "Begun from", filters.since)
            _day("until", "Begun until", filters.until)

    typed = st.session_state.get("conversations-typed", (text, visitor))
    if typed != (text, visitor) and not st.session_state["arrived"]:
        listing.start_over()
    st.session_state["conversations-typed"] = (text, visitor)
    return filters.model_copy(update={"text": text, "visitor": visitor})
