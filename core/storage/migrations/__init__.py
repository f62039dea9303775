"""Alembic owns the schema. A file in versions/ is named for its revision: 0001_subject.py."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from core.errors import UnavailableError

_HERE = Path(__file__).parent


class NewerSchemaError(UnavailableError):
    pass


def _known() -> list[str]:
    return sorted(path.name[:4] for path in (_HERE / "versions").glob("[0-9]*.py"))


def current_schema() -> str:
    return _known()[-1]


def stored_schema(db: Connection) -> str | None:
    """None for a new database. One that this release cannot know is refused."""
    if not inspect(db).has_table("alembic_version"):
        return None
    stored: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if stored is not None and stored not in _known():
        raise NewerSchemaError(
            f"The database has schema {stored}, from a newer Signalbox, and this one knows up to "
            f"{current_schema()}. Upgrade Signalbox, or restore a backup from before the upgrade."
        )
    return stored


def upgrade(db: Connection) -> None:
    # Imported only when there is work, to keep every other start quick.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, "head")
