"""A conversation through the real graph, with nothing stored but the tokens spent."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core import clock, ids
from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.config.editing import read_config
from core.conversations.outcomes import Outcome, result_of
from core.conversations.past import Exchange
from core.conversations.records import Conversation, Result
from core.conversations.work import Setting
from core.models.chat import ChatModel
from core.reviews.notices import joined_notice, waiting_notice
from core.routing.facts import Memory
from core.routing.memory import remember
from core.tracing.spans import Trace
from graphs.desk import Desk
from graphs.routing.turns import open_context, read_question, run_turn


def unstored_conversation(client: Client, name: str) -> Conversation:
    now = clock.now()
    return Conversation(
        id=name,
        client_id=client.id,
        ref=name,
        number=1,
        visitor_id=0,
        site=None,
        channel="playground",
        memory=Memory(),
        review_id=None,
        lease=None,
        lease_until=None,
        started_at=now,
        active_at=now,
    )


def blank_setting(desk: Desk, actor: Actor, slug: str) -> Setting:
    """A new visitor's, under the published config and the live classifier."""
    client = get_client(desk.services, actor, Right.TUNE, slug)
    conversation = unstored_conversation(client, "rehearsal")
    live = replace(client, canary_version=None)
    return Setting(live, conversation, read_config(desk.services, actor, slug))


@dataclass(frozen=True)
class Played:
    message: str
    outcome: Outcome
    result: Result
    told: str
    """What the visitor reads. Where a person is asked, the outcome's reply is only their draft."""


@dataclass
class Dialogue:
    desk: Desk
    setting: Setting
    chat: ChatModel | None
    reviews_wait: bool = True
    """When off, each review is taken to be settled before the next message."""
    _said: list[Exchange] = field(default_factory=list)

    def exchanges(self, count: int) -> Sequence[Exchange]:
        return self._said[-count:]

    def message(self, message_id: int) -> str:
        return self._said[message_id - 1].message

    def say(self, message: str) -> Played:
        desk, setting, number = self.desk, self.setting, len(self._said) + 1
        trace, question = Trace(ids.new_id(), "turn"), read_question(setting, self, message, number)
        context = open_context(desk, setting, self, trace, question.text, self.chat)
        try:
            outcome = run_turn(desk, context, question, trace.id)
        finally:
            desk.drop_thread(trace.id)
        route, told = outcome.route, outcome.reply.text
        memory = remember(setting.view(outcome.analysis), route, number)
        conversation = replace(setting.conversation, memory=memory)
        if route.action == "escalate" and self.reviews_wait:
            told = self._notice(message, memory)
            conversation = replace(conversation, review_id=trace.id)
        self._said.append(Exchange(message, told, route.agent))
        self.setting = replace(setting, conversation=conversation)
        return Played(message, outcome, result_of(outcome, memory, setting.config), told)

    def _notice(self, message: str, memory: Memory) -> str:
        voice, conversation = self.setting.voice(memory.language), self.setting.conversation
        with self.desk.services.db.read() as db:
            if conversation.review_id:
                return joined_notice(db, voice, conversation.id, message)
            return waiting_notice(db, voice, conversation.id, "waiting")
