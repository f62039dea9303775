"""Turns before and after a config version, and whether they differ by more than chance."""

from core.text import counted
from core.tracing.config_changes import Change, Side, compare_change, list_changes
from core.tracing.differences import LEAST_TURNS, Estimate
from core.tracing.rollups import Traffic
from core.usage.metering import money
from pages.parts import draw, filters, session
from pages.parts.waterfall import duration

_VERDICTS = {
    "higher": "▲ Higher",
    "lower": "▼ Lower",
    "unclear": "Could be chance",
    "too_few": "Too few turns",
}


def _label(change: Change) -> str:
    layer, version = change.id.rsplit(":", 1)
    more = len(change.settings) - 2
    what = ", ".join(change.settings[:2]) + f" and {more} more" * (more > 0)
    when = draw.local(change.created_at)
    return f"{layer.replace('/', ' ').capitalize()} v{version} · {when} · {change.author} · {what}"


def _shown(estimate: Estimate, unit: str) -> str:
    def spelled(value: float | None) -> str:
        return duration(value) if unit == "ms" or value is None else f"{value:.1%}"

    if estimate.low is None:
        return spelled(estimate.value)
    return f"{spelled(estimate.value)} ({spelled(estimate.low)} to {spelled(estimate.high)})"


def _per_turn(side: Side) -> str:
    if not side.turns:
        return "–"
    spend = side.spend
    priced = spend.unpriced_calls < spend.calls
    cost = f", cost {money(spend.cost / side.turns)}" * priced
    return f"{spend.tokens / side.turns:,.0f} tokens{cost}"


def show(slug: str | None, days: int, traffic: Traffic) -> None:
    services, actor = session.services(), session.actor()
    if slug is None:
        draw.empty("Choose a client", "Each has its own config, and its own mix of visitors.")
        return
    if not (changes := list_changes(services, actor, slug)):
        draw.empty("The config has no versions yet", "Saving it on the Config page makes one.")
        return
    chosen = filters.choose("Config version", "change", {c.id: _label(c) for c in changes}, 760)
    found = compare_change(services, actor, slug, chosen, days=days, traffic=traffic)
    if found.other_changes:
        others = counted(found.other_changes, "other config change")
        draw.notice(f"These turns also span {others}, whose effects are mixed in.", "warn")
    before, after = found.before, found.after
    draw.table(
        [
            "Measure",
            f"Before: {counted(before.turns, 'turn')}",
            f"After: {counted(after.turns, 'turn')}",
            "Difference",
        ],
        [
            *(
                (d.measure, _shown(d.before, d.unit), _shown(d.after, d.unit), _VERDICTS[d.verdict])
                for d in found.differences
            ),
            ("Per turn", _per_turn(before), _per_turn(after), "Not tested"),
        ],
    )
    draw.muted(
        f"The day of the change and {counted(days, 'day')} on each side. Brackets hold 95% "
        f"intervals, from {LEAST_TURNS} turns on; a difference counts when they are apart. "
        "Visitors and load change too, so this is no experiment."
    )
