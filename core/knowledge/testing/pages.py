"""Finding the document or FAQ entry that a person names by path, title, address or id."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from sqlalchemy import select

from core import text
from core.clients.registry import Client
from core.errors import InvalidError
from core.knowledge.entries import Entry
from core.knowledge.keeping import client_index
from core.knowledge.tables import documents
from core.services import Services

_ENDING = re.compile(r"\.(mdx?|markdown|html?|txt|pdf|docx)$")
_NAMED = 3


def page_of(entry: Entry) -> str:
    """A document's passages are one page, and so are FAQ entries with the same answer."""
    return entry.document_id or entry.answer


def _path(name: str) -> str:
    return text.caseless(name.replace("\\", "/")).removeprefix("./").strip("/")


def _address(name: str) -> str:
    """Without its scheme or anchor."""
    try:
        parts = urlsplit(name)
    except ValueError:
        return name
    path = _ENDING.sub("", unquote(parts.path)).removesuffix("/index").rstrip("/")
    return f"{parts.netloc.removeprefix('www.')}{path}?{parts.query}".rstrip("?").casefold()


class Pages:
    def __init__(self, entries: Iterable[Entry], stored: Mapping[str, tuple[str, str]]) -> None:
        """`stored` has each document's name, and its path with its folder's, by its id."""
        self._names = {page: name for page, (name, _) in stored.items()}
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._tails: dict[str, set[str]] = defaultdict(set)
        self._addresses: dict[str, set[str]] = defaultdict(set)
        self._titles: dict[str, set[str]] = defaultdict(set)
        self._folders: set[str] = set()
        for page, (name, path) in stored.items():
            self._whole[_path(name)].add(page)
            self._folders.update(_path(name).split("/")[:-1])
            for parts in (_path(name).split("/"), _path(path).split("/")):
                for tail in ("/".join(parts[at:]) for at in range(len(parts))):
                    self._tails[tail].add(page)
                    self._tails[_ENDING.sub("", tail)].add(page)
        for entry in entries:
            self._add(entry, page_of(entry))

    def _add(self, entry: Entry, page: str) -> None:
        self._names.setdefault(page, entry.id)
        self._whole[_path(entry.id)].add(page)
        title = entry.question.partition(" › ")[0]
        for said in (entry.question, title, *entry.also_asked):
            self._titles[text.phrase(said)].add(page)
        if entry.link:
            self._addresses[_address(entry.link)].add(page)

    def find(self, name: str) -> set[str]:
        """Each page that it may mean, as `page_of` gives it."""
        path = _path(name)
        # The folder that was imported may go by another name in the file of questions.
        top, _, within = path.partition("/")
        within = "" if top in self._folders else within
        looks = (
            (self._whole, path),
            (self._addresses, _address(name)),
            (self._tails, path),
            (self._titles, text.phrase(name)),
            (self._whole, within),
            (self._tails, within),
        )
        return next((known[key] for known, key in looks if key and key in known), set())

    def check(self, name: str) -> None:
        """Raises InvalidError unless it names exactly one page."""
        if len(found := self.find(name)) > 1:
            some = ", ".join(sorted(self._names[page] for page in found)[:_NAMED])
            raise InvalidError(
                f"“{name}” fits {len(found)} pages, such as {some}. Give its path or id."
            )
        if not found:
            close = difflib.get_close_matches(name, list(self._names.values()), 1, 0.75)
            advice = "Give a document's path, title or address, or a FAQ entry's id or question."
            advice = f"Did you mean {close[0]}?" if close else advice
            raise InvalidError(f"No stored page is called “{name}”. {advice}")

    def name_of(self, entry: Entry) -> str:
        """As a question may name it."""
        return self._names.get(entry.document_id or "", entry.question)


def stored_pages(services: Services, client: Client) -> Pages:
    query = select(*documents.c["id", "name", "folder", "path"]).filter_by(client_id=client.id)
    with services.db.read() as db:
        stored = {
            row.id: (row.name, str(PurePosixPath(row.folder or "", row.path)))
            for row in db.execute(query)
        }
    return Pages(client_index(services, client).entries.values(), stored)
