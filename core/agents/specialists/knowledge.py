"""Answers from the client's documents."""

from collections.abc import Sequence

from core.agents.answering import passage_sources, worded_or_quoted
from core.agents.brief import Brief
from core.agents.state import Report
from core.knowledge.search import Hit


def answer_from(brief: Brief, passages: Sequence[Hit]) -> Report:
    """The passages were retrieved beside the intent, so no tool call is needed for them."""
    if not passages:
        why = "" if brief.turn.match in brief.route.reason else brief.turn.match
        return Report(status="hand_back", why=why, unanswered=brief.turn.lacks_an_entry)
    quoted = Report(status="done", why="", passages=list(passages))
    return worded_or_quoted(brief, quoted, passage_sources(brief, passages))


def work(brief: Brief) -> Report:
    return answer_from(brief, brief.turn.passages)
