import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from cli.terminal import AsJson, Slug, group, opened, report, stages, table, warn
from core.accounts.access import COMMAND_LINE

events = group("Bring in a site's events, and say whose do not count.")

Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="That day included.")]
Only = Annotated[str | None, typer.Option(help="Count only this one.")]

_SHOWN = ("period", "visitors", "conversations", "engagement", "depth", "engaged", "conversion")


def funnel(
    slug: Slug,
    by: Annotated[Literal["day", "week", "month"], typer.Option()] = "month",
    since: Day = None,
    until: Day = None,
    site: Only = None,
    channel: Only = None,
    language: Only = None,
    intent: Only = None,
    version: Annotated[str | None, typer.Option(help="A config version, as in client:3.")] = None,
    compare: Annotated[
        Literal["site", "channel", "language", "intent", "version"] | None,
        typer.Option(help="Give each one its own rows."),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print all columns as CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show engagement, depth and conversion per period."""
    from core.analytics import funnel
    from core.analytics.selection import Filters

    filters = Filters(
        since=since.date() if since else None,
        until=until.date() if until else None,
        site=site,
        channel=channel,
        language=language,
        intent=intent,
        version=version,
    )
    with opened() as services:
        found = funnel.read_funnel(services, COMMAND_LINE, slug, by, filters=filters)
        rows = funnel.rows_of(found, compare)
    if as_csv and not as_json:
        typer.echo(funnel.as_csv(rows), nl=False)
        return
    document = [figures.model_dump(mode="json") for figures in rows]
    shown = ("group", *_SHOWN) if compare else _SHOWN
    empty = "No events match." if filters != Filters() else "No events yet."
    text = table([{name: row[name] for name in shown} for row in document], empty)
    if any(figures.simulated for figures in rows):
        text += "\nThese figures include simulated demo traffic."
    report(as_json, document, text)


def _progress(told: set[tuple[str, int]], stage: str, done: int, total: int) -> None:
    """A log gets a line for every tenth of a stage that has more than one step."""
    stages(stage, done, total)
    started = any(name == stage for name, _ in told)
    if not sys.stderr.isatty() and (started or done < total):
        if (stage, tenth := 10 * done // total) not in told:
            warn(f"{stage} {done / total:.0%}")
        told.add((stage, tenth))


@events.command("import")
def import_file(
    slug: Slug,
    file: Annotated[Path, typer.Argument(help="With time, visitor_id, conversation_id and type.")],
    timezone: Annotated[
        str | None, typer.Option(help="Of times without an offset. Default: the client's.")
    ] = None,
    dates: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="How to read 03/04/2027.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Check the file; store nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add views, messages and conversions from CSV or Excel. Repeating it changes no figure."""
    from core.analytics.importing import import_events

    with opened() as services:
        done = import_events(
            services,
            COMMAND_LINE,
            slug,
            file,
            timezone=timezone,
            dates=dates,
            check_only=check,
            stages=partial(_progress, set()),
        )
    lines = [f"{'Checked' if check else 'Imported'} {done.summary}.", *done.notes]
    report(as_json, done.model_dump(), "\n".join(lines))


@events.command()
def staff(
    slug: Slug,
    visitor_id: Annotated[str, typer.Argument(metavar="VISITOR_ID")],
    undo: Annotated[bool, typer.Option("--undo", help="Count them again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take a visitor out of the funnel, past figures included."""
    from core.analytics.site_events import mark_staff

    with opened() as services:
        mark_staff(services, COMMAND_LINE, slug, visitor_id, staff=not undo)
    text = "The visitor counts again." if undo else "The visitor no longer counts."
    report(as_json, {"staff": not undo}, text)
