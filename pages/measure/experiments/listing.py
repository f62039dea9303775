"""A client's experiments, each with its verdict."""

import streamlit as st

from core.accounts.access import Right
from core.experiments.metrics import METRICS
from core.experiments.records import Experiment
from core.experiments.results import list_experiments, read_results
from core.text import counted
from pages.measure.experiments import standing
from pages.measure.experiments.moving import go
from pages.parts import draw, session

_AT_ONCE = 6


def _card(slug: str, experiment: Experiment) -> None:
    design = experiment.design
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<h2 class="sb-title" dir="auto">{draw.safe(design.name)}</h2>', width="content")
        standing.tags(experiment)
        st.button("Open", f"open-{experiment.key}", on_click=go, args=(experiment.key,))
    about = [" against ".join(one.name for one in design.variants), METRICS[design.metric].heading]
    if experiment.started_at:
        found = read_results(
            session.services(), session.actor(), slug, experiment.key, history=False
        )
        standing.verdict(found)
        days = (
            draw.local(at, "%d %b %Y") for at in (experiment.started_at, experiment.ended_at) if at
        )
        about += [counted(found.visitors, "visitor"), f"from {' to '.join(days)}"]
    draw.muted(" · ".join(about))


def show(slug: str) -> None:
    found = list_experiments(session.services(), session.actor(), slug)
    if not found:
        who = "Choose New experiment" if session.actor().may(Right.TUNE) else "Ask a manager"
        draw.empty("No experiments yet", f"{who} to try a setting on a share of the visitors.")
    slot = f"experiments-shown-{slug}"
    shown = st.session_state.get(slot, _AT_ONCE)
    for experiment in found[:shown]:
        with st.container(border=True, gap="xsmall", key=f"experiment-{experiment.key}"):
            _card(slug, experiment)
    if found[shown:]:
        more = {slot: shown + _AT_ONCE}
        label = f"Show more ({len(found) - shown} left)"
        st.button(label, on_click=st.session_state.update, args=(more,))
