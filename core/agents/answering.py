"""Wording an answer from sources, and checking what the chat model made of them."""

from collections.abc import Sequence

from core.agents import grounding, prompts
from core.agents.brief import Brief
from core.agents.state import Report
from core.knowledge.search import Hit
from core.models.chat import ChatError

_PASSAGE_CHARS = 3_000
_SHOWN_CHARS = 1_000


def passage_texts(brief: Brief, hits: Sequence[Hit]) -> list[str]:
    entries = (brief.index().entries[hit.id] for hit in hits)
    return [f"{e.question}\n{e.answer[:_PASSAGE_CHARS]}\n{e.link}".strip() for e in entries]


def evidence(brief: Brief, sources: Sequence[str]) -> str:
    """The client's own description and prompt parts count too. What the visitor claims does not."""
    own = (text for name, text in prompts.parts(brief.voice, brief.specialist) if name != "shared")
    return ".\n".join([*sources, *own, brief.client.name])


def checked(brief: Brief, worded: Report, sources: Sequence[str], *, code: bool = False) -> Report:
    """Marks it to be held, or fails it if the client holds nothing for review."""
    if not (lacking := grounding.unsupported(worded.text, evidence(brief, sources), code=code)):
        return worded
    why = f"The worded reply states {', '.join(lacking[:5])}, which its sources do not."
    if brief.config.review.on_unsupported:
        shown = [source[:_SHOWN_CHARS] for source in sources]
        return worded.model_copy(update={"why": why, "unsupported": True, "held_against": shown})
    return Report(status="failed", why=why)


def worded_or_quoted(brief: Brief, quoted: Report, sources: Sequence[str]) -> Report:
    """`quoted` is the answer without a chat model, and stands if that one fails."""
    if not brief.may_word:
        return quoted
    stream = grounding.checked_stream(evidence(brief, sources), brief.on_text)
    lead_in = f"If these sources hold no answer, reply {grounding.NO_ANSWER} and nothing else."
    try:
        text = brief.ask(brief.prompt(lead_in, *sources), stream).text
    except ChatError as error:
        return quoted.model_copy(update={"why": f"{error} The source is quoted."})
    if grounding.says_no_answer(text) or not text:
        why = "The chat model found no answer in the sources."
        return Report(status="hand_back", why=why, unanswered=bool(quoted.passages))
    report = checked(brief, quoted.model_copy(update={"text": text}), sources)
    if not report.served:
        return quoted.model_copy(update={"why": f"{report.why} The source is quoted."})
    stream("\n")
    return report
