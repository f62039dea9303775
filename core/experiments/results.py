"""Reading experiments, and what their visitors have done so far."""

import math
from datetime import date, datetime, timedelta

import numpy as np
from pydantic import BaseModel
from sqlalchemy import select

from core import clock, csv_files
from core.accounts.access import Actor, Right
from core.analytics.keys import DAY, micros
from core.clients.registry import find_client
from core.experiments import designing, measuring, sentences
from core.experiments.judging import Analysis, Comparison, judge
from core.experiments.measuring import Observed, Window
from core.experiments.metrics import GUARDRAILS, METRICS, Metric
from core.experiments.records import Experiment, MetricName, find_experiment, load_experiments
from core.experiments.tables import experiment_steps, experiments
from core.services import Services

_MOST_LOOKS = 90
_PACE_DAYS = 7
_SEGMENTED_BY = ("site", "channel", "language")


class Step(BaseModel):
    created_at: datetime
    actor: str
    action: str
    detail: str


class Look(BaseModel):
    """The primary metric, of the visitors and conversations up to the end of a day."""

    day: date
    visitors: int
    comparisons: list[Comparison]


class Segment(BaseModel):
    """The primary metric, of the visitors whose first conversation had this value."""

    dimension: str
    value: str
    analysis: Analysis


class Results(BaseModel):
    experiment: Experiment
    summary: str
    winner: str | None
    visitors: int
    days_left: int | None
    """Until the planned size, at the recent pace."""
    primary: Analysis
    guardrails: dict[MetricName, Analysis]
    secondary: dict[MetricName, Analysis]
    history: list[Look]
    segments: list[Segment]
    steps: list[Step]
    timezone: str

    def breaches(self, variant: str | None = None) -> list[str]:
        return [
            sentences.decided(analysis, found, METRICS[name])
            for name, analysis in self.guardrails.items()
            for found in analysis.comparisons
            if found.verdict == "worse" and variant in {None, found.variant}
        ]

    def objection(self, variant: str) -> str:
        """What speaks against promoting it. Empty for a winner that breaches no guardrail."""
        if self.primary.of(variant).verdict != "better":
            return f"{variant} has not won. {self.summary}"
        return " ".join(f"A guardrail is breached. {said}" for said in self.breaches(variant))

    def csv(self) -> bytes:
        measured = {self.experiment.design.metric: self.primary} | self.guardrails | self.secondary
        records = []
        for name, analysis in measured.items():
            for arm, found in zip(analysis.arms, [None, *analysis.comparisons], strict=True):
                low, high = found.interval if found and found.interval else (None, None)
                figures = {"mean": arm.mean, "difference_low": low, "difference_high": high}
                for field in ("difference", "lift", "p_sequential", "p_fixed"):
                    figures[field] = getattr(found, field, None)
                records.append(
                    {"metric": name, "variant": arm.name, "visitors": arm.units}
                    | {key: one if one is None else f"{one:.6g}" for key, one in figures.items()}
                    | {"verdict": found and found.verdict, "simulated": self.experiment.simulated}
                )
        return csv_files.write_records(records)


def list_experiments(services: Services, actor: Actor, slug: str) -> list[Experiment]:
    """Running ones first, then drafts, then the newest."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.MEASURE, slug)
        found = load_experiments(db, experiments.c.client_id == client.id)
    return sorted(found, key=lambda one: (one.status != "running", one.status != "draft", -one.id))


def get_experiment(services: Services, actor: Actor, slug: str, key: str) -> Experiment:
    """A draft's baseline is what is published now."""
    with services.db.read() as db:
        found = find_experiment(db, find_client(db, actor, Right.MEASURE, slug), key)
        if found.status == "draft":
            found.baseline = designing.control_values(services, db, found.client_id, found.design)
        return found


def _steps(services: Services, experiment: Experiment) -> list[Step]:
    query = select(experiment_steps).filter_by(experiment_id=experiment.id)
    with services.db.read() as db:
        return [Step(**row) for row in db.execute(query.order_by(experiment_steps.c.id)).mappings()]


def _judged(
    experiment: Experiment, seen: Observed, metric: Metric, until: int | None = None
) -> Analysis:
    groups = seen.groups(experiment.design.variants, metric, until)
    return judge(groups, lower_is_better=metric.lower_is_better)


