"""What the sweep for missed deadlines costs: python -m bench.deadlines"""

import json
from datetime import timedelta
from statistics import median
from unittest.mock import patch

from sqlalchemy import insert, select

from bench.scratch import scratch_desk
from bench.timing import ms_of
from core import clock, ids
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config.editing import edit_config
from core.config.paths import Values
from core.conversations.intake import Incoming
from core.conversations.tables import conversations
from core.deliveries.history import list_deliveries
from core.deliveries.webhooks import add_webhook
from core.reviews.overdue import flag_overdue
from core.reviews.tables import reviews
from core.services import Services
from graphs.routing.chat import send_message


def _sweep_ms(services: Services) -> float:
    return round(ms_of(flag_overdue, services), 1)


def _copy_review(services: Services, copies: int) -> None:
    with services.db.write() as db:
        chat, review = (db.execute(select(t)).mappings().one() for t in (conversations, reviews))
        keys = [ids.new_id() for _ in range(copies)]
        db.execute(
            insert(conversations), [{**chat, "id": k, "ref": k, "review_id": k} for k in keys]
        )
        db.execute(insert(reviews), [{**review, "id": k, "conversation_id": k} for k in keys])


def measure(count: int) -> dict[str, float]:
    with scratch_desk() as desk:
        services = desk.services
        create_client(services, SYSTEM, "acme", "blank")
        # No worker runs, so alerts are queued and never sent.
        add_webhook(services, SYSTEM, "alerts", "http://127.0.0.1:1/", ["review.overdue"])
        send_message(desk, SYSTEM, "acme", Incoming("c", "I want to talk to a human"))
        _copy_review(services, count - 1)
        idle = median(_sweep_ms(services) for _ in range(21))
        hours: Values = {
            ("review", "opening_hours"): ["Mon-Fri 9-17"],
            ("review", "overdue_minutes"): 30,
        }
        edit_config(services, SYSTEM, "acme", None, changes=hours)
        edited = _sweep_ms(services)
        with patch.object(clock, "now", return_value=clock.now() + timedelta(days=7)):
            flood, following = _sweep_ms(services), _sweep_ms(services)
        return {
            "reviews": count,
            "idle_ms": idle,
            "after_edit_ms": edited,
            "all_late_ms": flood,
            "next_ms": following,
            "alerts": len(list_deliveries(services, SYSTEM)),
        }


if __name__ == "__main__":
    print(json.dumps([measure(1_000), measure(10_000)], indent=2))
