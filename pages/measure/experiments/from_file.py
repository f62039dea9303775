"""An experiment that ran elsewhere, judged from its table."""

import streamlit as st

from core.experiments import files, sentences
from core.experiments.cell_values import DecimalMark
from pages.measure.experiments import figures, standing
from pages.parts import actions, draw, uploaded

_MARKS: dict[DecimalMark | None, str] = {None: "From the file", ".": "Point", ",": "Comma"}


def _ask() -> files.Question:
    with st.container(horizontal=True):
        unit = st.text_input("Unit column", "visitor")
        variant = st.text_input("Variant column", "variant")
        metric = st.text_input("Metric column", "converted")
        control = st.text_input("The control's name", "Control")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        per = st.text_input("Divide by column", placeholder="Optional")
        split = st.text_input("Planned split, if uneven", placeholder="As in Control=90,B=10")
        decimal = st.selectbox("Decimal mark", list(_MARKS), format_func=_MARKS.__getitem__)
        lower, zero = st.checkbox("Lower is better"), st.checkbox("Empty is zero")
    return files.Question(unit, variant, metric, control, split, lower, zero, decimal, per)


def show() -> None:
    st.title("Analyze a file")
    with st.form("analyze", border=False):
        chosen = st.file_uploader(
            "CSV or Excel, with one or more rows for each unit, such as a visitor. It is not kept."
        )
        question = _ask()
        asked = st.form_submit_button("Analyze", type="primary")
    if not asked:
        return
    if not chosen:
        draw.notice("Choose a file first.", "bad")
        return
    with actions.reporting(), uploaded.saved(chosen) as path:
        found = files.analyze_file(path, question)
        draw.notice(found.summary, standing.tone(found))
        for note in found.notes:
            draw.notice(note, "warn")
        if not found.mismatch:
            draw.muted(sentences.ratio_check(found))
        metric = files.metric_of(question, found.is_rate)
        figures.show({"": [(metric.label, metric, found)]})
        draw.muted(figures.READING)
