"""Going from view to view. The place is in the URL."""

import streamlit as st

from pages.parts import session


def go(experiment: str | None = None, view: str | None = None) -> None:
    session.keep_in_url("experiment", experiment)
    session.keep_in_url("view", view)


def back() -> None:
    st.button("All experiments", type="tertiary", icon=":material/arrow_back:", on_click=go)
    st.space("stretch")
