"""The in-memory vector search against pgvector's: python -m bench.knowledge.pgvector

It needs a PostgreSQL with that extension first on the PATH.
"""

from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import psycopg

from bench.postgres import running_postgres
from bench.timing import ms_of
from core.models.vectors import Vector, unit

_NEAREST = "SELECT id FROM chunks ORDER BY vector <#> %s::vector LIMIT 10"


def _ms(search: Callable[[Vector], object], queries: Vector) -> float:
    return median(ms_of(search, query) for query in queries)


def _in_memory(vectors: Vector, query: Vector) -> object:
    return np.argpartition(vectors @ query, -10)[-10:]


def main() -> None:
    random = np.random.default_rng(1)
    with running_postgres(fsync=False) as server, psycopg.connect(server.create("vectors")) as db:
        db.execute("CREATE EXTENSION vector")

        def ask(query: Vector) -> object:
            return db.execute(_NEAREST, [str(query.tolist())]).fetchall()

        for size in (100, 1_000, 20_000):
            queries, vectors = np.split(unit(random.random((size + 50, 384), np.float32)), [50])
            db.execute("CREATE TABLE chunks (id int, vector vector(384))")
            with db.cursor().copy("COPY chunks FROM STDIN") as copy:
                for number, vector in enumerate(vectors):
                    copy.write_row((number, str(vector.tolist())))
            ours, exact = _ms(partial(_in_memory, vectors), queries), _ms(ask, queries)
            db.execute("CREATE INDEX ON chunks USING hnsw (vector vector_ip_ops)")
            print(
                f"{size} chunks: {ours:.2f} ms in memory, {exact:.2f} ms exact, "
                f"{_ms(ask, queries):.2f} ms with HNSW"
            )
            db.execute("DROP TABLE chunks")


if __name__ == "__main__":
    main()
