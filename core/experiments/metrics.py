"""What an experiment can measure, and how its figures are written."""

from dataclasses import dataclass
from typing import Literal

from core.analytics.figures import DEFINITIONS
from core.experiments.records import MetricName

Unit = Literal["rate", "number", "ms"]


def number(value: float) -> str:
    """Three significant digits or so, and never an exponent for a price."""
    size = abs(value)
    if size >= 100 or not size:
        return f"{value:,.0f}"
    return f"{value:.{2 if size >= 1 else 3 if size >= 0.1 else 4 if size >= 0.01 else 6}f}"


def percent(share: float) -> str:
    size = abs(share)
    return f"{share:,.{1 if size >= 0.01 or not size else 2 if size >= 0.001 else 3}%}"


def change(lift: float) -> str:
    return f"{lift:+,.{0 if abs(lift) >= 0.1 else 1}%}".replace("-", "−")


def p_value(p: float | None) -> str:
    if p is None:
        return "–"
    return "p < 0.001" if p < 0.001 else "p > 0.999" if p > 0.999 else f"p = {p:.3f}"


@dataclass(frozen=True)
class Metric:
    label: str
    """As it stands inside a sentence."""
    unit: Unit
    lower_is_better: bool = False
    definition: str = ""
    total: str = ""
    count: str = ""
    """The columns whose sums it divides. With no count, it asks of each visitor: any or none?"""

    @property
    def title(self) -> str:
        return self.label[0].upper() + self.label[1:]

    @property
    def heading(self) -> str:
        return self.label.removeprefix("the ").capitalize()

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        return (
            percent(value) if self.unit == "rate" else number(value) + " ms" * (self.unit == "ms")
        )

    def show_difference(self, value: float) -> str:
        size = self.show(abs(value))
        return "+−"[value < 0] + size.replace("%", " points")


METRICS: dict[MetricName, Metric] = {
    "conversion": Metric(
        "conversion", "rate", False, DEFINITIONS["conversion"], "converted", "conversations"
    ),
    "engaged": Metric(
        "the engaged share", "rate", False, DEFINITIONS["engaged"], "engaged", "conversations"
    ),
    "depth": Metric("depth", "number", False, DEFINITIONS["depth"], "messages", "conversations"),
    "engagement": Metric(
        "engagement",
        "rate",
        False,
        DEFINITIONS["engagement"],
        "conversations",
    ),
    "visitor_conversion": Metric(
        "conversion per visitor",
        "rate",
        False,
        "Visitors who converted ÷ visitors in the experiment. Unlike conversion, it does not fall "
        "when a variant draws more people into the chat.",
        "converted",
    ),
    "resolved": Metric(
        "the share resolved", "rate", False, DEFINITIONS["resolved"], "resolved", "handled"
    ),
    "escalations": Metric(
        "escalations",
        "rate",
        True,
        "Conversations that went to a person ÷ conversations that Signalbox answered.",
        "escalated",
        "handled",
    ),
    "latency": Metric(
        "latency",
        "ms",
        True,
        "The mean time of a turn, without any wait for a person.",
        "milliseconds",
        "turns",
    ),
    "cost": Metric(
        "cost",
        "number",
        True,
        "The chat model's cost, at the admin's prices, ÷ conversations.",
        "cost",
        "priced",
    ),
}
GUARDRAILS: tuple[MetricName, ...] = ("escalations", "latency", "cost")
