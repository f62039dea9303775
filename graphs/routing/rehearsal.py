"""Playing conversations through the real graph, with nothing stored but the tokens spent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import BaseModel

from core import clock, ids
from core.accounts.access import Actor, Right
from core.clients.registry import Client, get_client
from core.config.editing import read_config
from core.conversations.outcomes import result_of
from core.conversations.past import Exchange
from core.conversations.records import Conversation
from core.conversations.work import Setting
from core.errors import NotFoundError
from core.models.chat import ChatModel
from core.routing.facts import Memory
from core.routing.memory import remember
from core.suites.cases import Case, read_suite
from core.suites.storing import list_suites
from core.tracing.spans import Trace
from graphs.desk import Desk
from graphs.routing.turns import open_context, read_question, run_turn

Grade = Literal["passed", "regressed", "known_failure", "fixed", "skipped"]


class Graded(BaseModel):
    specialist: str
    name: str
    grade: Grade
    fault: str = ""
    reply: str = ""
    """Of the turn at fault."""


@dataclass
class _Script:
    said: list[Exchange] = field(default_factory=list)

    def exchanges(self, count: int) -> Sequence[Exchange]:
        return self.said[-count:]

    def message(self, message_id: int) -> str:
        return self.said[message_id - 1].message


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


def _blank_setting(desk: Desk, actor: Actor, slug: str) -> Setting:
    client = get_client(desk.services, actor, Right.TUNE, slug)
    live, conversation = (
        replace(client, canary_version=None),
        unstored_conversation(client, "rehearsal"),
    )
    return Setting(live, conversation, read_config(desk.services, actor, slug))


def _first_fault(
    desk: Desk, setting: Setting, case: Case, chat: ChatModel | None
) -> tuple[str, str] | None:
    """And the reply that had it."""
    past, lead = _Script(), dict[str, str]()
    for number, step in enumerate(case.turns, 1):
        trace, question = (
            Trace(ids.new_id(), "turn"),
            read_question(setting, past, step.say, number),
        )
        context = open_context(desk, setting, past, trace, question.text, chat)
        try:
            outcome = run_turn(desk, context, question, trace.id)
        finally:
            desk.drop_thread(trace.id)
        route, reply = outcome.route, outcome.reply.text
        memory = remember(setting.view(outcome.analysis), route, number)
        lead |= route.lead
        if faults := list(step.faults(result_of(outcome, memory, setting.config), reply, lead)):
            return f"Turn {number}: {'; '.join(faults)}. {route.reason}", reply
        past.said.append(Exchange(step.say, reply, route.agent))
        setting = replace(setting, conversation=replace(setting.conversation, memory=memory))
    return None


def evaluate(
    desk: Desk, actor: Actor, slug: str, chat: ChatModel | None, only: str | None = None
) -> Iterator[Graded]:
    """A conversation that fails has regressed, unless it is marked as a known failure."""
    setting, stored = _blank_setting(desk, actor, slug), list_suites(desk.services, actor, slug)
    if only and only not in stored:
        raise NotFoundError(f"{slug} has no suite for {only!r}.")
    for specialist in [only] if only else stored:
        for case in read_suite(stored[specialist]):
            graded = Graded(specialist=specialist, name=case.name, grade="skipped")
            if chat or not case.needs_model:
                graded.grade = "fixed" if case.known_failure else "passed"
                if found := _first_fault(desk, setting, case, chat):
                    graded.fault, graded.reply = found
                    graded.grade = "known_failure" if case.known_failure else "regressed"
            yield graded


def tally(graded: Sequence[Graded]) -> list[dict[str, str | int]]:
    """A row per specialist."""
    grades = ("passed", "regressed", "known_failure", "fixed", "skipped")
    return [
        {"specialist": name}
        | {g: sum((one.specialist, one.grade) == (name, g) for one in graded) for g in grades}
        for name in dict.fromkeys(one.specialist for one in graded)
    ]
