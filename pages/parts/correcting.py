"""Saying that a turn went wrong, wherever one is shown."""

import streamlit as st

from core.accounts.access import Right
from core.config.schema import OUT_OF_SCOPE
from core.conversations.records import Turn
from core.intents import labelling
from pages.parts import actions, draw, session


def intent_option(name: str) -> str:
    return "oos (out of scope)" if name == OUT_OF_SCOPE else name


def correct_intent(turn: Turn) -> None:
    services, actor = session.services(), session.actor()
    if not (actor.may(Right.REVIEW) or actor.may(Right.TUNE)):
        return
    form = st.popover(
        "Correct the intent", key=f"correct-{turn.turn_id}", on_change="rerun", type="tertiary"
    )
    if not form.open:
        return
    with form, st.form(f"correction-{turn.turn_id}", border=False):
        draw.text(f"“{labelling.text_to_label(services, actor, turn.turn_id)[:160]}”", clip=True)
        names = labelling.list_intents(services, actor, turn.client)
        intent = st.selectbox("Right intent", names, None, format_func=intent_option, width=300)
        if st.form_submit_button("Save correction", type="primary") and intent:
            with actions.reporting():
                labelling.label_turns(services, actor, [turn.turn_id], intent)
                st.toast("Saved. It holds for the next such message.", icon=":material/check:")


def thumbs(turn: Turn) -> None:
    shown = None if turn.helpful is None else int(turn.helpful)
    given = st.feedback("thumbs", key=f"thumbs-{turn.turn_id}", default=shown)
    if given is not None and given != shown:
        with actions.reporting():
            services, actor = session.services(), session.actor()
            labelling.rate_turn(services, actor, turn.turn_id, helpful=bool(given))
