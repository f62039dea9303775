"""One past conversation through the router and the specialists, with a memory of its own."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import assert_never

from core.agents.supervisor import supervise
from core.clients.registry import Client
from core.config.cascade import Resolved
from core.config.schema import Config
from core.conversations.past import Exchange
from core.conversations.work import Setting
from core.intents.versions import serving_version
from core.models.vectors import Embed
from core.replay.report import Decision
from core.replay.talks import Decided, HandedBack, Known, OperatorWrote, Said, Talk
from core.routing.facts import Memory, Route, Upshot
from core.routing.memory import after_listening, after_operator, remember
from core.routing.router import action_router
from core.routing.waiting import while_waiting, without_offers
from core.services import Services
from core.signals.scoring import interest_score
from core.tracing.spans import Trace
from core.visitors.reading import read_message
from graphs.replay.recalling import Alike, analyse
from graphs.replay.telling import reply_to
from graphs.replay.working import Inline, Staff
from graphs.routing.context import Context
from graphs.routing.nodes.working import brief_for
from graphs.routing.turns import ignore_text, read_question
from graphs.routing.unstored import unstored_conversation

_INLINE = Inline()
_COUNTS_AS: dict[Upshot, str] = {
    "suggest": "suggestions",
    "no_answer": "no_answers",
    "clarify": "clarifications",
    "escalate": "reviews",
    "refuse": "refusals",
}


@dataclass
class _Past:
    """The visitor's side alone: only a chat model would read the replies."""

    said: dict[int, str] = field(default_factory=dict)
    agents: dict[int, str] = field(default_factory=dict)

    def exchanges(self, count: int) -> Sequence[Exchange]:
        last = list(self.said.items())[-count:]
        return [Exchange(text, "", self.agents.get(at)) for at, text in last]

    def message(self, message_id: int) -> str:
        return self.said[message_id]


def _decision(route: Route, score: float) -> Decision:
    counts_as = "demo_offers" if route.demo == "offered" else _COUNTS_AS.get(route.upshot)
    return Decision(
        route.action,
        route.reason,
        score,
        counts_as,
        route.source,
        unanswered=route.lacks_answer,
        choices=route.choices,
    )


@dataclass(frozen=True)
class Replayed:
    said: Said
    decision: Decision
    write: Callable[[], str]

    def with_reply(self) -> Decision:
        return replace(self.decision, reply=self.write())


@dataclass
class Player:
    """Plays under the published config, or under the draft."""

    services: Services
    client: Client
    resolve: Callable[[str | None], Resolved]
    """Gives a site's config."""
    staff: Staff
    _alike: dict[tuple[int, int], tuple[Config, Alike]] = field(default_factory=dict)

    def _compared(self, known: Known | None, config: Config) -> Alike:
        if known is None:
            return Alike()
        # The entry holds the config, so that no other gets its id.
        if (pair := (id(known.config), id(config))) not in self._alike:
            self._alike[pair] = (known.config, Alike.of(known.config, config))
        return self._alike[pair][1]

    def saw(self, talk: Talk) -> bool:
        """Whether it really ran under this player's config, knowledge and classifier."""
        today = (self.client.sources, serving_version(self.client, talk.id))
        for said in (one for one in talk.events if isinstance(one, Said) and not one.held):
            if said.action == "escalate" and not self.client.knowledge_version:
                # It may be from before a person was offered first. Where there is knowledge,
                # the upgrade raised its version, and that tells.
                return False
            if known := said.known:
                same = self._compared(known, self.resolve(said.site).config).whole
                if not same or (known.sources, known.model) != today:
                    return False
            elif said.source or said.action != "escalate":
                return False
        return True

    def play(
        self, talk: Talk, known: MutableMapping[str, Known], embedding: Callable[[str], Embed]
    ) -> Iterator[Replayed]:
        """`known` holds analyses by turn, and gets this replay's in their place."""
        conversation, past = unstored_conversation(self.client, talk.id), _Past()
        memory, in_review, trace = Memory(), False, Trace(talk.id, "replay")
        for event in talk.events:
            match event:
                case Decided(asked):
                    if in_review:
                        expecting = "answer_for_person" if asked else None
                        memory = memory.model_copy(update={"expecting": expecting})
                    in_review = False
                case OperatorWrote(text):
                    memory, in_review = after_operator(memory, text), False
                case HandedBack(topic):
                    memory = memory.model_copy(update={"topic": topic})
                case Said():
                    resolved = self.resolve(event.site)
                    if event.held:
                        reading = read_message(event.text, resolved.config, memory.language)
                        memory = after_listening(memory, reading)
                    else:
                        here = replace(conversation, memory=memory, visitor_id=talk.visitor_id)
                        here = replace(here, review_id=talk.id if in_review else None)
                        setting = Setting(self.client, here, resolved)
                        route, memory, write = self._turn(
                            event, setting, past, trace, known, embedding
                        )
                        in_review = in_review or route.action == "escalate"
                        past.agents[event.message_id] = route.agent
                        score = interest_score(memory.signals, resolved.config)
                        yield Replayed(event, _decision(route, score), write)
                    past.said[event.message_id] = event.text
                case _:
                    assert_never(event)

    def _turn(
        self,
        said: Said,
        setting: Setting,
        past: _Past,
        trace: Trace,
        known: MutableMapping[str, Known],
        embedding: Callable[[str], Embed],
    ) -> tuple[Route, Memory, Callable[[], str]]:
        config, memory = setting.config, setting.memory
        question = read_question(setting, past, said.text, said.message_id)
        context = Context(
            services=self.services,
            setting=setting,
            past=past,
            trace=trace,
            pool=_INLINE,
            embed=lambda encoder: embedding(question.text)(encoder),
            chat=None,
            on_text=ignore_text,
        )
        earlier = known.get(said.turn_id)
        analysis = analyse(question, context, earlier, self._compared(earlier, config))
        version = serving_version(self.client, setting.conversation.id)
        known[said.turn_id] = Known(analysis, memory, config, self.client.sources, version)
        waits = setting.conversation.review_id
        route = action_router(analysis, without_offers(memory) if waits else memory, config)
        if not analysis.blocked:
            brief = brief_for(context, question, analysis, route, trace.root)
            route = supervise(brief, _INLINE, partial(self.staff.work, said))
        if waits:
            route = while_waiting(setting.view(analysis), route)
        write = partial(reply_to, said, question, analysis, route, context)
        return route, remember(setting.view(analysis), route, said.message_id), write
