"""Play the specialists' suites, and edit them."""

import streamlit as st

from core import ids
from core.agents import prompts
from core.suites.storing import list_suites, save_suite
from core.text import counted
from graphs.desk import get_desk
from graphs.routing import rehearsal
from graphs.routing.rehearsal import Graded
from pages.parts import actions, draw, session
from pages.tune.settings_form import Target

_EXAMPLE = """- name: The price
  turns:
    - say: How much is it?
      action: answer
      says: $8"""


def _play(slug: str) -> list[Graded]:
    graded, progress = [], st.empty()
    for one in rehearsal.evaluate(get_desk(), session.actor(), slug, None):
        graded.append(one)
        progress.caption(f"Played {counted(len(graded), 'conversation')}…")
    progress.empty()
    return graded


def _results(graded: list[Graded]) -> None:
    if regressed := sum(one.grade == "regressed" for one in graded):
        draw.notice(f"{regressed} of {counted(len(graded), 'conversation')} regressed.", "bad")
    else:
        draw.notice(f"No regression in {counted(len(graded), 'conversation')}.", "good")
    for one in graded:
        if one.fault or one.grade == "fixed":
            with st.container(border=True, gap="xsmall"):
                tone: draw.Tone = "bad" if one.grade == "regressed" else "warn"
                draw.tags((one.specialist, "plain"), (one.grade.replace("_", " "), tone))
                fault = one.fault or "It passes now. Remove its known_failure."
                draw.facts({"Conversation": one.name, "Fault": fault, "Reply": one.reply})
    if rows := rehearsal.tally(graded):
        draw.table(
            [key.replace("_", " ").capitalize() for key in rows[0]],
            [list(r.values()) for r in rows],
        )


def _save(slug: str, name: str, key: str, before: str) -> None:
    services, actor = session.services(), session.actor()
    with actions.leaving_notice("suite", "Not saved."):
        size = save_suite(services, actor, slug, name, st.session_state[key], based_on=before)
        actions.leave_notice("suite", f"Saved {counted(size, 'conversation')}.", "good")


def show(target: Target) -> None:
    slug = target.slug
    assert slug
    stored = list_suites(session.services(), session.actor(), slug)
    with st.container(horizontal=True, vertical_alignment="center"):
        playing = st.button("Play all suites", type="primary", disabled=not stored)
        draw.muted(
            "Without the chat model; “signalbox eval” uses it. Nothing reaches the inbox."
            if stored
            else "This client has no test conversations yet. Write one below, and save it."
        )
    with st.container():
        if playing:
            _results(_play(slug))

    names = list(dict.fromkeys([*stored, *prompts.team(target.resolved.config)]))
    name = st.selectbox("Suite of", names, width=320)
    before = stored.get(name, "")
    key = f"suite-{slug}-{name}-{ids.digest(before)[:12]}"
    with st.form("suite", border=False, enter_to_submit=False), st.container(key="yaml"):
        st.text_area("Conversations, in YAML", before, key=key, height=300, placeholder=_EXAMPLE)
        st.form_submit_button("Save suite", on_click=_save, args=(slug, name, key, before))
        actions.show_notice("suite")
    draw.muted(
        "A turn has say, and any of action, specialist, intent, language, cites, says, never_says "
        "and lead. To add a real conversation, open it on the Conversations page."
    )
