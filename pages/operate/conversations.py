"""A client's latest conversations, and who left their details."""

import streamlit as st

from core.accounts.access import Right
from core.conversations import history
from core.conversations.history import Summary
from core.suites.storing import add_conversation
from pages.parts import actions, chat, correcting, draw, pickers, session

_SHOWN = 200


def _row(one: Summary) -> dict[str, str]:
    kind = chat.channel_tag(one.channel)
    state = ["Waiting" if one.waiting else "", "Converted" if one.converted else ""]
    return {
        "Started": draw.local(one.started_at),
        "First message": one.opening[:200],
        "State": ", ".join(filter(None, [*state, kind[0] if kind else ""])),
        **{
            field.capitalize(): one.profile[field].value if field in one.profile else ""
            for field in ("email", "company")
        },
    }


def _routes(slug: str, ref: str) -> None:
    found = history.turns_by_message(session.services(), session.actor(), slug, ref)
    turns = {number: turn for number, turn in sorted(found.items()) if turn.layer}
    if turns:
        number = st.selectbox(
            "How a message was routed",
            list(turns),
            format_func=lambda one: turns[one].text[:80],
            key=f"routed-{slug}-{ref}",
        )
        draw.facts(chat.explanation(turns[number]))
        correcting.correct_intent(turns[number])


def _keep_as_test(slug: str, ref: str) -> None:
    about = (
        "Evaluations then expect it to be routed as it was. Edit that under Agents → Evaluation."
    )
    if st.button("Add to a suite", icon=":material/playlist_add_check:", help=about):
        with actions.reporting():
            joined = add_conversation(session.services(), session.actor(), slug, ref)
            draw.notice(f"Added to the suite of {joined}.", "good")


def page() -> None:
    services, actor = session.services(), session.actor()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Conversations")
        converted_only = st.toggle("Only converted")
        client = pickers.client()

    # Held while a row is being picked: a new conversation would shift the rows under the click.
    view = f"conversations-{client.slug}-{converted_only}"
    if view not in st.session_state:
        st.session_state["conversations"] = history.recent_conversations(
            services, actor, client.slug, converted_only=converted_only, limit=_SHOWN
        )
    found: list[Summary] = st.session_state["conversations"]
    if not found:
        draw.empty(
            "No conversions yet" if converted_only else "No conversations yet",
            "Try this client in the Playground, or send it a message through the API.",
        )
        return

    picked = st.dataframe(
        [_row(one) for one in found],
        key=view,
        hide_index=True,
        height=min(280, 35 * len(found) + 38),
        on_select="rerun",
        selection_mode="single-row-required",
    )
    if len(found) == _SHOWN:
        draw.muted(f"The latest {_SHOWN} are listed.")
    chosen = found[next(iter(picked.selection.rows), 0)]
    transcript = history.read_transcript(services, actor, client.slug, chosen.conversation_id)
    talk, about = st.columns([2, 1], gap="medium")
    with talk.container(border=True):
        chat.messages(transcript.messages)
    with about:
        draw.tags((transcript.status.capitalize(), "plain"), chat.channel_tag(transcript.channel))
        chat.visitor(transcript)
        if transcript.review_id:
            session.link("Inbox", "Answer it in the inbox", review=transcript.review_id)
        _routes(client.slug, chosen.conversation_id)
        if actor.may(Right.TUNE):
            _keep_as_test(client.slug, chosen.conversation_id)
    if moves := transcript.routing_history:
        with talk.expander("Routing history"):
            draw.table(["From", "To", "Why"], [(one.source, one.to, one.why) for one in moves])
