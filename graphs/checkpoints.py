"""Where paused runs are kept."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from core.services import Services
from core.storage.database import connect_sqlite

# State is plain JSON, so no class of ours ever needs to be rebuilt from a checkpoint.
SERDE = JsonPlusSerializer(allowed_msgpack_modules=None)


@contextmanager
def open_checkpoints(services: Services) -> Iterator[BaseCheckpointSaver[str]]:
    if url := services.db.postgres_url:
        from langgraph.checkpoint.postgres import PostgresSaver
        from psycopg import Connection
        from psycopg.rows import DictRow, dict_row
        from psycopg_pool import ConnectionPool

        with ConnectionPool[Connection[DictRow]](
            url.render_as_string(hide_password=False),
            min_size=1,
            max_size=2,
            check=ConnectionPool.check_connection,
            kwargs={"autocommit": True, "row_factory": dict_row},
        ) as pool:
            postgres = PostgresSaver(pool, serde=SERDE)
            with services.db.alone():
                postgres.setup()
            yield postgres
    else:
        with services.db.alone():
            connection = connect_sqlite(services.home / "checkpoints.sqlite", autocommit=False)
            sqlite = SqliteSaver(connection, serde=SERDE)
            sqlite.setup()
        with closing(connection):
            yield sqlite
