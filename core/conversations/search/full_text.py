"""The table `message_words`: FTS5 on SQLite, and a tsvector under a GIN index on PostgreSQL.

It is not among the declared tables, since the two have no form in common.
"""

import time
from collections.abc import Mapping, Sequence

from sqlalchemy import (
    Connection,
    Integer,
    Select,
    cast,
    column,
    delete,
    literal,
    select,
    table,
    text,
)
from sqlalchemy.dialects.postgresql import TSQUERY

from core.conversations.search.words import Term
from core.storage.database import Database

_index = table("message_words", column("rowid", Integer), column("words"))
_PUT_SQLITE = text("INSERT OR REPLACE INTO message_words (rowid, words) VALUES (:id, :words)")
_PUT_POSTGRES = text(
    "INSERT INTO message_words (rowid, words) VALUES (:id, CAST(:words AS tsvector)) "
    "ON CONFLICT (rowid) DO UPDATE SET words = excluded.words"
)
_MERGE = text("INSERT INTO message_words (message_words, rank) VALUES ('merge', :pages)")
_MERGED_PAGES = 100


def _is_sqlite(db: Connection) -> bool:
    return db.dialect.name == "sqlite"


def put(db: Connection, words_by_message: Mapping[int, Sequence[str]]) -> None:
    def stored(words: Sequence[str]) -> str:
        placed = (f"'{word}':{at}" for at, word in enumerate(words, 1))
        return " ".join(words if _is_sqlite(db) else placed)

    rows = [{"id": key, "words": stored(words)} for key, words in words_by_message.items()]
    db.execute(_PUT_SQLITE if _is_sqlite(db) else _PUT_POSTGRES, rows)


def remove(db: Connection, message_ids: Select[int]) -> None:
    db.execute(delete(_index).where(_index.c.rowid.in_(message_ids)))


def compact(database: Database) -> None:
    """FTS5 only marks a row as deleted. Its words stay in the index until that is merged.

    In steps, between which turns can write. A negative one begins a merge of everything.
    """
    changes, pages = text("SELECT total_changes()"), -_MERGED_PAGES
    while not database.postgres_url:
        with database.write() as db:
            before = db.scalar(changes)
            db.execute(_MERGE, {"pages": pages})
            if db.scalar(changes) - before < 2:
                return
        pages = _MERGED_PAGES
        time.sleep(0.001)


def messages_with(db: Connection, term: Term) -> Select[int]:
    """Their ids. A term's words hold only letters and digits, so quoting them is enough."""
    if _is_sqlite(db):
        found = _index.c.words.op("MATCH")(f'"{" ".join(term.words)}"{"*" * term.prefix}')
    else:
        phrase = " <-> ".join(f"'{word}'" for word in term.words) + ":*" * term.prefix
        found = _index.c.words.op("@@")(cast(literal(phrase), TSQUERY))
    return select(_index.c.rowid).where(found)
