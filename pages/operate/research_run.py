"""One run: its way through the graph while it works, then its report."""

from collections.abc import Sequence

import streamlit as st

from core import clock
from core.accounts.access import Right
from core.research import rendering, report, runs
from core.research.runs import Run
from core.research.steps import Step
from core.text import counted
from core.tracing.spans import read_trace
from pages.parts import actions, draw, run_diagram, session, waterfall
from pages.parts.draw import Tag

STATUS_TAGS: dict[runs.Status, Tag] = {
    "queued": ("Queued", "plain"),
    "running": ("Running", "info"),
    "waiting": ("Needs a review", "warn"),
    "done": ("Done", "good"),
    "rejected": ("Rejected", "plain"),
    "cancelled": ("Cancelled", "plain"),
    "failed": ("Failed", "bad"),
}
_DOWNLOADS: dict[rendering.Format, str] = {"markdown": "Markdown", "html": "HTML", "json": "JSON"}
_LIVE_SECONDS = 0.6


def _back(slug: str | None = None) -> None:
    session.keep_in_url("run", None)
    session.keep_in_url("client", slug)


def _steps(steps: Sequence[Step], run: runs.RunSummary, *, newest_first: bool = False) -> None:
    titles = run_diagram.dimension_titles(steps)
    rows = [
        (
            f"{(step.created_at - run.created_at).total_seconds():.1f} s",
            titles.get(step.dimension or "", step.node)[:32],
            ("! " if step.state in {"warning", "degraded"} else "") + step.text,
        )
        for step in steps
        if step.state != "planned"
    ]
    draw.table(["After", "Step", "What happened"], rows[::-1] if newest_first else rows)


@st.fragment(run_every=_LIVE_SECONDS)
def _live(run_id: str, shown: runs.Status) -> None:
    with actions.reporting():
        run, steps = runs.follow_run(session.services(), session.actor(), run_id)
        if run.status != shown:
            st.rerun()
        run_diagram.diagram(steps, run.status)
        if steps:
            _steps(steps, run, newest_first=True)
        else:
            draw.muted("It starts as soon as a worker is free. You can close this tab.")


def _evidence(run: Run, steps: Sequence[Step]) -> None:
    names = ["Findings", "Recommendation", "Validation", "Steps", "Timings"]
    if run.report is None:
        names = [n for n in names if n != "Recommendation"] if run.assessment else names[3:]
    tabs = dict(zip(names, st.tabs(names, key=f"parts-{run.id}-{len(names)}"), strict=True))
    if written := run.report:
        for name in names[:3]:
            with tabs[name]:
                draw.report_block(name.lower(), getattr(written, name.lower()))
    elif known := run.assessment:
        with tabs["Findings"]:
            draw.report_block("findings", report.findings_part(known))
        with tabs["Validation"]:
            draw.report_block("validation", report.validation_part(known), False)
    with tabs["Steps"]:
        _steps(steps, run)
    with tabs["Timings"]:
        if any(step.node != "run" for step in steps):
            session.link("Traces", "Open the trace", trace=run.id)
            waterfall.show(read_trace(session.services(), session.actor(), run.id))
        else:
            draw.muted("It ended before any node ran.")


def _heading(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("← All runs", type="tertiary", on_click=_back, args=(run.client,))
        st.space("stretch")
        if written := run.report:
            for kind, label in _DOWNLOADS.items():
                st.download_button(
                    label,
                    rendering.render(written, kind),
                    rendering.file_name(written, kind),
                    rendering.MEDIA_TYPES[kind],
                    icon=":material/download:",
                    on_click="ignore",
                )
        elif run.status not in runs.ENDED and session.actor().may(Right.RESEARCH):
            with st.popover("Cancel run"):
                draw.text("It ends without a report, and cannot be resumed.")
                if st.button("Yes, cancel it", type="primary"):
                    with actions.changing("Cancelled"):
                        runs.cancel_run(session.services(), session.actor(), run.id)
    draw.title(run.question)
    took = ((run.ended_at or clock.now()) - run.created_at).total_seconds()
    draw.tags(
        STATUS_TAGS[run.status],
        (f"Confidence {run.confidence:.2f}", "plain") if run.confidence is not None else None,
        (run.client, "plain"),
        (f"Started by {run.started_by}, {draw.local(run.created_at)}", "plain"),
        (f"Took {draw.span_of(max(took, 1))}", "plain") if run.ended_at else None,
        (counted(run.tokens, "token"), "plain") if run.tokens else None,
    )


def show(run_id: str) -> None:
    def look() -> tuple[runs.RunSummary, list[Step]]:
        return runs.follow_run(session.services(), session.actor(), run_id)

    seen, steps = look()
    run = runs.get_run(session.services(), session.actor(), run_id)
    with st.container(gap="xsmall"):
        _heading(run)
    if run.status in runs.WORKING:
        _live(run.id, run.status)
        return

    run_diagram.diagram(steps, run.status)
    if run.error:
        draw.notice(run.error, "bad")
    elif why := next((step.text for step in steps if step.state == "stopped"), None):
        draw.notice(why, "plain")
    if run.status == "waiting" and run.assessment and run.review_id:
        with st.container(horizontal=True, vertical_alignment="center"):
            draw.notice(f"Waiting for an operator. {' '.join(run.assessment.reasons)}", "warn")
            session.link("Inbox", "Review it in the inbox", review=run.review_id)
    _evidence(run, steps)
    actions.redraw_on_change((seen, steps), look)
