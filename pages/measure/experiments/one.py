"""One experiment: its verdict, the evidence, and what was done."""

import streamlit as st

from core.accounts.access import Right
from core.config import labels, paths
from core.experiments import sentences
from core.experiments.metrics import METRICS
from core.experiments.records import Experiment
from core.experiments.results import Results
from core.experiments.visitor_table import export_visitors
from core.text import counted
from pages.measure.experiments import chart, deciding, figures, sizing, standing
from pages.parts import draw, session

_MISMATCH_ADVICE = (
    "Chance does not explain this split, so one arm has probably lost visitors, and every figure "
    "may be biased. Look under Traces for errors in the smaller arm, fix the cause, and start a "
    "new experiment."
)
_EXPOSED = {"view": "when the widget is shown", "message": "when a conversation begins"}


def _setup(experiment: Experiment) -> None:
    design, metric = experiment.design, METRICS[experiment.design.metric]
    heads = [
        f"{one.name} ({share:.0%})"
        for one, share in zip(design.variants, design.shares, strict=True)
    ]
    rows = []
    for path in design.tested:
        control = experiment.baseline.get(paths.dotted(path))
        values = (labels.spell(one.values.get(path, control)) for one in design.variants)
        rows.append([labels.full_title(path), *values])
    with st.container(key="experiment-setup"):
        draw.table(["Setting", *heads], rows)
    if not rows:
        draw.muted("No variant changes anything: this is an A/A test.")
    draw.facts(
        {
            "Hypothesis": design.hypothesis,
            "Primary metric": f"{metric.title}. {metric.definition}",
            "Worth finding": f"A change of {100 * design.effect:g}% or more",
            "A visitor enters": _EXPOSED[design.trigger].capitalize(),
            "Key and hash seed": experiment.key,
        }
    )


def _progress(found: Results) -> None:
    planned = found.experiment.planned_visitors
    visitors = counted(found.visitors, "visitor")
    if not planned:
        draw.muted(f"{visitors}. There was too little real traffic at the start to plan a size.")
        return
    left = f" About {counted(found.days_left, 'more day')} at this pace." if found.days_left else ""
    st.progress(min(1.0, found.visitors / planned), f"{visitors}; {planned:,} planned.{left}")


def _health(found: Results) -> None:
    _progress(found)
    primary = found.primary
    if primary.srm and not primary.mismatch:
        draw.tags(("Split as planned", "good"))
        draw.muted(sentences.ratio_check(primary))
    marks: list[draw.Tag] = []
    for name, analysis in found.guardrails.items():
        title = METRICS[name].title
        if any(one.verdict == "worse" for one in analysis.comparisons):
            marks.append((f"{title}: worse", "bad"))
        elif any(one.interval for one in analysis.comparisons) and not primary.mismatch:
            marks.append((f"{title}: no harm shown", "plain"))
    draw.tags(*marks)


def _downloads(slug: str, found: Results) -> None:
    services, actor, key = session.services(), session.actor(), found.experiment.key
    name = f"{slug}-{key}{'-simulated' * found.experiment.simulated}"
    files = {
        "Figures as CSV": (found.csv, f"{name}.csv"),
        "Visitors as CSV": (
            lambda: export_visitors(services, actor, slug, key),
            f"{name}-visitors.csv",
        ),
    }
    with st.container(horizontal=True):
        for label, (make, file) in files.items():
            st.download_button(
                label, session.deferred(make), file, icon=":material/download:", on_click="ignore"
            )


def _segments(found: Results) -> None:
    if not found.segments:
        return
    metric = METRICS[found.experiment.design.metric]
    st.subheader(f"{metric.heading} by segment")
    groups: dict[str, list[figures.Measured]] = {}
    for one in found.segments:
        visitors = sum(arm.units for arm in one.analysis.arms)
        name = f"{one.value or '(none)'} ({visitors:,})"
        groups.setdefault(one.dimension.capitalize(), []).append((name, metric, one.analysis))
    figures.show(groups)
    draw.muted(
        "Visitors go by their first conversation in the experiment. The intervals allow for the "
        "number of segments. Two segments whose intervals overlap may well be alike."
    )


def _evidence(slug: str, found: Results) -> None:
    if found.primary.mismatch:
        draw.muted(_MISMATCH_ADVICE)
    else:
        course, health = st.columns([2.5, 1], gap="medium")
        with course:
            chart.show(found)
        with health.container(gap="xsmall"):
            _health(found)
    if found.visitors:
        groups = {
            "Primary metric": {found.experiment.design.metric: found.primary},
            "Guardrails": found.guardrails,
            "For ideas only: among many metrics, one may move by chance": found.secondary,
        }
        figures.show(
            {
                heading: [
                    (METRICS[name].heading, METRICS[name], analysis)
                    for name, analysis in group.items()
                ]
                for heading, group in groups.items()
            }
        )
        draw.muted(figures.READING)
        _downloads(slug, found)
        _segments(found)


def show(slug: str, found: Results) -> None:
    experiment, may_tune = found.experiment, session.actor().may(Right.TUNE)
    with st.container(horizontal=True, vertical_alignment="center", key="experiment-head"):
        name = draw.safe(experiment.design.name)
        st.html(f'<h1 class="sb-title" dir="auto">{name}</h1>', width="content")
        standing.tags(experiment)
        if may_tune:
            deciding.offer(slug, found)
    if experiment.status == "draft":
        sizing.before_start(slug, experiment, may_start=may_tune)
    else:
        standing.verdict(found)
        _evidence(slug, found)
    st.subheader("Setup")
    _setup(experiment)
    st.subheader("History")
    steps = [(draw.local(one.created_at), one.actor, one.action, one.detail) for one in found.steps]
    draw.table(["When", "Who", "Step", ""], reversed(steps))
