"""Importing a batch of FAQ tables and documents. A refused file holds up no other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from core.accounts.access import Actor, Right
from core.clients.registry import get_client
from core.errors import InvalidError
from core.knowledge.documents import ImportedDocument, import_document
from core.knowledge.entries import Entry, Imported, count_entries, import_entries
from core.knowledge.faq_files import HEADINGS, REQUIRED, read_entries
from core.knowledge.reading.files import READERS
from core.progress import Stages, unwatched
from core.services import Services
from core.table_files import holds_table

_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ""}


@dataclass
class Batch:
    faq: Imported | None = None
    documents: list[ImportedDocument] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)
    """Each file's name and the cause."""
    entries: int = 0
    """All that the client has now, chunks included."""

    def describe(self) -> list[str]:
        lines = [one.describe() for one in self.documents]
        if self.faq:
            lines.append(f"Added {self.faq.added} entries and updated {self.faq.updated}.")
        return lines


def _named(path: Path) -> Iterator[tuple[Path, str]]:
    """Within a folder, a file is named by its path from there: many may be index.html."""
    if not path.is_dir():
        yield path, path.name
        return
    for file in sorted(filter(Path.is_file, path.rglob("*"))):
        name = file.relative_to(path)
        # Word and Excel keep a ~$ file beside each one that is open.
        if not any(part.startswith((".", "~$")) for part in name.parts):
            yield file, name.as_posix()


def _is_table(path: Path) -> bool:
    ending = path.suffix.lower()
    may_be = ending == ".txt" or ending not in READERS
    return ending in _TABLES or (may_be and holds_table(path, REQUIRED, HEADINGS))


def _join(faq: dict[str, Entry], path: Path) -> None:
    entries = {entry.id: entry for entry in read_entries(path)}
    if clash := next((one for one in entries.values() if faq.get(one.id, one) != one), None):
        raise InvalidError(
            f"{path.name} has the same id or question as an earlier file, but other content: "
            f"{clash.question[:80]!r}. Remove one, or give each its own id."
        )
    faq.update(entries)


def import_files(
    services: Services,
    actor: Actor,
    slug: str,
    paths: Sequence[Path],
    stages: Stages = unwatched,
    *,
    replace: bool = False,
) -> Batch:
    """`replace` drops the stored FAQ, unless a file was refused: it may be the replacement."""
    client = get_client(services, actor, Right.TUNE, slug)
    batch, faq = Batch(), dict[str, Entry]()
    for given in paths:
        if not (files := list(_named(given))):
            batch.refused.append((given.name, f"The folder {given} has no files."))
        for path, name in files:
            try:
                if _is_table(path):
                    _join(faq, path)
                elif any(name == one.name for one in batch.documents):
                    raise InvalidError(f"{path} has the same name as an earlier file. Rename it.")
                else:
                    done = import_document(services, actor, slug, path, name, partial(stages, name))
                    batch.documents.append(done)
            except InvalidError as error:
                batch.refused.append((name, str(error)))
    replace = replace and not batch.refused
    if faq or replace:
        progress = partial(stages, "Embedding the FAQ")
        batch.faq = import_entries(
            services, actor, slug, list(faq.values()), replace=replace, progress=progress
        )
    with services.db.read() as db:
        batch.entries = count_entries(db, client)
    return batch
