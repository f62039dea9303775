"""A claim that has its source's words and another meaning: what word overlap cannot see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from core.agents.claims.acronyms import given_otherwise
from core.agents.claims.borrowing import borrowed, drops_a_condition
from core.agents.claims.evidence import Evidence, Line, spellings
from core.agents.claims.reading import Clause, Sentence
from core.agents.claims.vocabulary import opposites, periods
from core.research.figures import Figure

# A source's clause restates a claim's if it holds this share of its terms.
_RESTATES = 0.6
# Clauses that come this close to the best one are as likely to be meant.
_AS_CLOSE = 0.85
_REST_OF_SENTENCE = 0.35
_PER_OTHER_TERM = 0.02
_CURRENCIES = {"$", "€", "£"}
_FEW_CLAUSES = 2
_TIME = "time"


@dataclass(frozen=True)
class Distortion:
    fault: str
    sure: bool = True
    """If not, the NLI model has the last word where there is one."""


@dataclass(frozen=True)
class _Pair:
    """A clause of the claim, and one of a source that speaks of the same thing."""

    said: Clause
    claim: Sentence
    source: Clause
    line: Line

    def score(self, evidence: Evidence) -> float:
        values = {one.value for one in self.said.figures}
        around = evidence.weight(self.claim.terms & self.line.sentence.terms)
        around += len(values & {one.value for one in self.source.figures})
        around += _REST_OF_SENTENCE * evidence.weight(self.claim.terms & self.line.nearby)
        others = _PER_OTHER_TERM * len(self.source.terms - self.said.terms)
        return evidence.weight(self.shared) + _REST_OF_SENTENCE * around - others

    @property
    def shared(self) -> frozenset[str]:
        return self.said.terms & self.source.terms

    @property
    def restates(self) -> bool:
        shared, whole = len(self.shared), self.claim.terms
        if shared == 1 and len(whole & self.line.nearby) < min(2, len(whole)):
            return False
        all_of_source = self.shared == self.source.terms and (shared > 1 or self.source.denies)
        own = self.said.terms - self.claim.subjects - self.line.title
        but_for_names = len(own & self.shared) >= max(2, _RESTATES * len(own))
        return all_of_source or but_for_names or shared >= _RESTATES * len(self.said.terms)

    @property
    def has_opposite(self) -> bool:
        added = self.said.terms - self.line.sentence.terms
        dropped = self.source.terms - self.claim.terms
        return any(opposites().get(one, frozenset()) & dropped for one in added)

    @property
    def nearly_same(self) -> bool:
        terms, sentence = self.claim.terms - self.claim.subjects, self.line.sentence
        theirs = self.source.terms - sentence.subjects
        alike = len(terms & (sentence.terms | self.line.title)) >= _RESTATES * len(terms)
        return alike and len(theirs & terms) >= _RESTATES * len(theirs)


def _pairs(said: Clause, claim: Sentence, evidence: Evidence) -> list[_Pair]:
    """The best first. None, if even that one is only loosely about the same thing."""
    pairs = (
        _Pair(said, claim, source, line)
        for line in evidence.lines
        if line.asserts and said.terms & line.sentence.terms
        for source in line.sentence.clauses
        if said.terms & source.terms
    )
    ranked = sorted(((pair.score(evidence), pair) for pair in pairs), key=lambda one: -one[0])
    if not (ranked and ranked[0][1].restates):
        return []
    top, best = ranked[0]
    return [
        one for score, one in ranked if score >= _AS_CLOSE * top and not one.shared < best.shared
    ]


def _negation(pair: _Pair) -> bool:
    if pair.said.condition != pair.source.condition or pair.said.label or pair.source.label:
        return False
    # "Until it is packed" is "while it is not packed".
    if {*pair.said.words[:1]} & pair.claim.language.until or {
        *pair.source.words[:1]
    } & pair.line.sentence.language.until:
        return False
    denial, other = (pair.said, pair.source) if pair.said.denies else (pair.source, pair.said)
    # "Only admins can" and "guests cannot" agree. "Only admins can" and "admins cannot" do not.
    others = denial.terms - other.terms or (other.only_of and other.only_of not in denial.terms)
    restricts = other.only and (others or len(pair.claim.clauses) > 1)
    return denial.denies and not (other.denies or restricts or pair.has_opposite)


def _quantifier(pair: _Pair) -> bool:
    said, source, language = pair.said, pair.source, pair.line.sentence.language
    if said.every and not said.denies:
        limits = language.only | language.some
        kept = pair.claim.words & (pair.claim.language.only | pair.claim.language.some)
        return bool(limits.intersection(source.words)) and not (kept or source.every)
    return said.only and not said.every and source.every and not source.only


def _opposite(pair: _Pair) -> bool:
    return pair.has_opposite and pair.source.denies == pair.said.denies


def _other_name(pair: _Pair) -> bool:
    line = pair.line
    added = pair.said.terms & pair.claim.subjects - line.sentence.terms - line.title
    # Across languages, one name may have two terms.
    theirs = line.sentence.words | spellings(line.sentence.text)
    added -= {one for one, word in pair.said.spelled if word in theirs}
    added -= given_otherwise(pair.claim, line.sentence.text)
    return bool(added and line.sentence.subjects - pair.claim.terms - line.title)


def _prefixed(claim: Sentence, lines: Sequence[Line]) -> bool:
    """As "used" for "unused", or the other way round."""
    theirs = frozenset().union(*(line.sentence.words for line in lines))
    if claim.denies or any(line.sentence.denies for line in lines):
        return False
    added, dropped = claim.words - theirs, theirs - claim.words
    return any(
        prefix + word in others
        for prefix in claim.language.negating_prefixes
        for words, others in ((added, dropped), (dropped, added))
        for word in words - claim.language.grammar
    )


def _generalises(claim: Sentence, evidence: Evidence, lines: Sequence[Line]) -> bool:
    """It says "all" of something that no source says it of."""
    times = periods() | {_TIME}
    near = {one for line in lines for clause in line.sentence.clauses for one in clause.all_of}
    wanted = {
        o for c in claim.clauses if c.every and not (c.denies or c.condition) for o in c.all_of
    }
    return any(
        not (one in near or "" in near or one in times) if one else not near - times
        for one in wanted
    )


def _other_party(said: Clause, claim: Sentence, evidence: Evidence) -> bool:
    """As "guests can cancel" for "only admins can cancel"."""
    if said.denies or said.condition or said.only or len(said.terms) < 2:
        return False
    if any(said.terms <= line.sentence.terms | line.title for line in evidence.lines):
        return False
    deed = said.terms - {said.spelled[0][0]}
    return any(
        source.only_of and source.only_of not in claim.terms and source.spelled[-1][0] in deed
        for line in evidence.lines
        for source in line.sentence.clauses
        if deed <= source.terms
    )


def _narrows(claim: Sentence, lines: Sequence[Line]) -> bool:
    """It says "only" of something that its sources say "all" of."""
    theirs = [clause for line in lines for clause in line.sentence.clauses]
    said = [clause for clause in claim.clauses if clause.only]
    universal = any(one.every and one.terms & clause.terms for one in theirs for clause in said)
    return universal and not any(one.only or one.denies for one in theirs)


def _is_another_s(figure: Figure, said: Clause, evidence: Evidence) -> bool:
    """Wherever the sources give it, they give it for another name."""
    named = said.terms & evidence.names
    given = [o for o in evidence.lines if figure.value in {f.value for f in o.sentence.figures}]
    return bool(named and given) and all(
        one.sentence.subjects and not named & (one.sentence.terms | one.title) for one in given
    )


def _is_moved(figure: Figure, said: Clause, claim: Sentence, evidence: Evidence) -> bool:
    """The sources give it for something else, as when two plans swap their prices."""
    right, rivals = [0.0], [0.0]
    stated = {one.value for one in claim.figures}
    for line in evidence.lines:
        subject = frozenset[str]()
        for source in line.sentence.clauses:
            values = {one.value for one in source.figures}
            # In "Starter ($8)" and in a table's row, the name stands before the clause.
            subject = source.terms & evidence.names or subject
            own = said.terms & (source.terms | subject)
            fit = len(own) + len(own & evidence.names) + len(said.terms & line.nearby - own) / 2
            if figure.value in values:
                right.append(fit)
            elif figure.unit in {one.unit for one in source.figures if one.unit}:
                rivals.append(0 if values & stated and len(said.figures) > 1 else fit)
    return max(rivals) >= max(right) + 1


def _other_period(claim: Sentence, evidence: Evidence) -> bool:
    """As "24 days" for "24 hours", and "$8 a year" for "$8 a month"."""
    for said in claim.clauses:
        for figure in said.figures if said.terms & periods() else ():
            given = [
                line.sentence.terms & periods()
                for line in evidence.lines
                if figure.value in {one.value for one in line.sentence.figures}
            ]
            if given and all(one and not one & said.terms for one in given):
                return True
    return False


_RULES: dict[str, Callable[[_Pair], bool]] = {
    "adds or drops a negation of its source": _negation,
    "says “all” or “only” where its source does not": _quantifier,
    "has a word for the opposite of its source's": _opposite,
    "has another name than its source": _other_name,
}


def denies_differently(claim: Sentence, evidence: Evidence) -> bool:
    """Whether a source says nearly the same, but for a negation."""
    found = (_pairs(said, claim, evidence) for said in claim.clauses)
    return any(pairs and pairs[0].nearly_same and all(map(_negation, pairs)) for pairs in found)


def distortions(claim: Sentence, evidence: Evidence, lines: Sequence[Line]) -> Iterator[Distortion]:
    """`lines` are the sources' nearest to it."""
    paired = [_pairs(said, claim, evidence) for said in claim.clauses]
    denied = [pair.source for pairs in paired for pair in pairs[:1] if pair.said.denies]
    for said, pairs in zip(claim.clauses, paired, strict=True):
        for figure in said.figures:
            price = figure.unit in _CURRENCIES and _is_another_s(figure, said, evidence)
            if price or _is_moved(figure, said, claim, evidence):
                fault = f"states {figure}, which its sources give for something else"
                yield Distortion(fault, claim.is_short)
        if len(claim.clauses) <= _FEW_CLAUSES and _other_party(said, claim, evidence):
            yield Distortion("allows to others what its source allows only to some")
        # In "With a guest account, you cannot", the denial comes in a later clause.
        if not pairs or (not said.denies and pairs[0].source.denies and pairs[0].source in denied):
            continue
        # Two sentences that both deny something may only be divided differently.
        both_deny = claim.denies and pairs[0].line.sentence.denies
        for fault, applies in _RULES.items():
            if all(map(applies, pairs)):
                yield Distortion(fault, pairs[0].nearly_same and not both_deny)
    for amount in borrowed(claim, evidence):
        yield Distortion(f"states {amount}, which its sources give for something else")
    if drops_a_condition(claim, evidence):
        yield Distortion("drops a condition of its source", claim.is_short)
    if _other_period(claim, evidence):
        yield Distortion("gives a figure for another period than its source")
    if _prefixed(claim, lines):
        yield Distortion("has a word for the opposite of its source's")
    if _narrows(claim, lines):
        yield Distortion("says “only” where its source says “all”", sure=len(claim.clauses) == 1)
    if _generalises(claim, evidence, lines):
        own = claim.terms - lines[0].sentence.terms - lines[0].title if lines else claim.terms
        yield Distortion(
            "says “all” where its source does not", not own or (len(own) == 1 and claim.is_short)
        )
