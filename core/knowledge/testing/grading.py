"""How good one reply to a test question is."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from core.conversations.records import Result
from core.knowledge.entries import Entry
from core.knowledge.testing.pages import Pages, page_of
from core.knowledge.testing.questions import Question
from core.routing.facts import Upshot
from core.text import fold

Verdict = Literal["right", "incomplete", "suggested", "unanswered", "wrong"]
VERDICTS: tuple[Verdict, ...] = ("right", "incomplete", "suggested", "unanswered", "wrong")
"""From best to worst."""

_INSTEAD: dict[Upshot | None, str] = {
    "suggest": "It suggested other pages.",
    "no_answer": "It said that it does not know.",
    "clarify": "It asked what is meant.",
    "refuse": "It refused the question.",
    "escalate": "It asked a person.",
    "joined": "It left the question to a person.",
    "propose_demo": "It offered a demo.",
}


class Cited(BaseModel):
    page: str
    title: str
    link: str
    chance: float


class Graded(BaseModel):
    """These are stored, so a new field needs a default."""

    verdict: Verdict
    note: str
    reply: str
    choices: list[str]
    cited: list[Cited]
    reason: str


def _holds(reply: str, words: str) -> bool:
    """Whatever the case, the accents and the marks for bold and code."""
    unmarked = str.maketrans("", "", "*`")
    return fold(words.translate(unmarked)) in fold(reply.translate(unmarked))


def _judge(
    question: Question, upshot: Upshot | None, reply: str, expected: Sequence[bool]
) -> tuple[Verdict, str]:
    """`expected` says of each cited page whether the question names it."""
    answers = bool(expected) and upshot in {"answer", "propose_demo"}
    instead = _INSTEAD.get(upshot, "It replied without a source.")
    if not question.pages:
        if answers:
            return "wrong", "It answered a question that it should not."
        return "right", "It only suggested pages." if upshot == "suggest" else instead
    if not answers:
        return ("suggested", "") if any(expected) else ("unanswered", instead)
    holds = any(_holds(reply, must) for must in question.musts)
    if not expected[0]:
        anyway = " The reply does hold the expected words." * holds
        return "wrong", f"It answered from another page.{anyway}"
    if question.musts and not holds:
        return "incomplete", "The page is right, but the reply lacks the expected words."
    return "right", ""


def grade(
    question: Question, result: Result, reply: str, pages: Pages, entries: Mapping[str, Entry]
) -> Graded:
    cited = [(one, entries[one.id]) for one in result.citations if one.id in entries]
    found = {name: pages.find(name) for name in question.pages}
    wanted = set[str]().union(*found.values())
    expected = [page_of(entry) in wanted for _, entry in cited]
    verdict, note = _judge(question, result.upshot, reply, expected)
    gone = [f"No stored page is called “{name}” any more." for name in found if not found[name]]
    return Graded(
        verdict=verdict,
        note=" ".join([note, *gone]).strip(),
        reply=reply,
        choices=result.choices,
        cited=[
            Cited(page=pages.name_of(entry), title=one.title, link=one.link, chance=one.score)
            for one, entry in cited
        ],
        reason=result.reason,
    )
