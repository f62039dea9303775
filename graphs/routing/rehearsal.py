"""Playing the specialists' suites through the real graph."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from core.accounts.access import Actor
from core.conversations.work import Setting
from core.errors import NotFoundError
from core.models.chat import ChatModel
from core.suites.cases import Case, read_suite
from core.suites.storing import list_suites
from graphs.desk import Desk
from graphs.routing.unstored import Dialogue, blank_setting

Grade = Literal["passed", "regressed", "known_failure", "fixed", "skipped"]


class Graded(BaseModel):
    specialist: str
    name: str
    grade: Grade
    fault: str = ""
    reply: str = ""
    """Of the turn at fault."""


def _first_fault(
    desk: Desk, setting: Setting, case: Case, chat: ChatModel | None
) -> tuple[str, str] | None:
    """And the reply that had it."""
    dialogue, lead = Dialogue(desk, setting, chat, reviews_wait=False), dict[str, str]()
    for number, step in enumerate(case.turns, 1):
        turn = dialogue.say(step.say)
        lead |= turn.outcome.route.lead
        if faults := list(step.faults(turn.result, turn.told, lead)):
            return f"Turn {number}: {'; '.join(faults)}. {turn.result.reason}", turn.told
    return None


def evaluate(
    desk: Desk, actor: Actor, slug: str, chat: ChatModel | None, only: str | None = None
) -> Iterator[Graded]:
    """A conversation that fails has regressed, unless it is marked as a known failure."""
    setting, stored = blank_setting(desk, actor, slug), list_suites(desk.services, actor, slug)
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
