"""The team's figures over 100,000 made-up chat reviews, against fetching those rows."""

import random
import statistics
import timeit
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import insert, select

from bench.scratch import scratch_desk
from core import clock, ids
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.conversations.tables import conversations
from core.reviews.causes import CAUSES
from core.reviews.figures import read_team
from core.reviews.tables import reviews
from core.services import Services
from graphs.routing.chat import send_message

REVIEWS = 100_000


def multiply_review(services: Services, count: int, days: int) -> None:
    """Adds decided copies of the first review, each in a conversation of its own."""
    rng, now = random.Random(7), clock.now()
    with services.db.write() as db:
        review = dict(db.execute(select(reviews).limit(1)).mappings().one())
        its = select(conversations).where(conversations.c.id == review["conversation_id"])
        conversation = dict(db.execute(its).mappings().one())
        cited = review["details"] | {"citations": [{"id": "1", "title": "Prices", "score": 0.4}]}
        talks, copies = [], []
        for _ in range(count):
            name, person = ids.new_id(), f"operator-{rng.randrange(5)}"
            decided = now - timedelta(days=rng.uniform(0, days))
            opened = decided - timedelta(minutes=1 + rng.expovariate(1 / 6))
            talks.append(conversation | {"id": name, "ref": name, "review_id": None})
            copies.append(
                review
                | {"id": name, "conversation_id": name, "status": "done", "thread_id": None}
                | {"created_at": opened, "due_at": opened + timedelta(minutes=15)}
                | {"decided_at": decided, "decided_by": person, "owner": person}
                | {"claimed_at": decided - timedelta(seconds=rng.uniform(5, 60))}
                | {"decision": rng.choice(["approve", "edit", "respond"])}
                | {"cause": rng.choice(list(CAUSES)[:6])}
                | {"details": rng.choice([review["details"], cited])}
            )
        db.execute(insert(conversations), talks)
        db.execute(insert(reviews), copies)


def _seconds(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=5))


def measure() -> None:
    with scratch_desk() as desk:
        services = desk.services
        create_client(services, SYSTEM, "acme", "blank")
        send_message(desk, SYSTEM, "acme", Incoming("c", "I want to talk to a human"))
        multiply_review(services, REVIEWS, 180)

        def fetch() -> object:
            with services.db.read() as db:
                return db.execute(select(reviews)).all()

        floor = _seconds(fetch)
        print(f"Fetching {REVIEWS:,} reviews of 180 days: {floor:.2f} s")
        for days in (7, 30, 90):
            took = _seconds(lambda: read_team(services, SYSTEM, None, days))  # noqa: B023
            print(f"Figures for {days} days: {took:.2f} s, {took / floor:.2f}× that")