def _history(experiment: Experiment, seen: Observed, window: Window) -> list[Look]:
    source, metric = window.selection.sources[0], METRICS[experiment.design.metric]
    first, last = (at.astimezone(source.zone).date() for at in (window.start, window.end))
    days = (last - first).days + 1
    looks = []
    for back in reversed(range(0, days, math.ceil(days / _MOST_LOOKS))):
        day = last - timedelta(back)
        found = _judged(experiment, seen, metric, source.midnight(day + timedelta(1)))
        visitors = sum(arm.units for arm in found.arms)
        looks.append(Look(day=day, visitors=visitors, comparisons=found.comparisons))
    return looks


def _segments(experiment: Experiment, seen: Observed) -> list[Segment]:
    """None for a widget's variant: it may change who writes, and so who falls in which."""
    design, metric = experiment.design, METRICS[experiment.design.metric]
    if design.trigger == "view":
        return []
    splits = {dimension: seen.segments(dimension) for dimension in _SEGMENTED_BY}
    parts = [
        (dimension, value, part.groups(design.variants, metric))
        for dimension, split in splits.items()
        if len(split) > 1
        for value, part in split.items()
    ]
    return [
        Segment(
            dimension=dimension,
            value=value,
            analysis=judge(groups, lower_is_better=metric.lower_is_better, among=len(parts)),
        )
        for dimension, value, groups in parts
    ]


def _days_left(experiment: Experiment, exposed: measuring.Cohort, steps: list[Step]) -> int | None:
    """The pace is taken since the last ramp."""
    missing = (experiment.planned_visitors or 0) - len(exposed.since)
    if experiment.status != "running" or missing <= 0 or not steps:
        return None
    now = micros(clock.now())
    since = max(micros(steps[-1].created_at), now - _PACE_DAYS * DAY)
    lately = int(np.count_nonzero(exposed.since >= since))
    return (
        math.ceil(missing / lately * (now - since) / DAY) if lately and now - since >= DAY else None
    )


def _measured(experiment: Experiment) -> list[MetricName]:
    """Before a message, only the widget can tell visitors who write from those who do not."""
    hidden = set() if experiment.design.trigger == "view" else {"engagement", "visitor_conversion"}
    return [name for name in METRICS if name == experiment.design.metric or name not in hidden]


def observe_experiment(
    services: Services, actor: Actor, slug: str, experiment: Experiment
) -> tuple[Window, Observed]:
    """Conversations that began before its end count, with conversions that came after it."""
    end = experiment.ended_at or clock.now()
    start = min(experiment.started_at or end, end)
    window = measuring.open_window(services, actor, slug, experiment.design.site, start, end)
    cohort = measuring.load_cohort(window, experiment.id)
    talks = window.facts("talks", simulated=experiment.simulated)
    return window, measuring.observe(window, talks, cohort, with_turns=True)


def read_results(
    services: Services, actor: Actor, slug: str, key: str, *, history: bool = True
) -> Results:
    experiment = get_experiment(services, actor, slug, key)
    window, seen = observe_experiment(services, actor, slug, experiment)
    design, cohort = experiment.design, seen.cohort
    judged = {name: _judged(experiment, seen, METRICS[name]) for name in _measured(experiment)}
    primary, steps = judged.pop(design.metric), _steps(services, experiment)
    found = Results(
        experiment=experiment,
        summary=sentences.verdict(
            primary, METRICS[design.metric], effect=design.effect, ended=bool(experiment.ended_at)
        ),
        winner=primary.winner.variant if primary.winner else None,
        visitors=len(cohort.arm),
        days_left=_days_left(experiment, cohort, steps),
        primary=primary,
        guardrails={name: one for name, one in judged.items() if name in GUARDRAILS},
        secondary={name: one for name, one in judged.items() if name not in GUARDRAILS},
        history=_history(experiment, seen, window) if history and experiment.started_at else [],
        segments=_segments(experiment, seen) if history else [],
        steps=steps,
        timezone=window.selection.timezone,
    )
    if experiment.started_at is None:
        found.summary = "It has not started."
    elif breached := found.breaches():
        found.summary += f" A guardrail is breached: {' '.join(breached)}"
    return found
