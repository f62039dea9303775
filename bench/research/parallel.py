"""Six dimensions against slow sources: in parallel, in sequence, and once more from the cache."""

import time
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from bench.loopback import serving
from bench.research.driving import add_client, research
from bench.scratch import scratch_desk

QUESTION = "Go vs Python for testing deep learning models"
RECORDINGS = {
    "wikipedia": "search.json",
    "duckduckgo": "html_results.html",
    "hackernews": "search_comments_2018.json",
    "arxiv": "search_10.xml",
    "github": "search_repositories_3.json",
}
_DELAY_SECONDS = 1
_ROUNDS = 5


def measure(data: Path) -> dict[str, Any]:
    requests: list[str] = []

    def replay(path: str, _: bytes) -> tuple[str, bytes]:
        requests.append(path)
        time.sleep(_DELAY_SECONDS)
        name = urlsplit(path).path.strip("/")
        return "text/plain", (data / "source_replies" / name / RECORDINGS[name]).read_bytes()

    with serving(replay) as url:
        settings: dict[str, Any] = {f"{name}_url": f"{url}/{name}" for name in RECORDINGS}
        settings |= {f"{name}_per_minute": 0 for name in RECORDINGS}
        with scratch_desk(**settings) as desk:

            def timed(slug: str) -> tuple[float, int]:
                requests.clear()
                began = time.perf_counter()
                run = research(desk, slug, QUESTION, list(RECORDINGS))
                assert run.assessment
                assert len(run.assessment.dimensions) == 6
                return time.perf_counter() - began, len(requests)

            # A new client each time, since each has a cache of its own.
            parallel, sequential = [], []
            for round_ in range(_ROUNDS):
                add_client(desk, f"parallel-{round_}", use_nli=False)
                add_client(desk, f"sequential-{round_}", use_nli=False, parallel=False)
                parallel.append(timed(f"parallel-{round_}"))
                sequential.append(timed(f"sequential-{round_}"))
            repeated = timed("parallel-0")
    fast, slow = (median(seconds for seconds, _ in runs) for runs in (parallel, sequential))
    return {
        "parallel ÷ sequential": fast / slow,
        "parallel, seconds": fast,
        "sequential, seconds": slow,
        "requests, parallel": parallel[0][1],
        "requests, sequential": sequential[0][1],
        "requests, repeated": repeated[1],
        "repeated, seconds": repeated[0],
    }
