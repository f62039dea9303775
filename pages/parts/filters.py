"""Filters whose choice is in the URL."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

from pages.parts import pickers, session

T = TypeVar("T")


def choose(
    label: str, name: str, options: Mapping[T, str], width: int = 160, default: str = ""
) -> T:
    """The default is the first, unless named. A change leads back to a list's first page."""
    values = {str(value): value for value in options}
    usual = default or next(iter(values))
    current = wanted if (wanted := st.query_params.get(name, usual)) in values else usual
    labels = {key: options[value] for key, value in values.items()}
    if (choice := pickers.select(label, labels, current, width=width)) != current:
        session.keep_in_url(name, None if choice == usual else choice)
        session.keep_in_url("before", None)
        st.rerun()
    return values[current]
