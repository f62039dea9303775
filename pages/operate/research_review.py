"""One research review: why the run stopped, its evidence, and the decision."""

from typing import Literal

import streamlit as st

from core.research import report
from core.research.report import CitedFinding
from core.research.runs import Run, get_run
from core.research.validation import without
from core.reviews.records import Decision, DecisionType, ResearchReview
from pages.operate import deciding
from pages.parts import actions, draw, session

_EFFECTS = {
    "done": "The report is ready.",
    "waiting": "The run has stopped for another review.",
    "rejected": "The run ended without a report.",
    "cancelled": "The run ended without a report.",
    "failed": "The run could not go on.",
}


def _struck(review: ResearchReview) -> set[str]:
    """Nothing is stored until the decision, so a strike can be undone."""
    if review.decision_targets:
        return set(review.decision_targets.findings)
    marked: set[str] = st.session_state.setdefault(f"struck-{review.id}", set())
    return marked


def _finding(review: ResearchReview, finding: CitedFinding, place: str) -> None:
    struck = _struck(review)
    is_struck = finding.id in struck
    key = f"{'struck' if is_struck else 'standing'}-{place}-{finding.id}"
    with st.container(horizontal=True, vertical_alignment="top", key=key, wrap=False):
        draw.report_block("finding", finding)
        if review.status == "pending":
            st.button(
                "Restore" if is_struck else "Strike",
                key=f"mark-{review.id}-{key}",
                size="small",
                on_click=struck.discard if is_struck else struck.add,
                args=(finding.id,),
            )


def _findings(review: ResearchReview) -> None:
    for section in report.findings_part(review.details.assessment).dimensions:
        draw.tags((section.title, "plain"))
        for finding in section.findings:
            _finding(review, finding, "list")
        if section.gap:
            draw.muted(section.gap)


def _evidence(review: ResearchReview, validation: report.ValidationPart) -> None:
    known = review.details.assessment
    conflicts = report.cited_conflicts(known)
    labels = {
        "conflicts": f"Conflicts ({len(conflicts)})" if conflicts else None,
        "findings": f"Findings ({len(known.findings)})" if known.findings else None,
        "failures": "Weak or failed",
    }
    shown = {name: label for name, label in labels.items() if label}
    tabs = dict(zip(shown, st.tabs(list(shown.values()), key=f"evidence-{review.id}"), strict=True))
    for place, conflict in enumerate(conflicts):
        with tabs["conflicts"].container(key=f"conflict-{place}", gap="xxsmall"):
            draw.muted(conflict.detail)
            for side, finding in zip(st.columns(2), conflict.findings, strict=True):
                with side:
                    _finding(review, finding, f"conflict-{place}")
    if known.findings:
        # A long list scrolls by itself, so that the decision stays near.
        height: int | Literal["content"] = 340 if len(known.findings) > 3 else "content"
        with tabs["findings"].container(gap="xsmall", height=height, border=False):
            _findings(review)
    with tabs["failures"]:
        draw.report_block("shortcomings", validation)


def _decide(review: ResearchReview, kind: DecisionType, field: str | None) -> None:
    text = st.session_state[field].strip() if field else ""
    decision = Decision(
        type="respond" if kind == "approve" and text else kind,
        text=text,
        findings=sorted(_struck(review)),
        dimensions=st.session_state[f"back-{review.id}"] if kind == "rework" else [],
    )
    deciding.submit(review, decision)


def _button(review: ResearchReview, kind: DecisionType, label: str, field: str | None) -> None:
    st.button(
        label,
        key=f"{kind}-{review.id}",
        type="secondary" if kind in {"reject", "strike"} else "primary",
        on_click=_decide,
        args=(review, kind, field),
        disabled=review.status != "pending",
    )


def _field(review: ResearchReview, kind: DecisionType, label: str) -> str:
    key = f"{kind}-text-{review.id}"
    st.text_area(label, key=key, height=68, persist_state="session")
    return key


def _send_back(review: ResearchReview) -> None:
    if not review.details.reworks_left:
        draw.muted("This run was sent back as often as the client's config allows.")
        return
    dimensions = review.details.assessment.dimensions
    titles = {one.id: one.title for one in dimensions}
    st.multiselect(
        "Dimensions to research again",
        list(titles),
        [one.id for one in dimensions if one.degraded or not one.findings],
        format_func=titles.__getitem__,
        key=f"back-{review.id}",
        persist_state="session",
    )
    label = "What to look for" if review.details.has_model else "Words to add to the searches"
    _button(review, "rework", "Send back", _field(review, "rework", f"{label} (optional)"))


def _choices(review: ResearchReview) -> None:
    names = ["Approve", "Write the recommendation", "Send back", "Reject"]
    approve, write, back, reject = st.tabs(names, key=f"tabs-{review.id}")
    with approve:
        label = "Guidance for the recommendation" if review.details.has_model else "A remark"
        field = _field(review, "approve", f"{label}, printed in the report (optional)")
        with st.container(horizontal=True):
            _button(review, "approve", "Approve and write the report", field)
            if _struck(review):
                _button(review, "strike", "Strike and validate again", field)
    with write:
        field = _field(review, "edit", "Your recommendation, printed under your name")
        _button(review, "edit", "Write the report with it", field)
    with back:
        _send_back(review)
    with reject:
        field = _field(review, "reject", "The run ends without a report. Note (optional)")
        _button(review, "reject", "Reject", field)


def panel(review: ResearchReview, open_next: deciding.OpenNext) -> None:
    def look() -> Run:
        return get_run(session.services(), session.actor(), review.run_id)

    run, struck = look(), _struck(review)
    validation = report.validation_part(without(review.details.assessment, struck, run.rules))
    with st.container(gap="xsmall"):
        draw.notice(f"“{review.message}”\n{review.reason}", "plain" if review.decision else "warn")
        deciding.outcome(review, _EFFECTS.get(run.status, "The run goes on."), open_next)
        for earlier in review.details.earlier:
            draw.muted(f"Earlier, {earlier.in_words()}")
        draw.report_block("terms", validation)
        with st.container(horizontal=True, vertical_alignment="center"):
            session.link("Research", "Open the run", run=run.id)
            if run.status == "waiting" and run.review_id and run.review_id != review.id:
                session.link("Inbox", "Open its new review", review=run.review_id)
            if struck:
                draw.muted(f"The figures above leave out the {len(struck)} struck.")
        _evidence(review, validation)
        if deciding.shows_choices(review):
            with st.container(border=True):
                _choices(review)
    actions.redraw_on_change(run.status, lambda: look().status)
