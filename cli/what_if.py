"""Previewing a change of config, and importing transcripts to preview it on."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cli.config import Site
from cli.terminal import AsJson, Slug, group, opened, progress, report, table
from core import limits
from core.accounts.access import COMMAND_LINE
from core.errors import InvalidError
from core.text import clipped, counted, printable

if TYPE_CHECKING:
    from core.replay.report import Preview

config = group("")
transcripts = group("Old conversations of a client, for `config preview` to replay.")

_SHOWN = 20
_REPLY_CHARS = 200


def _told(found: "Preview") -> str:
    from core.replay.report import COUNTED

    if not found.turns:
        return "There are no conversations to replay. `signalbox transcripts import` adds old ones."
    totals = [
        {"": label, "before": found.before[name], "after": found.after[name]}
        for name, label in COUNTED.items()
    ]
    lines = [found.summary, "", table(totals, "")]
    for one in found.changed[:_SHOWN]:
        moved = f"{one.before.kind} → {one.after.kind}"
        lines += ["", printable(f"{one.conversation_id}: {moved}: {one.text[:200]}")]
        lines.append(printable(f"  {one.after.reason}"))
        for name, side in (("Before", one.before), ("After", one.after)):
            reply = clipped(" ".join(side.reply.split()), _REPLY_CHARS)
            lines.append(printable(f"  {name}: {reply}"))
    if rest := found.changed[_SHOWN:]:
        lines += ["", f"--json lists the other {len(rest):,} too."]
    return "\n".join([*lines, "", *map(printable, found.caveats)])


@config.command("preview", context_settings={"ignore_unknown_options": True})
def preview_change(
    client: Annotated[str, typer.Option(metavar="SLUG")],
    path: Annotated[str | None, typer.Argument(help="Without it, the draft.")] = None,
    value: Annotated[str | None, typer.Argument(help="As for `config set`.")] = None,
    site: Site = None,
    globally: Annotated[
        bool, typer.Option("--global", help="The change is to the global layer.")
    ] = False,
    turns: Annotated[int, typer.Option(help="How many of the latest.")] = limits.REPLAYED_TURNS,
    as_json: AsJson = False,
) -> None:
    """Replay recent conversations under a change, and list the turns that it changes."""
    from core.config import drafts, editing, paths
    from graphs.replay.preview import preview

    changes: dict[paths.Path, Any] = {}
    if path is not None:
        setting = paths.parse(path)
        if value is None:
            raise InvalidError(f"Give the value to try for {path}.")
        changes[setting] = paths.read_value(setting, value)
    with opened() as services:
        edited = (None, None) if globally else (client, site)
        draft = drafts.read_draft(services, COMMAND_LINE, *edited)
        values = editing.with_changes(draft.layer.values, changes, ()) if changes else draft.values
        layer, more = draft.layer.name, progress("Replaying")
        found = preview(
            services, COMMAND_LINE, client, site, layer, values, most=turns, progress=more
        )
    report(as_json, found.as_json(), _told(found))


@transcripts.command("import")
def import_file(
    slug: Slug,
    file: Path,
    dates: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="How to read 03/04/2027.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add conversations from CSV, Excel or JSON Lines. One with a known id is replaced."""
    from core.replay.imported import import_transcripts
    from core.replay.transcript_files import read_transcripts

    with opened() as services:
        done = import_transcripts(services, COMMAND_LINE, slug, read_transcripts(file, dates))
    report(as_json, asdict(done), f"Imported {done}.")


@transcripts.command("clear")
def clear(slug: Slug, as_json: AsJson = False) -> None:
    """Delete all of the client's imported transcripts."""
    from core.replay.imported import delete_transcripts

    with opened() as services:
        gone = delete_transcripts(services, COMMAND_LINE, slug)
    report(as_json, {"deleted": gone}, f"Deleted {counted(gone, 'imported conversation')}.")
