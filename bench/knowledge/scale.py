"""The first stage of a search of 100,000 chunks against an exact dot-product search, turn about."""

import random
import time
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit

import numpy as np
from threadpoolctl import threadpool_limits

from bench.knowledge.covid import with_typos
from core.knowledge.entries import Entry
from core.knowledge.index import Index, Segment
from core.knowledge.search import search
from core.models.encoder import Encoder
from core.models.vectors import Vector, unit
from core.table_files import read_table
from graphs.desk import Desk

CHUNKS, QUERIES, HITS = 100_000, 200, 3


def _exact(vectors: Vector, query: Vector) -> object:
    scores = vectors @ query
    top = np.argpartition(-scores, HITS)[:HITS]
    return top[np.argsort(-scores[top])]


def measure(desk: Desk, data: Path) -> None:
    """A chunk is three of FM2's Wikipedia sentences, and a query one of its claims."""
    rows = [
        row.cells for row in read_table(data / "fm2/test.csv", ["claim", "evidence", "article"])
    ]
    rng, real = random.Random(0), desk.services.encoder()
    picks = (rng.sample(rows, 3) for _ in range(CHUNKS))
    chunks = [
        Entry(
            id=str(number),
            question=picked[0]["article"],
            answer=" ".join(row["evidence"] for row in picked),
            document_id="wikipedia",
        )
        for number, picked in enumerate(picks)
    ]
    shape = (CHUNKS + 1, len(real.embed("")))
    drawn = unit(np.random.default_rng(0).standard_normal(shape, np.float32))
    query, vectors = drawn[0], drawn[1:]
    # A mended query is embedded again, and embedding is not what is measured.
    instant = Encoder(real.name, lambda _: drawn[:1])
    claims = [row["claim"] for row in rng.sample(rows, QUERIES)]
    forms = {"as written": claims, "with typos": [with_typos(claim, rng) for claim in claims]}

    for size in (30, CHUNKS):
        started = time.perf_counter()
        index = Index(instant, [Segment(chunks[:size], vectors[:size])])
        print(f"{size:,} chunks: indexed in {time.perf_counter() - started:.1f} s")
        for form, texts in forms.items():
            with threadpool_limits(1):
                times = [
                    (
                        timeit(
                            partial(search, index, text, HITS, lambda _: query, quick=True),
                            number=1,
                        ),
                        timeit(partial(_exact, vectors[:size], query), number=1),
                    )
                    for text in texts
                ]
            hybrid, exact = (1000 * median(column) for column in zip(*times, strict=True))
            print(f"  {form}: {hybrid:.2f} ms, exact {exact:.2f} ms, {hybrid / exact:.2f}×")
