"""A backup goes into an empty database, whole or not at all."""

import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, exists, select, update

from core.accounts.tables import api_keys, audit_log, people
from core.clients.tables import clients
from core.conversations.tables import messages
from core.errors import ConflictError, InvalidError
from core.services import Services
from core.storage import archives
from core.storage.copying import copy_tables
from core.storage.database import connect_sqlite, lock
from core.storage.migrations import NewerSchemaError
from graphs.backups.contents import Contents, contents_of, opened_copy
from graphs.backups.threads import copy_threads
from graphs.checkpoints import open_checkpoints


def _require_empty(services: Services, db: Connection) -> None:
    """A server that was only started has stored nothing that counts."""
    tables = (clients, people, api_keys, audit_log)
    if any(db.scalar(select(exists().select_from(table))) for table in tables):
        place, way = (
            ("The database", "SIGNALBOX_DATABASE_URL to a new database")
            if services.db.postgres_url
            else (services.home, "SIGNALBOX_HOME to a new folder")
        )
        raise ConflictError(f"{place} already holds data, which is never overwritten. Set {way}.")


def _into_postgres(services: Services, copy: Services) -> None:
    with (
        open_checkpoints(copy) as saved,
        open_checkpoints(services) as checkpoints,
        copy.db.read() as source,
        services.db.write() as db,
    ):
        lock(db, "migrations")
        _require_empty(services, db)
        copy_threads(source, saved, checkpoints)
        copy_tables(source, db)
        # The two databases' search indexes have no form in common. The worker builds it anew.
        db.execute(update(messages).values(searchable=None))


def _into_sqlite(services: Services, copy: Services) -> None:
    with FileLock(services.home / "migrate.lock"):
        with services.db.read() as db:
            _require_empty(services, db)
        # The tables come last: until they are in, the restore can simply be run again.
        for name in (archives.CHECKPOINTS, archives.TABLES):
            if (copy.home / name).exists():
                with (
                    closing(sqlite3.connect(copy.home / name)) as source,
                    closing(connect_sqlite(services.home / name, autocommit=True)) as target,
                ):
                    source.backup(target)


def restore(services: Services, file: Path, *, check_only: bool = False) -> Contents:
    archives.read_manifest(file)
    if not check_only:
        with services.db.read() as db:
            _require_empty(services, db)
    try:
        with archives.workspace(services.home) as folder:
            manifest = archives.unpack(file, folder)
            with opened_copy(services, folder) as copy:
                if not check_only:
                    (_into_postgres if services.db.postgres_url else _into_sqlite)(services, copy)
                return contents_of(copy, file, manifest.created_at)
    except NewerSchemaError:
        raise InvalidError(f"{file} is from a newer Signalbox. Upgrade Signalbox.") from None
