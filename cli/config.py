import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli.terminal import AsJson, group, opened, report, table
from core.accounts.access import COMMAND_LINE
from core.text import printable

if TYPE_CHECKING:
    from core.config.cascade import Resolved
    from core.services import Services

app = group("Read and change config. Without --client, the global layer.")

SettingPath = Annotated[str, typer.Argument(metavar="PATH", help="Such as interest.threshold.")]
Client = Annotated[str | None, typer.Option(metavar="SLUG")]
Site = Annotated[str | None, typer.Option("--site", metavar="SITE")]
Note = Annotated[str, typer.Option(help="Why, for the history.")]
ToDraft = Annotated[bool, typer.Option("--draft", help="Keep it for `config publish`.")]


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _read(client: str | None, site: str | None) -> "Resolved":
    from core.config.editing import read_config

    with opened() as services:
        return read_config(services, COMMAND_LINE, client, site)


def show_draft(services: "Services", client: str | None, site: str | None, as_json: bool) -> None:
    from core.config import checking, drafts, paths

    place = (services, COMMAND_LINE, client, site)
    draft, places = drafts.read_draft(*place), drafts.survey_draft(*place)
    rows = [change.as_text(("published", "draft")) for change in draft.changes]
    notes = [f"Problem: {checking.describe({path: said})}" for path, said in draft.problems.items()]
    notes += [f"Conflict: {paths.dotted(path)} was published anew." for path in draft.conflicts]
    for one in places:
        if one.problem:
            notes.append(f"Would break {one.name}: {one.problem}")
        elif one.overridden:
            notes.append(
                f"Overridden by {one.name}: {', '.join(map(paths.dotted, one.overridden))}"
            )
    if reached := [one.name for one in places if one.reached]:
        notes.append(f"Reaches {', '.join(reached)}.")
    lines = [table(rows, "The draft has no changes."), *map(printable, notes)]
    report(as_json, draft.as_json(places), "\n".join(lines))


@app.command("get")
def get_value(
    path: SettingPath, client: Client = None, site: Site = None, as_json: AsJson = False
) -> None:
    """Show a value and the layer that it comes from."""
    from core.config import paths

    setting, resolved = paths.parse(path), _read(client, site)
    value, layer = resolved.value(setting), resolved.source(setting)
    report(as_json, {"value": value, "layer": layer}, f"{_shown(value)}  ({layer})")


# Unknown options are let through so that a negative number is a value, and is refused as one.
@app.command("set", context_settings={"ignore_unknown_options": True})
def set_value(
    path: SettingPath,
    value: Annotated[str, typer.Argument(help="Text or a number; JSON for a list or a group.")],
    client: Client = None,
    site: Site = None,
    note: Note = "",
    draft: ToDraft = False,
    as_json: AsJson = False,
) -> None:
    """Override a value in one layer. A site that does not exist yet is added."""
    from core.clients.registry import list_sites
    from core.config import drafts, editing, paths

    setting = paths.parse(path)
    changes = {setting: paths.read_value(setting, value)}
    with opened() as services:
        place = (services, COMMAND_LINE, client, site)
        if draft:
            drafts.stage(*place, changes=changes, note=note or None)
            show_draft(services, client, site, as_json)
            return
        known = [one.slug for one in list_sites(services, COMMAND_LINE, client)] if client else []
        editing.edit_config(*place, changes=changes, add_site=True, note=note)
    if site and site not in known:
        typer.echo(f"Added the site {site} to {client}, which had no site of that name.", err=True)
    get_value(path, client, site, as_json)


@app.command("unset")
def unset_value(
    path: SettingPath,
    client: Client = None,
    site: Site = None,
    note: Note = "",
    draft: ToDraft = False,
    as_json: AsJson = False,
) -> None:
    """Drop a layer's override, so that the value is inherited again."""
    from core.config import drafts, editing, paths

    with opened() as services:
        place, inherit = (services, COMMAND_LINE, client, site), [paths.parse(path)]
        if draft:
            drafts.stage(*place, inherit=inherit, note=note or None)
            show_draft(services, client, site, as_json)
            return
        version = editing.edit_config(*place, inherit=inherit, note=note)
    report(as_json, {"version": version}, f"This layer no longer sets {path}.")


@app.command("show")
def show(client: Client = None, site: Site = None, as_json: AsJson = False) -> None:
    """List every value with its layer."""
    from core.config import paths

    resolved = _read(client, site)
    rows = [
        {"path": paths.dotted(path), "layer": resolved.source(path), "value": value}
        for path, value in resolved.values.items()
    ]
    report(as_json, rows, table([row | {"value": _shown(row["value"])} for row in rows], ""))
