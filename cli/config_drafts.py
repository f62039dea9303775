"""The config commands for drafts, history, files and comparisons."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.config import Client, Note, Site, ToDraft, show_draft
from cli.terminal import AsJson, group, opened, report, table
from core.accounts.access import COMMAND_LINE

if TYPE_CHECKING:
    from core.config.differences import Change

app = group("")


def _published(as_json: bool, version: int) -> None:
    report(as_json, {"version": version}, f"Version {version} is the published one.")


@app.command("diff")
def diff(client: Client = None, site: Site = None, as_json: AsJson = False) -> None:
    """Show the draft: its changes, its problems and whom it reaches."""
    with opened() as services:
        show_draft(services, client, site, as_json)


@app.command("publish")
def publish(
    client: Client = None,
    site: Site = None,
    note: Note = "",
    keep_mine: Annotated[
        bool, typer.Option("--keep-mine", help="Settle conflicts for the draft's values.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make the draft the layer's next version."""
    from core.config import drafts

    with opened() as services:
        place = (services, COMMAND_LINE, client, site)
        if keep_mine:
            drafts.keep_mine(*place, drafts.read_draft(*place).conflicts)
        _published(as_json, drafts.publish(*place, note=note or None))


@app.command("discard")
def discard(
    path: Annotated[str | None, typer.Argument(help="Only this setting or group.")] = None,
    client: Client = None,
    site: Site = None,
    as_json: AsJson = False,
) -> None:
    """Drop the draft's changes."""
    from core.config import drafts, paths

    with opened() as services:
        drafts.discard(services, COMMAND_LINE, client, site, [paths.parse(path) if path else ()])
        show_draft(services, client, site, as_json)


def _paths(changes: Sequence["Change"]) -> str:
    return ", ".join(".".join(change.path) for change in changes)


@app.command("history")
def list_versions(
    client: Client = None,
    site: Site = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 20,
    as_json: AsJson = False,
) -> None:
    """List the layer's versions, newest first."""
    from core.config import history

    with opened() as services:
        found = history.list_versions(services, COMMAND_LINE, client, site, limit=limit)
    rows = [
        {
            "version": one.number,
            "time (UTC)": f"{one.created_at:%Y-%m-%d %H:%M}",
            "author": one.author,
            "note": one.note,
            "changed": _paths(one.changes),
        }
        for one in found
    ]
    report(as_json, [one.as_json() for one in found], table(rows, "This layer has no versions."))


@app.command("rollback")
def roll_back(
    version: Annotated[int, typer.Argument(help="0 inherits everything.")],
    client: Client = None,
    site: Site = None,
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Publish an earlier version's content anew."""
    from core.config import history

    with opened() as services:
        _published(
            as_json, history.roll_back(services, COMMAND_LINE, client, site, version, note=note)
        )


@app.command("export")
def export_layer(
    client: Client = None,
    site: Site = None,
    version: Annotated[int | None, typer.Option(help="An earlier one.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print what the layer sets, as YAML."""
    from core.config import files

    with opened() as services:
        content = files.export_layer(services, COMMAND_LINE, client, site, version)
    if as_json:
        report(True, {"yaml": content}, "")
    else:
        # As bytes, so that the file is UTF-8 whatever the terminal's encoding.
        typer.echo(content.encode(), nl=False)


@app.command("import")
def import_layer(
    file: Path,
    client: Client = None,
    site: Site = None,
    merge: Annotated[bool, typer.Option("--merge", help="Keep what the file leaves out.")] = False,
    draft: ToDraft = False,
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Replace the layer with a YAML file."""
    from core.config import files
    from core.input_files import read_bytes

    with opened() as services:
        place = (services, COMMAND_LINE, client, site)
        version = files.import_layer(
            *place, file.name, read_bytes(file), merge=merge, to_draft=draft, note=note
        )
        if draft:
            show_draft(services, client, site, as_json)
        else:
            _published(as_json, version)


@app.command("compare")
def compare(
    first: Annotated[str, typer.Argument(help="A client, or CLIENT/SITE.")],
    second: Annotated[str, typer.Argument(help="Another.")],
    as_json: AsJson = False,
) -> None:
    """List the settings in which two clients differ."""
    from core.config.differences import compare_clients

    (one, _, site), (other, _, other_site) = first.partition("/"), second.partition("/")
    with opened() as services:
        found = compare_clients(
            services, COMMAND_LINE, one, other, site or None, other_site or None
        )
    rows = [change.as_text((first, second)) for change in found]
    document = [change.as_json(("first", "second")) for change in found]
    report(as_json, document, table(rows, "They have the same settings."))
