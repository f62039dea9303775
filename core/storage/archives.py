"""The file of a backup: a zip of two SQLite databases, whichever database they were taken from."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from core import clock
from core.errors import InvalidError, UnavailableError

TABLES, CHECKPOINTS = "signalbox.sqlite", "checkpoints.sqlite"
_MANIFEST = "manifest.json"
_MANIFEST_BYTES = 10_000
_FORMAT = 1
_KEPT_BEFORE_UPGRADES = 3


class Manifest(BaseModel):
    product: Literal["signalbox"]
    format: int
    created_at: datetime


@contextmanager
def workspace(beside: Path) -> Iterator[Path]:
    """Not in the system's temporary folder, which is often smaller than a database."""
    try:
        with tempfile.TemporaryDirectory(prefix=".signalbox-", dir=beside) as folder:
            yield Path(folder)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UnavailableError(f"Cannot write to {beside}: {cause}.") from None


def pin(home: Path, stack: ExitStack) -> dict[str, sqlite3.Connection]:
    """Readers that go on seeing each file as it is now, whatever is written later."""
    readers = {}
    for name in (TABLES, CHECKPOINTS):
        if (home / name).exists():
            reader = stack.enter_context(closing(sqlite3.connect(home / name, timeout=30)))
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
            readers[name] = reader
    return readers


def copy_pinned(readers: Mapping[str, sqlite3.Connection], folder: Path) -> None:
    for name, reader in readers.items():
        with closing(sqlite3.connect(folder / name)) as copy:
            reader.backup(copy)


def pack(folder: Path, file: Path) -> None:
    """`folder` is on the file's own disk, so the file appears whole or not at all."""
    manifest = Manifest(product="signalbox", format=_FORMAT, created_at=clock.now())
    draft = folder / "draft.zip"
    draft.touch(mode=0o600)
    with draft.open("wb") as written:
        with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, manifest.model_dump_json())
            for name in (TABLES, CHECKPOINTS):
                if (folder / name).exists():
                    archive.write(folder / name, name)
        os.fsync(written.fileno())
    draft.replace(file)


def read_manifest(file: Path) -> Manifest:
    try:
        with zipfile.ZipFile(file) as archive, archive.open(_MANIFEST) as stored:
            archive.getinfo(TABLES)
            return Manifest.model_validate_json(stored.read(_MANIFEST_BYTES))
    except OSError as error:
        raise InvalidError(f"Cannot read {file}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, ValidationError):
        raise InvalidError(
            f"{file} is not a file that `signalbox backup` wrote, or it is cut short."
        ) from None


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as db:
            whole = db.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            return whole and db.execute("PRAGMA foreign_key_check").fetchone() is None
    except sqlite3.DatabaseError:
        return False


def unpack(file: Path, folder: Path) -> Manifest:
    """Checks each database against its checksum, and then its pages and references."""
    manifest = read_manifest(file)
    if manifest.format != _FORMAT:
        raise InvalidError(f"{file} is from a newer Signalbox. Upgrade Signalbox.")
    damaged = InvalidError(f"{file} is damaged. Use another copy of it, or an earlier backup.")
    with zipfile.ZipFile(file) as archive:
        members = [one for one in archive.infolist() if one.filename in {TABLES, CHECKPOINTS}]
        if (size := sum(one.file_size for one in members)) > shutil.disk_usage(folder).free:
            raise InvalidError(f"Unpacking it takes {size >> 20:,} MB free in {folder.parent}.")
        try:
            unpacked = [Path(archive.extract(one, folder)) for one in members]
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise damaged from None
    if not all(map(_is_sound, unpacked)):
        raise damaged
    return manifest


def back_up_before_upgrade(home: Path, schema: str) -> Path:
    """The caller holds the write lock. One for each schema, so a failing start fills no disk."""
    kept = home / "backups"
    kept.mkdir(mode=0o700, exist_ok=True)
    file = kept / f"schema-{schema}.zip"
    with workspace(kept) as folder, ExitStack() as stack:
        copy_pinned(pin(home, stack), folder)
        pack(folder, file)
    by_age = sorted(kept.glob("schema-*.zip"), key=lambda one: one.stat().st_mtime)
    for old in by_age[:-_KEPT_BEFORE_UPGRADES]:
        old.unlink()
    return file
