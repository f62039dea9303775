"""Search among many generated messages: python -m bench.conversation_search [--database-url URL]

The URL must name an empty PostgreSQL database, which is left filled.
"""

import argparse
import random
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import accumulate
from statistics import median
from typing import Any

from sqlalchemy import insert, select, text

from bench.scratch import scratch_desk
from bench.timing import ms_of
from core import clock
from core.accounts.access import SYSTEM, Right
from core.clients.registry import get_client
from core.clients.templates import create_client
from core.conversations.search import indexing
from core.conversations.search.filters import Filters
from core.conversations.search.finding import search
from core.conversations.tables import conversations, messages, turns
from core.services import Services
from core.visitors.tables import visitors

CONVERSATIONS, TURNS, WORDS = 20_000, 3, 20
_VOCABULARY = [
    "".join(random.Random(rank).choices("abcdefghijklmnopqrstuvwxyz", k=7))
    for rank in range(20_000)
]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_VOCABULARY) + 1)))
SEARCHES = {
    "no filter": Filters(),
    "an order number": Filters(text="ORD-112345"),
    "a rare word": Filters(text=_VOCABULARY[5_000]),
    "the commonest word": Filters(text=_VOCABULARY[0]),
    "a phrase of common words": Filters(text=f'"{_VOCABULARY[1]} {_VOCABULARY[2]}"'),
    "two words, by prefix": Filters(text=f"{_VOCABULARY[20][:4]} {_VOCABULARY[50][:4]}"),
    "a visitor's email": Filters(visitor="person12345@example.com"),
    "intent and outcome": Filters(intent="pricing", outcome="clarified"),
}


def fill(services: Services) -> None:
    chance, now = random.Random(1), clock.now()
    mine = {"client_id": get_client(services, SYSTEM, Right.READ, "bench").id}
    rows: dict[Any, list[dict[str, Any]]] = {
        t: [] for t in (visitors, conversations, messages, turns)
    }
    for number in range(1, CONVERSATIONS + 1):
        key, at = f"{number:032x}", now - timedelta(minutes=CONVERSATIONS - number)
        email = {"value": f"person{number}@example.com", "source": "visitor", "at": at.isoformat()}
        rows[visitors].append({"id": number, "ref": f"v{number}", "profile": {"email": email}})
        rows[conversations].append(
            {"id": key, "ref": f"c{number}", "number": 1, "visitor_id": number, "channel": "demo"}
            | {"memory": {}, "started_at": at, "active_at": at}
        )
        its = {"conversation_id": key, "created_at": at}
        for place, role in enumerate(["visitor", "assistant"] * TURNS):
            said = chance.choices(_VOCABULARY, cum_weights=_ZIPF, k=WORDS)
            said += [] if place else [f"ORD-{100_000 + number}"]
            serial = len(rows[messages]) + 1
            rows[messages].append(its | {"id": serial, "role": role, "text": " ".join(said)})
            if role == "visitor":
                result = {
                    "intent": chance.choice(["pricing", "product", "support", "demo"]),
                    "action": chance.choice(["answer", "answer", "answer", "clarify"]),
                    "agent": "knowledge",
                }
                rows[turns].append(
                    its
                    | {"id": f"{serial:032x}", "message_id": serial, "status": "answered"}
                    | {"attempts": 1, "result": result, "inputs": {}, "trace_id": key}
                )
    with services.db.write() as db:
        for table, values in rows.items():
            db.execute(insert(table).values(mine), values)


def _ms(action: Callable[[], object], rounds: int = 5) -> float:
    return median(ms_of(action) for _ in range(rounds))


def _analyse(services: Services) -> None:
    """As autovacuum would have, over a real history."""
    if services.db.postgres_url:
        with services.db.write() as db:
            db.execute(text("ANALYZE"))


def _scan(services: Services) -> None:
    with services.db.read() as db:
        db.execute(select(messages.c.id).where(messages.c.text.ilike("%ORD-112345%"))).all()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database-url")
    with scratch_desk(database_url=parser.parse_args().database_url) as desk:
        services = desk.services
        create_client(services, SYSTEM, "bench", "blank")
        fill(services)
        _analyse(services)
        took = _ms(partial(indexing.catch_up, services, 3_600), 1)
        print(f"Indexed {CONVERSATIONS * TURNS * 2:,} messages in {took / 1000:.0f} s")
        _analyse(services)
        scan = _ms(partial(_scan, services))
        print(f"One unindexed scan of their text: {scan:.0f} ms")
        for name, filters in SEARCHES.items():
            took = _ms(partial(search, services, SYSTEM, filters))
            total = search(services, SYSTEM, filters).total
            print(f"{name:26} {total:6,} found {took:5.0f} ms {took / scan:5.2f}× the scan")


if __name__ == "__main__":
    main()
