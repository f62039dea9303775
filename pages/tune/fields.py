"""An input for any setting, chosen from its type in the schema."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from core.config.paths import Path
from core.config.schema import Translated, timezones
from core.languages import languages
from core.sources.records import LABELS

Read = Callable[[], Any]
"""Gives the submitted value. Callbacks run before the page, so they cannot use what was drawn."""


def _translated(label: str, key: str, value: Any, codes: Sequence[str]) -> Read:
    """One text serves every language until a second one is filled in."""
    texts = value if isinstance(value, dict) else {codes[0]: value}
    for code in codes:
        st.text_area(
            f"{label}, {languages()[code].name}",
            texts.get(code, ""),
            key=f"{key}-{code}",
            height="content" if len(texts.get(code, "")) > 80 else 68,
            label_visibility="visible" if len(codes) > 1 else "collapsed",
        )

    def read() -> Any:
        typed = texts | {code: st.session_state[f"{key}-{code}"].strip() for code in codes}
        filled = {code: text for code, text in typed.items() if text}
        if filled == {code: text for code, text in texts.items() if text}:
            return value
        return filled if filled.keys() - {codes[0]} else filled.get(codes[0], "")

    return read


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def draw_choice(field: FieldInfo, key: str, value: Sequence[str], names: Sequence[str]) -> Read:
    options = list(dict.fromkeys([*names, *value]))
    st.multiselect(
        field.title or "",
        options,
        value,
        key=key,
        placeholder="Choose",
        label_visibility="collapsed",
    )
    return lambda: st.session_state[key]


def draw_input(path: Path, field: FieldInfo, key: str, value: Any, codes: Sequence[str]) -> Read:
    label, kind = field.title or "", field.annotation
    common: dict[str, Any] = {"key": key, "label_visibility": "collapsed"}
    if kind == Translated:
        return _translated(label, key, value, codes)
    if path == ("timezone",):
        st.selectbox(label, timezones(), timezones().index(value), **common)
    elif path == ("languages",):
        names = {code: language.name for code, language in languages().items()}
        st.multiselect(label, list(names), value, format_func=names.__getitem__, **common)
    elif path[-1] == "sources":
        named = LABELS.__getitem__
        st.pills(
            label,
            list(LABELS),
            selection_mode="multi",
            default=value,
            format_func=named,
            wrap=True,
            **common,
        )
    elif get_origin(kind) is Literal:
        st.selectbox(label, get_args(kind), get_args(kind).index(value), **common)
    elif get_origin(kind) is list and get_origin(item := get_args(kind)[0]) is Literal:
        return draw_choice(field, key, value, get_args(item))
    elif get_origin(kind) is list:
        shown = "\n".join(value)
        st.text_area(
            label, shown, height=150 if value else 68, placeholder="One per line", **common
        )
        return lambda: value if st.session_state[key] == shown else lines(st.session_state[key])
    elif kind is bool:
        st.toggle(label, value, **common)
    elif kind is int:
        st.number_input(label, value=value, step=1, **common)
    elif kind is float:
        is_share = any(getattr(bound, "le", None) == 1 for bound in field.metadata)
        st.number_input(
            label, value=float(value), step=0.05 if is_share else 1.0, format="%g", **common
        )
    elif path[-1] == "model":
        st.text_input(label, value, **common)
    else:
        st.text_area(label, value, height="content", **common)
    return lambda: st.session_state[key]
