"""How many visitors and days an experiment needs, at its client's recent traffic."""

import math
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np
from pydantic import BaseModel

from core import clock
from core.accounts.access import Actor
from core.analytics.keys import DAY, micros
from core.analytics.traffic import UNSEEN_CHANNELS
from core.config import paths
from core.errors import InvalidError
from core.experiments import measuring
from core.experiments.metrics import METRICS, Metric, number
from core.experiments.records import Design, Variant
from core.services import Services
from core.statistics.sequential import LEAST_UNITS, POWER, Sample, units_needed
from core.text import counted

RECENT_DAYS = 28
_OTHER_EFFECTS = (0.05, 0.1, 0.2, 0.3, 0.5)
_LONG_DAYS = 90


@dataclass(frozen=True)
class Traffic:
    visitors_a_day: float = 0
    sample: Sample | None = None
    """Its `units` is the share of the visitors who give the metric a value."""
    simulated: bool = False


class Size(BaseModel):
    effect: float
    visitors: int | None
    days: int | None


class Plan(Size):
    """None where there is no traffic to go by, or the metric cannot move that far."""

    baseline: float | None
    visitors_a_day: float
    percent: float
    even_odds: Size
    """Where a real change of that size is as likely found as not."""
    other_effects: list[Size]
    simulated: bool
    summary: str = ""


def recent_traffic(services: Services, actor: Actor, slug: str, design: Design) -> Traffic:
    """Of the demo's simulated visitors only if there are too few real ones."""
    now, metric = clock.now(), METRICS[design.metric]
    start = now - timedelta(days=RECENT_DAYS)
    window = measuring.open_window(services, actor, slug, design.site, start, now)
    found = []
    for simulated in (False, True):
        met = [talks := window.facts("talks", simulated=simulated)]
        if design.trigger == "view":
            talks = talks.take(~talks.among("channel", UNSEEN_CHANNELS))
            met = [talks, window.facts("views", simulated=simulated)]
        if not len(keys := np.unique(np.concatenate([one["visitor"] for one in met]))):
            continue
        days = max(1, (micros(now) - min(int(one["at"][0]) for one in met if len(one))) / DAY)
        cohort = measuring.Cohort(keys, np.zeros(len(keys), int), np.zeros(len(keys), int))
        seen = measuring.observe(window, talks, cohort, with_turns=measuring.needs_turns([metric]))
        sample = seen.groups([Variant(name="all")], metric)[0].sample
        if sample and sample.units >= LEAST_UNITS:
            share = replace(sample, units=sample.units / len(keys))
            return Traffic(len(keys) / days, share, simulated)
        found.append(Traffic(len(keys) / days, None, simulated))
    return found[0] if found else Traffic()


def _improved(control: Sample, metric: Metric, effect: float) -> Sample | None:
    factor = 1 - effect if metric.lower_is_better else 1 + effect
    mean = control.mean * factor
    if mean <= 0 or (metric.unit == "rate" and mean >= 1):
        return None
    # A rate's variance follows the rate. Other metrics are taken to spread as they grow.
    grown = (
        factor * (1 - mean) / (1 - control.mean) if metric.unit == "rate" else max(factor, 1) ** 2
    )
    return replace(control, mean=mean, variance=control.variance * grown)


def visitors_needed(
    design: Design, sample: Sample | None, effect: float, power: float = POWER
) -> int | None:
    """For the variant with the fewest visitors."""
    if not (sample and sample.variance and sample.mean):
        return None
    if (better := _improved(sample, METRICS[design.metric], effect)) is None:
        return None
    control, *others = design.shares
    return units_needed(
        replace(sample, units=sample.units * control),
        replace(better, units=sample.units * min(others)),
        len(others),
        power,
    )


