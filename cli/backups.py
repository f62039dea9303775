from pathlib import Path
from typing import Annotated

import typer

from cli.terminal import AsJson, opened, report
from core.errors import InvalidError


def backup(file: Path, as_json: AsJson = False) -> None:
    """Write all stored data to one file. A server can go on running."""
    from core.settings import read_settings
    from core.storage.archives import TABLES
    from graphs.backups.taking import back_up

    settings = read_settings()
    if not (settings.database_url or (settings.home.expanduser() / TABLES).exists()):
        raise InvalidError(
            f"There is nothing to back up in {settings.home}. "
            "Set SIGNALBOX_HOME or SIGNALBOX_DATABASE_URL as for the server."
        )
    with opened() as services:
        held = back_up(services, file.expanduser())
    report(as_json, held.model_dump(mode="json"), f"Backed up {held} to {file}.")


def restore(
    file: Path,
    check: Annotated[bool, typer.Option("--check", help="Only check the file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Load a backup into an empty data folder or database."""
    from graphs.backups import restoring

    with opened() as services:
        held = restoring.restore(services, file.expanduser(), check_only=check)
    opening = "The file is sound. It holds" if check else "Restored"
    text = f"{opening} {held}, as of {held.created_at:%Y-%m-%d %H:%M} UTC."
    report(as_json, held.model_dump(mode="json"), text)
