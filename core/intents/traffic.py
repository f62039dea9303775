"""How a client's latest messages were routed: by layer, and by version for a canary."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.conversations.tables import conversations, turns
from core.intents import mining
from core.intents.tables import intent_cases
from core.services import Services

LATEST = 5_000
_COMPLAINTS = {"thumbs_down", "misunderstood", "operator_edit", "handoff", "rephrased"}


@dataclass
class Counts:
    messages: int = 0
    clarified: int = 0
    refused: int = 0
    complaints: int = 0
    picks: int = 0
    """Clarifying questions that the visitor answered by choosing a topic."""
    needless: int = 0
    """Picks of what had been the best guess anyway."""

    def add(self, result: dict[str, Any], reasons: list[str], picked: str | None) -> None:
        self.messages += 1
        self.clarified += result.get("action") == "clarify"
        self.refused += result.get("action") == "refuse"
        self.complaints += not _COMPLAINTS.isdisjoint(reasons)
        self.picks += picked is not None
        self.needless += picked == result["intent"]


@dataclass
class Traffic:
    total: Counts = field(default_factory=Counts)
    simulated: int = 0
    layers: Counter[str] = field(default_factory=Counter)
    versions: dict[int, Counts] = field(default_factory=lambda: defaultdict(Counts))
    """While there is a canary, only since its first message, so that both saw the same days."""


def read_traffic(services: Services, actor: Actor, slug: str) -> Traffic:
    """Of messages that were classified. The playground's are left out."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
    mining.mine(services, client, batches=5)
    query = (
        select(
            turns.c.result, conversations.c.channel, intent_cases.c.reasons, intent_cases.c.picked
        )
        .join_from(turns, conversations, conversations.c.id == turns.c.conversation_id)
        .outerjoin(intent_cases, intent_cases.c.turn_id == turns.c.id)
        .where(turns.c.client_id == client.id, conversations.c.channel != "playground")
        .order_by(turns.c.id.desc())
        .limit(LATEST)
    )
    with services.db.read() as db:
        rows = db.execute(query).all()

    traffic, comparing = Traffic(), client.canary_version is None
    for result, channel, reasons, picked in reversed(rows):
        if not result.get("layer") or result.get("basis") == "choice":
            continue
        traffic.total.add(result, reasons or [], picked)
        traffic.simulated += channel == "demo"
        traffic.layers[result["layer"]] += 1
        version = result.get("model_version")
        comparing = comparing or version == client.canary_version
        if version and comparing:
            traffic.versions[version].add(result, reasons or [], picked)
    return traffic
