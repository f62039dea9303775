"""Where a turn's time went, node by node."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.conversations import history
from core.conversations.records import Turn
from core.tracing.spans import Span, read_trace
from graphs.routing.graph import ANALYSIS
from pages.parts import chat, draw, pickers, session

_LISTED = 100
_COLOURS = {"run": "#94a3b8", "node": "#0d9488", "embedding": "#6366f1", "generation": "#6366f1"}
_FAILED = "#dc2626"


def working_offsets(spans: Sequence[Span]) -> list[tuple[Span, float]]:
    """Each span's start in ms, without the wait for a person, which would dwarf the work."""
    placed, worked = [], 0.0
    runs = [span for span in spans if span.kind == "run"]
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        end = following.start_us if following else float("inf")
        inside = [s for s in spans if s.kind != "wait" and run.start_us <= s.start_us < end]
        placed += [(span, worked + (span.start_us - run.start_us) / 1000) for span in inside]
        worked += run.duration_ms
    # The five analysis nodes stay together, with the embedding that they share above them.
    return sorted(placed, key=lambda one: (one[0].name != "turn", one[0].kind != "embedding"))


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


def _waterfall(placed: Sequence[tuple[Span, float]]) -> go.Figure:
    figure = go.Figure(
        go.Bar(
            orientation="h",
            y=[span.name for span, _ in placed],
            x=[span.duration_ms for span, _ in placed],
            base=[offset for _, offset in placed],
            text=[f"{span.duration_ms:.1f} ms" for span, _ in placed],
            textposition="outside",
            cliponaxis=False,
            marker_color=[_FAILED if span.error else _COLOURS[span.kind] for span, _ in placed],
            hovertemplate="%{y}: %{text}, from %{base:.1f} ms<extra></extra>",
        )
    )
    _mark_parallel_step(figure, placed)
    for span, offset in placed[1:]:
        if span.kind == "run":
            figure.add_vline(
                offset,
                line={"dash": "dot", "color": "#d97706", "width": 1},
                layer="below",
                annotation={"text": "waited for a person", "font_color": "#d97706"},
                annotation_position="top",
            )
    end = max(offset + span.duration_ms for span, offset in placed)
    figure.update_xaxes(title="Working time (ms)", range=[0, end * 1.12], showgrid=True)
    figure.update_yaxes(autorange="reversed")
    figure.update_layout(
        height=70 + 27 * len(placed),
        margin={"l": 0, "r": 10, "t": 24, "b": 0},
        barmode="overlay",
        showlegend=False,
    )
    return figure


def _in_words(value: Any) -> str:
    match value:
        case {"intent": name, "confidence": confidence}:
            return f"{name} {confidence:.0%}"
        case {"id": name, "score": score} | {"signal": name, "similarity": score}:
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
        if turn.review_id:
            session.link("Inbox", "Open the review", review=turn.review_id)

    placed = working_offsets(spans)
    st.plotly_chart(_waterfall(placed), config={"displayModeBar": False}, alt="Waterfall of spans")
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
