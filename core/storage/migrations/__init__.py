"""Alembic owns the schema. A file in versions/ is named for its revision: 0001_subject.py."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from core.errors import UnavailableError

_HERE = Path(__file__).parent


def upgrade(db: Connection) -> None:
    known = sorted(path.name[:4] for path in (_HERE / "versions").glob("[0-9]*.py"))
    stored = None
    if inspect(db).has_table("alembic_version"):
        stored = db.scalar(text("SELECT version_num FROM alembic_version"))
    if stored == known[-1]:
        return
    if stored is not None and stored not in known:
        raise UnavailableError(
            f"The database has schema {stored}, from a newer Signalbox. Upgrade Signalbox."
        )

    # Imported only when there is work, to keep every other start quick.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, "head")