def _summary(plan: Plan, metric: Metric) -> str:
    if not plan.baseline:
        guess = " Give an estimate to plan with." if metric.unit == "rate" else ""
        return f"The last {RECENT_DAYS} days say too little about {metric.label} to plan by.{guess}"
    way, sign = ("fall", -1) if metric.lower_is_better else ("rise", 1)
    start, end = (metric.show(plan.baseline * (1 + sign * size)) for size in (0, plan.effect))
    if plan.visitors is None:
        return f"{metric.title} is {start}, and a {way} of {plan.effect:.0%} cannot be planned for."
    said = f"To find a {way} of {100 * plan.effect:g}% in {metric.label}, from {start} to {end}, "
    said += f"it needs {counted(plan.visitors, 'visitor')}"
    if plan.days is None or plan.even_odds.days is None:
        return f"{said}. There is no traffic yet to tell how many days that is."
    said += f": {counted(plan.days, 'day')} at {number(plan.visitors_a_day)} visitors a day"
    said += "." if plan.percent == 100 else f", {plan.percent:g}% of them in the test."
    said += f" That finds a real change of this size {POWER:.0%} of the time"
    sooner = plan.even_odds.days < plan.days
    said += f", and half the time by day {plan.even_odds.days:,}." if sooner else "."
    if plan.days > _LONG_DAYS:
        said += " That is long: try a bolder change, fewer variants or a commoner event."
    return said


def plan_for(design: Design, traffic: Traffic, percent: float = 100) -> Plan:
    def size(effect: float, power: float = POWER) -> Size:
        visitors = visitors_needed(design, traffic.sample, effect, power)
        daily = traffic.visitors_a_day * percent / 100
        days = math.ceil(visitors / daily) if visitors and daily else None
        return Size(effect=effect, visitors=visitors, days=days)

    plan = Plan(
        **vars(size(design.effect)),
        baseline=traffic.sample.mean if traffic.sample else None,
        visitors_a_day=traffic.visitors_a_day,
        percent=percent,
        even_odds=size(design.effect, 0.5),
        other_effects=[size(effect) for effect in _OTHER_EFFECTS],
        simulated=traffic.simulated,
    )
    plan.summary = _summary(plan, METRICS[design.metric])
    plan.summary += " This goes by simulated demo traffic." * plan.simulated
    return plan


def _needs_chat_model(path: paths.Path) -> bool:
    asks_it = path[-1] in {"prompt", "model", "temperature", "use_model"}
    return asks_it or path[0] == "prompts" or path == ("supervisor", "mode")


def check_percent(percent: float) -> float:
    if not 1 <= percent <= 100:
        raise InvalidError("An experiment takes in 1 to 100 percent of the visitors.")
    return percent


def plan_experiment(
    services: Services,
    actor: Actor,
    slug: str,
    design: Design,
    percent: float = 100,
    *,
    baseline: float | None = None,
    visitors_a_day: float | None = None,
) -> Plan:
    """`baseline`, a rate, and `visitors_a_day` stand in for what recent traffic says."""
    if len(design.variants) < 2 or not all(one.weight for one in design.variants):
        raise InvalidError("A plan needs a control and a variant, each with some visitors.")
    check_percent(percent)
    traffic = recent_traffic(services, actor, slug, design)
    if baseline is not None:
        if METRICS[design.metric].unit != "rate" or not 0 < baseline < 1:
            raise InvalidError("A baseline is a rate between 0 and 1, for a metric that is a rate.")
        measured = traffic.sample.units if traffic.sample else 1
        traffic = replace(traffic, sample=Sample(measured, baseline, baseline * (1 - baseline)))
    if visitors_a_day is not None:
        if not 0.01 <= visitors_a_day <= 1e9:
            raise InvalidError("Visitors a day must be between 0.01 and a billion.")
        traffic = replace(traffic, visitors_a_day=visitors_a_day)
    plan = plan_for(design, traffic, percent)
    if not services.settings.model and (idle := list(filter(_needs_chat_model, design.tested))):
        plan.summary += (
            f" No chat model is set up, so {paths.dotted(idle[0])} would change nothing."
        )
    return plan
