"""Whether the sources bear out one claim: by rules, by the NLI model, and by its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core import text
from core.agents.claims.distortions import distortions
from core.agents.claims.evidence import Evidence, Line
from core.agents.claims.reading import Sentence
from core.agents.claims.vocabulary import ENGLISH, offers, periods
from core.models.nli import Inference, Nli

_PREMISE_LINE_CHARS = 350
# The model's probabilities.
_ENTAILED = 0.4
_NOT_ENTAILED = 0.05
_CONFIRMS_A_RULE = 0.7
_CONTRADICTED = 0.9
# Shares of a claim's terms.
_CLOSE = 0.6
_NOVEL_SENTENCE = 0.85
_PROMISED = 0.5
_OFFERED = 0.4
# Few words can be matched across languages, so one that is not counts for less.
_TRANSLATED = 0.5
_FEW_WORDS = 12
# In a claim that the model finds entailed, this many new terms are forgiven.
_SYNONYMS = 1


@dataclass(frozen=True)
class Weighed:
    fault: str = ""
    novel: float = 0
    """How many of its terms nothing bears out."""
    doubt: str = ""
    """A sign too weak to fail a reply by itself."""


def _infer(claim: Sentence, lines: Sequence[Line], nli: Nli | None) -> Inference | None:
    """The model reads English only. Its time grows with the premise, so that is kept short."""
    languages = {one.language.code for one in [claim, *(line.sentence for line in lines)]}
    if not (nli and lines and languages == {ENGLISH}):
        return None
    ordered = sorted(lines, key=lambda line: (line.source, line.place))
    said = (line.with_answer[:_PREMISE_LINE_CHARS] for line in ordered)
    premise = " ".join(one if one[-1] in ".!?:" else f"{one}." for one in said)
    # It takes the "No," that answers a question for a denial of the premise.
    return nli.infer(premise, re.sub(r"^No, (?=\w)", "", claim.text))


def _against_its_line(claim: Sentence, novel: frozenset[str], line: Line, found: Inference) -> str:
    """The model is believed only about a claim that has most of one line's words."""
    theirs = line.sentence.terms
    supposes = line.sentence.asks or line.sentence.framing == theirs or claim.framing == claim.terms
    if supposes or len(claim.terms & theirs) < _CLOSE * len(claim.terms):
        return ""
    if found.contradiction >= _CONTRADICTED:
        return "contradicts its sources"
    repeats = claim.terms - novel <= theirs | line.title and len(claim.words) <= _FEW_WORDS
    whole_line = len(claim.terms & theirs) >= _CLOSE * len(theirs)
    if novel and repeats and whole_line and found.entailment < _NOT_ENTAILED:
        return "adds something to what its source says"
    return ""


def _promises(claim: Sentence, evidence: Evidence) -> bool:
    """What a customer gets must stand in one place, not be put together from several."""
    return any(
        clause.terms
        and claim.language.commits.search(text.fold(clause.written))
        and not any(
            len(clause.terms & line.nearby) > _PROMISED * len(clause.terms)
            for line in evidence.lines
        )
        for clause in claim.clauses
    )


def _moves_an_offer(claim: Sentence, evidence: Evidence) -> bool:
    """A free trial does not bear out free delivery."""
    for clause in claim.clauses:
        for offer in () if clause.denies else clause.terms & offers():
            about = clause.terms - {offer} or claim.terms - {offer}
            lines = (one for one in evidence.lines if offer in one.sentence.terms)
            places = [
                one.nearby if one.place == 0 else one.sentence.terms | one.title for one in lines
            ]
            places = [terms for terms in places if about & periods() <= terms]
            if not any(len(about & terms) >= _OFFERED * len(about) for terms in places):
                return True
    return False


def _rests_on(names: frozenset[str], claim: Sentence, novel: frozenset[str]) -> bool:
    """Whether unknown names are its point: it is short, lists them, or has little else new."""
    listed = any(one.terms & names and one.terms <= claim.names.keys() for one in claim.clauses)
    return claim.is_short or listed or len(novel - claim.names.keys()) <= _SYNONYMS


def weigh(
    claim: Sentence, evidence: Evidence, question: Sentence, nli: Nli | None, *, computed: bool
) -> Weighed:
    """A `computed` claim gives a tool's result, which has no words to compare it with."""
    novel = evidence.lacks(claim) - (question.terms & claim.framing)
    lines, names = evidence.nearest(claim), novel & evidence.unknown_names(claim)
    doubt = "names something that its sources do not" if names else ""
    if names and _rests_on(names, claim, novel):
        return Weighed(doubt)
    suspected = list(distortions(claim, evidence, lines))
    if sure := [one for one in suspected if one.sure]:
        return Weighed(sure[0].fault)
    if claim.is_short and _moves_an_offer(claim, evidence):
        return Weighed("makes an offer that its sources make of something else")
    found = None if computed else _infer(claim, lines, nli)
    if suspected and (not found or found.contradiction >= _CONFIRMS_A_RULE):
        return Weighed(suspected[0].fault)
    if found and found.entailment >= _ENTAILED:
        return Weighed("", max(0, len(novel) - _SYNONYMS), doubt)
    if found and (fault := _against_its_line(claim, novel, lines[0], found)):
        return Weighed(fault)
    if _promises(claim, evidence):
        return Weighed("promises something that its sources do not")
    if computed:
        return Weighed(doubt=doubt)
    # "Cheers!" and "The highlights are:" state nothing.
    brief = len(novel) == 1 and (claim.opens_a_list or not claim.words & claim.language.grammar)
    if len(novel) > _NOVEL_SENTENCE * len(claim.terms) and not (brief or claim.figures):
        doubt = "says something that its sources do not"
        if not (claim.advises or claim.opens_a_list):
            return Weighed(doubt)
    translated = lines and lines[0].sentence.language.code != claim.language.code
    return Weighed("", len(novel) * (_TRANSLATED if translated else 1), doubt)
