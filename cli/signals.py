"""Trying and weighing interest signals."""

from typing import TYPE_CHECKING, Annotated

import typer

from cli.config import Site
from cli.terminal import AsJson, Slug, group, opened, report, table
from core.accounts.access import COMMAND_LINE
from core.text import printable

if TYPE_CHECKING:
    from core.signals.suggesting import Suggestion
    from core.statistics.proportions import Proportion

app = group("Try a client's interest signals, and see how they go with conversions.")


@app.command("test")
def try_signals(
    slug: Slug,
    text: str,
    site: Site = None,
    draft: Annotated[bool, typer.Option("--draft", help="Under the draft.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show which signals a message fires, and by which words."""
    from core.signals.trying import try_message

    with opened() as services:
        trial = try_message(services, COMMAND_LINE, slug, site, text, draft=draft)
    rows = [
        {"signal": one.found.signal, "verdict": one.verdict, "weight": f"{one.found.weight:g}"}
        | {"words": ", ".join(one.found.words)}
        for one in trial.signals
        if one.verdict != "no"
    ]
    total = f"Score {trial.score:g}; the threshold is {trial.threshold:g}."
    report(as_json, trial.as_json(), f"{table(rows, 'It fires no signal.')}\n{total}")


def _share(found: "Proportion | None") -> str | None:
    return f"{found.rate:.0%} ({found.low:.0%}-{found.high:.0%})" if found else None


def _suggested(found: "Suggestion") -> str:
    if not found.is_better:
        return "Fitted weights do no better than the present ones on the newest conversations."
    weights = ", ".join(f"{name} {weight:g}" for name, weight in found.suggested.weights.items())
    return f"Suggested, from correlation alone: {weights}; threshold {found.suggested.threshold:g}."


@app.command("stats")
def stats(slug: Slug, site: Site = None, days: int = 90, as_json: AsJson = False) -> None:
    """Show how often each signal fires, conversion with and without it, and suggested weights."""
    from core.signals.figures import signal_figures

    with opened() as services:
        found = signal_figures(services, COMMAND_LINE, slug, site, days)
    rows = [
        {"signal": one.signal, "weight": f"{one.weight:g}", "fires in": _share(one.fires)}
        | {"converts with": _share(one.conversion_with), "without": _share(one.conversion_without)}
        for one in found.signals
    ]
    simulated = f" {found.simulated:,} are simulated." * bool(found.simulated)
    lines = [
        f"{found.converted:,} of {found.conversations:,} conversations converted.{simulated}",
        table(rows, "This client has no signals."),
        printable(_suggested(found.suggestion) if found.suggestion else str(found.no_suggestion)),
    ]
    report(as_json, found.as_json(), "\n".join(lines))
