"""Wording an answer from sources, and checking what the chat model made of them."""

from collections.abc import Sequence
from functools import cache

from core.agents import prompts
from core.agents.brief import Brief
from core.agents.grounding import NO_ANSWER, Check, Source, Verdict, says_no_answer
from core.agents.state import Report
from core.agents.streaming import CheckedStream
from core.config.cascade import validate
from core.knowledge.hits import Citation, Hit
from core.models.chat import ChatError
from core.models.nli_standby import standby

_PASSAGE_CHARS = 3_000
_SHOWN_CHARS = 1_000
# The most of a specialist's time that goes on waiting for the NLI model.
_WAITING_SHARE = 0.1
# One word in common does not show that a failed reply drew on a source.
_DRAWN_ON_TERMS = 2


def passage_sources(brief: Brief, hits: Sequence[Hit]) -> list[Source]:
    """The first comes with the rest of its section, as far as its neighbours hold that."""
    sources: list[Source] = []
    index, given = brief.index(), {hit.id for hit in hits}
    for hit in hits:
        entry = index.entries[hit.id]
        around = [entry] if sources else index.with_neighbours(entry)
        text = "\n\n".join(e.answer for e in around if e is entry or e.id not in given)
        limit = _PASSAGE_CHARS * len(around)
        sources.append(Source(f"{entry.question}\n{text[:limit]}\n{entry.link}".strip(), hit))
    return sources


@cache
def _stock_prompts() -> list[str]:
    """They hold rules and no facts: "offer no discount" must not bear out a discount."""
    return [part.text for part in validate([]).prompts.values()]


def check_against(brief: Brief, sources: Sequence[Source]) -> Check:
    """What the client wrote in its description and prompts counts too. A visitor's words do not."""
    stock = {brief.voice.fill(text) for text in _stock_prompts()}
    written = (text for _, text in prompts.parts(brief.voice, brief.specialist))
    own = [Source(text, given=False) for text in [*written, brief.client.name] if text not in stock]
    nli = standby(brief.services.settings.nli_model).model(_WAITING_SHARE * brief.deadline.left)
    return Check([*sources, *own], brief.message, brief.voice.language, nli, brief.history())


def checked_stream(brief: Brief, check: Check) -> CheckedStream:
    """Courtesies wait for a claim that has passed: until then, the model may yet decline."""

    def may_show(so_far: str) -> bool:
        if says_no_answer(so_far):
            return False
        verdict = check.reply(so_far)
        return bool(verdict.terms) and not verdict.fault

    return CheckedStream(may_show, brief.on_text)


def _drawn_on(check: Check, verdict: Verdict, least: int = 1) -> list[Hit | Citation]:
    """The chief one first."""
    ranked = sorted(verdict.support.items(), key=lambda one: (-one[1], one[0]))
    origins = (check.sources[at].origin for at, terms in ranked if terms >= least)
    return list({one.id: one for one in origins if one}.values())


def citing(worded: Report, check: Check, verdict: Verdict) -> Report:
    """With only those of its passages and outside pages that bear it out."""
    used = _drawn_on(check, verdict)
    changes: dict[str, object] = {"passages": [one for one in used if isinstance(one, Hit)]}
    if verdict.terms and not check.nli:
        changes["why"] = f"{worded.why} The NLI model is not loaded, so rules checked it.".strip()
    if worded.sourced:
        changes["citations"] = [one for one in used if isinstance(one, Citation)]
    return worded.model_copy(update=changes)


def in_its_place(
    brief: Brief, worded: Report, quoted: Report, check: Check, verdict: Verdict
) -> Report:
    """For a failed reply: `quoted`, or the reply marked to be held if the client so wants."""
    used = [one for one in _drawn_on(check, verdict, _DRAWN_ON_TERMS) if isinstance(one, Hit)]
    passages = list({one.id: one for one in [*used, *worded.passages]}.values())
    why = f"The worded reply {verdict.fault}."
    if brief.config.review.on_unsupported:
        shown = [one.text[:_SHOWN_CHARS] for one in check.sources if one.given]
        held = {"why": why, "passages": passages, "unsupported": True, "held_against": shown}
        return worded.model_copy(update=held)
    if quoted.served and (quoted.text or quoted.passages):
        why += " The source is quoted."
    return quoted.model_copy(update={"why": why, "passages": passages if quoted.passages else []})


def declined(*, unanswered: bool) -> Report:
    why = "The chat model found no answer in the sources."
    return Report(status="hand_back", why=why, unanswered=unanswered)


def worded_or_quoted(brief: Brief, quoted: Report, sources: Sequence[Source]) -> Report:
    """`quoted` is the answer without a chat model, and stands if that one fails."""
    if not brief.may_word:
        return quoted
    check = check_against(brief, sources)
    stream = checked_stream(brief, check)
    lead_in = f"If these sources hold no answer, reply {NO_ANSWER} and nothing else."
    try:
        text = brief.ask(brief.prompt(lead_in, *(one.text for one in sources)), stream).text
    except ChatError as error:
        return quoted.model_copy(update={"why": f"{error} The source is quoted."})
    if says_no_answer(text) or not text:
        return declined(unanswered=bool(quoted.passages))
    worded, verdict = quoted.model_copy(update={"text": text}), check.reply(text)
    # A guess that follows "the pages do not say" is no reason to quote one of them.
    tells_something = _drawn_on(check, verdict, _DRAWN_ON_TERMS) if verdict.fault else verdict.terms
    if verdict.declines and not tells_something:
        return declined(unanswered=bool(quoted.passages))
    if verdict.fault:
        return in_its_place(brief, worded, quoted, check, verdict)
    if not (verdict.terms or verdict.asks):
        why = "The worded reply states nothing. The source is quoted."
        return quoted.model_copy(update={"why": why})
    stream.finish()
    return citing(worded, check, verdict)
