"""How long a test will take: while it is designed, before it starts, or on its own."""

import streamlit as st

from core.experiments import lifecycle
from core.experiments.metrics import METRICS
from core.experiments.planning import Plan, plan_experiment
from core.experiments.records import MOST_VARIANTS, Design, Experiment, MetricName, Variant
from pages.measure.experiments.deciding import SHARES
from pages.parts import actions, draw, session


def ask_metric(slot: str, metric: MetricName, effect: float) -> tuple[MetricName, float]:
    names = list(METRICS)
    with st.container(horizontal=True):
        metric = st.selectbox(
            "Primary metric",
            names,
            names.index(metric),
            format_func=lambda name: METRICS[name].heading,
            key=f"{slot}-metric",
        )
        percent = st.number_input(
            "Smallest change worth finding, %",
            0.1,
            1000.0,
            round(100.0 * effect, 6),
            5.0,
            "%g",
            key=f"{slot}-effect",
            help="Relative: 20 is a rise from 5% to 6%. It sizes the test, and moves no verdict.",
        )
    draw.muted(METRICS[metric].definition)
    return metric, percent / 100


def _estimates(slot: str, design: Design, plan: Plan) -> tuple[float | None, float | None]:
    with st.expander("Plan with your own estimates", expanded=not plan.baseline):
        rate = None
        if METRICS[design.metric].unit == "rate":
            label, key = "The rate today, %", f"{slot}-rate-{design.metric}"
            rate = st.number_input(label, 0.001, 99.9, None, 1.0, "%g", key=key)
        daily = st.number_input("Visitors a day", 1, 10**9, None, 100, key=f"{slot}-daily")
    return rate and rate / 100, daily


def show_plan(slug: str, slot: str, design: Design, percent: float = 100) -> None:
    asked = (session.services(), session.actor(), slug, design, percent)
    plan, above = plan_experiment(*asked), st.container()
    rate, daily = _estimates(slot, design, plan)
    if rate or daily:
        plan = plan_experiment(*asked, baseline=rate, visitors_a_day=daily)
    with above:
        draw.notice(plan.summary, "info")
        if rows := [
            (f"{size.effect:.0%}", f"{size.visitors:,}", f"{size.days:,}" if size.days else "–")
            for size in plan.other_effects
            if size.visitors
        ]:
            draw.table(["To find a change of", "Visitors", "Days"], rows)


def before_start(slug: str, experiment: Experiment, *, may_start: bool) -> None:
    plan, start = st.columns([3, 2], gap="large")
    with start:
        percent = st.segmented_control(
            "Share of visitors to begin with",
            SHARES,
            default=SHARES[-1],
            required=True,
            format_func="{}%".format,
        )
        draw.muted(
            "You can ramp it up later, and nobody changes arm. From the start on, the variants and "
            "the primary metric are fixed, and the settings under test cannot be published anew."
        )
        if not may_start:
            draw.muted("A manager or an admin starts it.")
        elif st.button("Start", type="primary"):
            with actions.changing("Started."):
                lifecycle.start_experiment(
                    session.services(), session.actor(), slug, experiment.key, percent
                )
    with plan:
        show_plan(slug, f"plan-{slug}-{experiment.key}", experiment.design, percent)


def calculator(slug: str) -> None:
    st.title("Size a test")
    asked, answer = st.columns(2, gap="large")
    with asked:
        metric, effect = ask_metric("size", "conversion", 0.2)
        count = st.number_input("Variants beside the control", 1, MOST_VARIANTS - 1)
        percent = st.number_input("Percent of visitors", 1, 100, 100, 10)
        of_widget = st.checkbox("It changes the widget, so everybody who sees that takes part")
    # Only the setting's group matters here: it decides who takes part.
    settings = {"widget.title": ""} if of_widget or metric == "engagement" else {}
    variants = [Variant(name=str(n), settings=settings if n else {}) for n in range(count + 1)]
    with answer:
        design = Design(name="size", metric=metric, effect=effect, variants=variants)
        show_plan(slug, f"size-{slug}", design, percent)
