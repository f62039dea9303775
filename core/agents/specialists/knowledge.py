"""Answers from the client's documents."""

from collections.abc import Sequence

from core.agents.answering import passage_sources, worded_or_quoted
from core.agents.brief import Brief
from core.agents.state import Report
from core.knowledge.hits import Hit


def answer_from(brief: Brief, passages: Sequence[Hit]) -> Report:
    """The passages were retrieved beside the intent, so no tool call is needed for them."""
    if not passages:
        why = "" if brief.turn.match in brief.route.reason else brief.turn.match
        return Report(status="hand_back", why=why, unanswered=brief.turn.lacks_an_entry)
    quoted = Report(status="done", why="", passages=list(passages))
    report = worded_or_quoted(brief, quoted, passage_sources(brief, passages))
    if report.text or not report.served:
        return report
    if not (sure := brief.turn.passages):
        why = report.why.replace("The source is quoted.", "No passage is sure enough to quote.")
        return Report(status="failed", why=why, unanswered=True)
    # A reply that failed its check may still have found the passage that answers.
    least = brief.config.knowledge.suggest_score
    drawn_on = [hit for hit in report.passages[:1] if hit.score >= least]
    return report.model_copy(update={"passages": drawn_on or sure})


def work(brief: Brief) -> Report:
    return answer_from(brief, brief.turn.to_read)
