"""What a replay found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from sqlalchemy import select

from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.conversations.records import Channel, Role
from core.conversations.tables import messages
from core.replay.tables import imported_transcripts
from core.replay.talks import Said
from core.routing.facts import Action
from core.services import Services
from core.text import counted

COUNTED = {
    "demo_offers": "Demo offers",
    "suggestions": "Suggestions",
    "no_answers": "No answer",
    "clarifications": "Clarifications",
    "reviews": "Reviews",
    "refusals": "Refusals",
}


Kind = Literal[Action, "no_answer"]


def _kind(action: Action, *, unanswered: bool) -> Kind:
    return "no_answer" if action == "answer" and unanswered else action


@dataclass(frozen=True)
class Decision:
    action: Action
    reason: str
    interest_score: float
    counts_as: str | None = None
    """A key of `COUNTED`. A demo that was asked for is no offer, and joining is no review."""
    source: str = ""
    """Of the reply: see `Route.source`."""
    unanswered: bool = False
    reply: str = ""
    """What the visitor would read. It is written only for a turn that changes."""
    choices: Sequence[str] = ()

    @property
    def kind(self) -> Kind:
        """The action, with "I do not know" told apart from an answer."""
        return _kind(self.action, unanswered=self.unanswered)

    def drifts_from(self, said: Said) -> bool:
        """From what really happened. The same source is the same reply, whatever was recorded."""
        if said.action is None or (said.action, said.source) == (self.action, self.source):
            return False
        return _kind(said.action, unanswered=said.unanswered) != self.kind


@dataclass(frozen=True)
class Changed:
    turn_id: str
    talk_id: str
    message_id: int
    conversation_id: str
    channel: Channel | None
    text: str
    before: Decision
    after: Decision
    first: bool
    """No earlier turn of its conversation changed, so the visitor would really have written it."""

    def as_json(self) -> dict[str, Any]:
        return {
            "turn_id": self.turn_id,
            "before": self.before.action,
            "after": self.after.action,
            "conversation_id": self.conversation_id,
            "channel": self.channel or "imported",
            "text": self.text,
            "reason_before": self.before.reason,
            "reason_after": self.after.reason,
            "kind_before": self.before.kind,
            "kind_after": self.after.kind,
            "reply_before": self.before.reply,
            "reply_after": self.after.reply,
            "first": self.first,
        }


@dataclass
class Sample:
    """Of conversations."""

    conversations: int = 0
    imported: int = 0
    simulated: int = 0
    in_experiment: int = 0


@dataclass
class Preview:
    turns: int = 0
    sample: Sample = field(default_factory=Sample)
    before: Counter[str | None] = field(default_factory=Counter)
    after: Counter[str | None] = field(default_factory=Counter)
    changed: list[Changed] = field(default_factory=list)
    """Turns with another kind of decision."""
    other_replies: list[Changed] = field(default_factory=list)
    """Turns with the same kind, and a reply from another source."""
    drifted: int = 0
    """Turns that the published config already decides otherwise than really happened."""
    caveats: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        sample, other = self.sample, len(self.other_replies)
        kinds = {"simulated": sample.simulated, "imported": sample.imported}
        among = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)
        said = f"{len(self.changed):,} of {counted(self.turns, 'turn')} would be decided otherwise"
        said += f", and {other:,} more would get another reply" * bool(other)
        whence = counted(sample.conversations, "conversation") + f" ({among})" * bool(among)
        return f"Replayed {whence}: {said}."

    def as_json(self) -> dict[str, Any]:
        return {
            "turns": self.turns,
            **asdict(self.sample),
            "before": {name: self.before[name] for name in COUNTED},
            "after": {name: self.after[name] for name in COUNTED},
            "changed": [one.as_json() for one in self.changed],
            "other_replies": [one.as_json() for one in self.other_replies],
            "drifted": self.drifted,
            "caveats": self.caveats,
        }


def transcript_of(
    services: Services, actor: Actor, slug: str, changed: Changed
) -> list[tuple[int, Role, str]]:
    """Its conversation as it really went, with each message's id. Empty once that is deleted."""
    with services.db.read() as db:
        client = find_client(db, actor, Right.TUNE, slug)
        if changed.channel is None:
            query = select(imported_transcripts.c.lines)
            lines = db.scalar(query.filter_by(id=changed.talk_id, client_id=client.id)) or []
            return [(place, role, text) for place, (role, text) in enumerate(lines, 1)]
        said = select(*messages.c["id", "role", "text"]).order_by(messages.c.id)
        rows = db.execute(said.filter_by(conversation_id=changed.talk_id, client_id=client.id))
        return [(row.id, row.role, row.text) for row in rows]
