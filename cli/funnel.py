from typing import Annotated, Literal

import typer

from cli.terminal import AsJson, Slug, opened, report, table

_SHOWN = ("period", "visitors", "conversations", "engagement", "depth", "engaged", "conversion")


def funnel(
    slug: Slug,
    by: Annotated[Literal["day", "week", "month"], typer.Option()] = "month",
    as_json: AsJson = False,
) -> None:
    """Show engagement, depth and conversion per period."""
    from core.accounts.access import COMMAND_LINE
    from core.analytics.funnel import read_funnel

    with opened() as services:
        found = read_funnel(services, COMMAND_LINE, slug, by)
    document = [figures.model_dump(mode="json") for figures in found.periods]
    text = table([{name: row[name] for name in _SHOWN} for row in document], "No events yet.")
    if found.total.simulated:
        text += "\nThese figures include simulated demo traffic."
    report(as_json, document, text)
