"""One question as a visitor would ask it, with the reply and the search behind it."""

from dataclasses import dataclass

from core import limits
from core.accounts.access import Actor
from core.knowledge.trial import Trial, try_search
from graphs.desk import Desk
from graphs.routing.unstored import Dialogue, Played, blank_setting


@dataclass(frozen=True)
class Tried:
    earlier: Played | None
    turn: Played
    search: Trial


def try_question(desk: Desk, actor: Actor, slug: str, question: str, earlier: str = "") -> Tried:
    """`earlier` is what the visitor wrote just before. The chat model is asked, if there is one."""
    dialogue = Dialogue(desk, blank_setting(desk, actor, slug), desk.chat)
    question = limits.check_text(question, "The question", limits.MESSAGE_CHARS)
    before = None
    if earlier.strip():
        before = dialogue.say(
            limits.check_text(earlier, "The earlier message", limits.MESSAGE_CHARS)
        )
    turn = dialogue.say(question)
    found = turn.outcome.analysis.retrieval
    return Tried(before, turn, try_search(desk.services, actor, slug, question, found))
