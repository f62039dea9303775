"""Writing opening questions, beside how often each is clicked."""

import streamlit as st

from core.config.opening_questions import FACTS, QUESTION_CHARS, Opener
from core.languages import languages
from core.widget.clicks import DAYS
from core.widget.openers import OpenerFigures, report_openers
from core.widget.sites import WidgetSite
from pages.parts import actions, draw, session
from pages.tune.settings_form import Target, draw_form

_OTHERS = 20


def _save(target: Target, place: int, line: str | None) -> None:
    lines = list(target.resolved.config.widget.openers)
    lines[place : place + 1] = [line] if line else []
    with actions.changing("Saved."):
        target.save({("widget", "openers"): lines})


@st.dialog("Opening question")
def _edit(target: Target, place: int, opener: Opener) -> None:
    codes = list(dict.fromkeys(["", *target.resolved.config.languages, opener.language]))
    with st.form("opener", border=False):
        question = st.text_input(
            "Question",
            opener.question,
            QUESTION_CHARS,
            placeholder="As a visitor would ask it",
        )
        pages = st.text_input(
            "On these pages", opener.rules["page"], placeholder="All. Or: /pricing, /docs/*"
        )
        visitor = st.text_input(
            "For these visitors",
            opener.rules["visitor"],
            placeholder="All. Or: industry=retail, size>50, returning",
            help=f"Every rule must hold. A rule names one of: {', '.join(FACTS)}.",
        )
        language = st.selectbox(
            "In this language",
            codes,
            codes.index(opener.language),
            format_func=lambda code: languages()[code].name if code else "Any",
        )
        if st.form_submit_button("Save question", type="primary"):
            try:
                _save(target, place, str(Opener.of(question, pages, visitor, language)))
            except ValueError as error:
                draw.notice(f"{error}.", "bad")


def _rate(one: OpenerFigures) -> str:
    if one.rate is None:
        return "Not shown yet"
    return (
        f"{one.rate.rate:.1%} clicked ({one.rate.low:.1%} to {one.rate.high:.1%}): "
        f"{one.clicks.clicked:,} of {one.clicks.shown:,} visitors"
    )


def _row(target: Target, place: int, one: OpenerFigures) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"row-opener-{place}"):
        with st.container(gap=None):
            draw.text(one.opener.question)
            rules: list[draw.Tag] = [(rule, "plain") for rule in one.opener.rules.values() if rule]
            if not one.answered:
                rules.append(("Hidden: the assistant has no answer", "bad"))
            if rules:
                draw.tags(*rules)
            draw.muted(_rate(one))
        if not one.written:
            if st.button("Add", key=f"keep-{place}", type="tertiary"):
                _edit(target, len(target.resolved.config.widget.openers), one.opener)
            return
        if st.button("Edit", key=f"edit-{place}", type="tertiary"):
            _edit(target, place, one.opener)
        if st.button("Remove", key=f"remove-{place}-{one.opener}", type="tertiary"):
            _save(target, place, None)


def section(site: WidgetSite, target: Target) -> None:
    found = report_openers(session.services(), session.actor(), site.client, site.slug)
    written = sum(one.written for one in found)
    with st.container(horizontal=True, vertical_alignment="center"):
        draw.muted(
            "Those aimed at the page or visitor come first. Among equals, the most clicked are "
            f"shown most. Rates cover {DAYS} days, with 95 % intervals."
            + " They are simulated."
            * site.simulated
        )
        if st.button("Add a question", type="primary"):
            _edit(target, written, Opener(""))
    if not written:
        filled = target.resolved.config.widget.openers_from_knowledge
        instead = "questions from the knowledge base" if filled else "its greeting alone"
        draw.notice(f"You have written none, so the chat opens with {instead}.", "plain")
    with st.container(gap="xsmall"):
        for place, one in enumerate(found[: written + _OTHERS]):
            if place == written:
                st.markdown("**Also shown**", help="From the knowledge base, or since removed.")
            _row(target, place, one)
    draw_form(target, [("widget", "openers_shown"), ("widget", "openers_from_knowledge")])
