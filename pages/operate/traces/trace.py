"""One trace: what was said and why, then the waterfall and the graph."""

from collections.abc import Mapping

import streamlit as st

from core import clock
from core.conversations.records import Turn
from core.research.runs import Run
from core.text import counted
from core.tracing import exports
from core.tracing.anatomy import lay_out, stretches, time_split
from core.tracing.story import Story, read_story
from core.tracing.tallies import spend_of
from core.usage.metering import money
from pages.operate.research_run import STATUS_TAGS
from pages.operate.traces import graph
from pages.parts import chat, correcting, draw, session, waterfall
from pages.parts.draw import Tag

_THUMBS: dict[bool | None, Tag] = {True: ("Thumb up", "good"), False: ("Thumb down", "bad")}


def _spend(story: Story) -> list[Tag]:
    spend = spend_of(story.spans)
    if not spend.calls:
        return [("No tokens", "plain")]
    cost = f"Cost {'at least ' * bool(spend.unpriced_calls)}{money(spend.cost)}"
    priced = spend.unpriced_calls < spend.calls
    return [(counted(spend.tokens, "token"), "plain"), (cost if priced else "No price", "plain")]


def _is_paused(subject: Turn | Run) -> bool:
    """Of the turns that wait for a review, only the one that opened it has a run to resume."""
    return subject.status == "waiting" and (isinstance(subject, Run) or subject.cause is not None)


def _turn(turn: Turn, story: Story) -> None:
    talk, why = st.columns(2, gap="medium")
    with talk:
        caption = f"Visitor · {turn.client} · {draw.local(turn.created_at, '%d %b %H:%M:%S')}"
        said = chat.bubble("visitor", turn.text, caption)
        said += chat.bubble("assistant", turn.reply, "Reply") if turn.reply else ""
        st.html(
            f'<div class="sb-exchange" role="group" aria-label="Said" tabindex="0">{said}</div>'
        )
    with why.container(gap="xsmall"):
        draw.tags(
            chat.action_tag(turn),
            chat.channel_tag(turn.channel),
            ("Still waiting" if _is_paused(turn) else "Review open", "warn")
            if turn.status == "waiting"
            else None,
            _THUMBS.get(turn.helpful),
            *((f"{key}: {name}", "info") for key, name in turn.variants.items()),
            *_spend(story),
        )
        chat.route(turn)


def _run(run: Run, story: Story) -> None:
    with st.container(gap="xsmall"):
        draw.text(run.question)
        draw.tags(
            ("Research", "plain"),
            STATUS_TAGS[run.status],
            (f"Confidence {run.confidence:.2f}", "plain") if run.confidence is not None else None,
            (run.client, "plain"),
            (f"Started by {run.started_by}, {draw.local(run.created_at)}", "plain"),
            *_spend(story),
        )
    if run.error:
        draw.notice(run.error, "bad")


def _links(story: Story, filters: Mapping[str, str]) -> None:
    subject = story.subject
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Traces")
        session.link("Traces", "All traces", **filters)
        if isinstance(subject, Turn):
            place = {"client": subject.client, "conversation": subject.conversation_id}
            session.link("Conversations", "Open the conversation", **place)
        else:
            session.link("Research", "Open the run", run=subject.id)
        if subject.review_id:
            session.link("Inbox", "Open the review", review=subject.review_id)
        if story.langfuse:
            st.link_button("Open in Langfuse", story.langfuse, type="tertiary")
        if isinstance(subject, Turn):
            correcting.correct_intent(subject)


def show(trace_id: str, filters: Mapping[str, str]) -> None:
    services, actor = session.services(), session.actor()
    story = read_story(services, actor, trace_id)
    subject, spans = story.subject, story.spans
    _links(story, filters)
    if isinstance(subject, Turn):
        _turn(subject, story)
    else:
        _run(subject, story)
    if story.langfuse and (lost := exports.read_losses(services, actor, story.trace_id)):
        draw.notice(f"Langfuse lacks some or all of this trace. {lost.reason}", "warn")
    if not spans:
        draw.empty("There are no spans", "They appear once work on it has begun.")
        return

    times = time_split(spans)
    if waiting := _is_paused(subject):
        last = stretches(spans)[-1].root
        paused_ms = last.start_us / 1000 + last.duration_ms
        times.waiting_ms += max(clock.now().timestamp() * 1000 - paused_ms, 0)
    with st.container(gap="xsmall"):
        waterfall.split(times, still_waiting=waiting)
        waterfall.show(spans)
    kind = "turn" if isinstance(subject, Turn) else "research"
    graph.show(kind, lay_out(spans), waiting=waiting)
