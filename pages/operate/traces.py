"""Where a turn's time went, node by node."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.conversations import history
from core.conversations.records import Turn
from core.errors import NotFoundError
from core.research.runs import get_run
from core.tracing.spans import Span, read_trace
from graphs.routing.graph import ANALYSIS
from pages.parts import chat, correcting, draw, pickers, session, waterfall

_LISTED = 100


def _mark_parallel_step(figure: go.Figure, placed: Sequence[tuple[Span, float]]) -> None:
    """A pale track under each analysis node spans the step that the five of them share.

    Nodes that take under a millisecond are over before the next one's thread has started, and
    their bars alone would look like a sequence.
    """
    step = [(span, offset) for span, offset in placed if span.name in ANALYSIS]
    if not step:
        return
    start = min(offset for _, offset in step)
    end = max(offset + span.duration_ms for span, offset in step)
    figure.add_bar(
        orientation="h",
        y=[span.name for span, _ in step],
        x=[end - start] * len(step),
        base=start,
        marker_color="rgba(13, 148, 136, 0.22)",
        hovertemplate="One parallel step: the router waits for all five<extra></extra>",
    )


def _in_words(value: Any) -> str:
    match value:
        case {"intent": name, "confidence": confidence}:
            return f"{name} {confidence:.0%}"
        case {"id": name, "score": score} | {"signal": name, "similarity": score}:
            return f"{name} ({score:.2f})"
        case {"intent": name, "similarity": score}:
            return f"{name} ({score:.2f})"
        case dict():
            return ", ".join(f"{_in_words(inner)} {key}" for key, inner in value.items()) or "none"
        case list():
            return ", ".join(map(_in_words, value)) or "none"
        case bool():
            return "yes" if value else "no"
    return str(value)


def _result(span: Span) -> str:
    lines = [f"Failed: {span.error}"] if span.error else []
    for key, value in span.output.items():
        if value is not None and (key, value) not in (
            ("has_faq", True),
            ("refuses", False),
            ("opens_with_yes", False),
        ):
            lines.append(f"{chat.spelled([key]).capitalize()}: {_in_words(value)}")
    return "\n".join(lines)


def _label(turn: Turn) -> str:
    kind = chat.channel_tag(turn.channel)
    client = f"{turn.client} ({kind[0].lower()})" if kind else turn.client
    return f"{draw.local(turn.created_at, '%d %b %H:%M:%S')} · {client} · {turn.text[:90]}"


def _trace(turn: Turn) -> None:
    spans = read_trace(session.services(), session.actor(), turn.trace_id)
    talk, why = st.columns(2, gap="medium")
    with talk.container(height=190):
        said = chat.bubble("visitor", turn.text, "Visitor")
        st.html(said + chat.bubble("assistant", turn.reply or "", "Reply"))
    with why:
        working = sum(span.duration_ms for span in spans if span.kind == "run")
        waited = sum(span.duration_ms for span in spans if span.kind == "wait") / 1000
        draw.tags(
            chat.action_tag(turn),
            chat.channel_tag(turn.channel),
            (f"Working {working:.0f} ms", "plain"),
            (f"Waited {draw.span_of(waited)} for a person", "plain") if waited else None,
            ("Still waiting", "warn") if turn.status == "waiting" else None,
        )
        chat.route(turn)
        with st.container(horizontal=True, vertical_alignment="center"):
            correcting.correct_intent(turn)
            if turn.review_id:
                session.link("Inbox", "Open the review", review=turn.review_id)

    # The five analysis nodes stay together, with the embedding that they share above them.
    placed = sorted(
        waterfall.working_offsets(spans),
        key=lambda one: (one[0].name != "turn", one[0].kind != "embedding"),
    )
    figure = waterfall.figure([(span.name, span, offset) for span, offset in placed])
    _mark_parallel_step(figure, placed)
    waterfall.show(figure)
    draw.muted("The five nodes on pale tracks run in parallel. The router waits for all of them.")
    draw.table(
        ["Step", "Starts", "Takes", "Result"],
        [(s.name, f"{at:.1f} ms", f"{s.duration_ms:.1f} ms", _result(s)) for s, at in placed],
    )


def page() -> None:
    services, actor = session.services(), session.actor()

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Traces")
        slug = pickers.client_or_all()
    turns = {turn.trace_id: turn for turn in history.recent_turns(services, actor, slug, _LISTED)}
    if wanted := st.query_params.get("trace"):
        with suppress(NotFoundError):
            run = get_run(services, actor, wanted)
            st.switch_page(st.session_state["pages"]["Research"], query_params={"run": run.id})
        linked = history.get_turn(services, actor, wanted)
        if slug in {None, linked.client}:
            turns.setdefault(wanted, linked)
    if not turns:
        draw.empty("No turns yet", "Send a message in the Playground, and its trace appears here.")
        return

    current = wanted if wanted and wanted in turns else next(iter(turns))
    labels = {trace_id: _label(turn) for trace_id, turn in turns.items()}
    choice = pickers.select(f"Turn (the latest {_LISTED}; type to search them)", labels, current)
    session.keep_in_url("trace", choice)
    if choice != current:
        st.rerun()
    _trace(turns[current])
