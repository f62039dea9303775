"""A figure that the sources give for another subject, and an absolute that they give on terms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core import text
from core.agents.claims.evidence import Evidence, Line
from core.agents.claims.reading import Clause, Sentence, read
from core.agents.claims.vocabulary import offers, periods

_UNLIMITED = "“unlimited”"
_LIMIT = "limit"
_ITEM = re.compile(r"((?:[\w'’-]+ ){0,3}[\w'’-]+)(?: ?:| [—–-]) ")
_DATES = {"month", "day of month", "year", "as of"}
# A line speaks of the same thing as a clause if this share of its terms stands nearby.
_SAME_THING = 0.6


@dataclass(frozen=True)
class _Entry:
    """A table's cell, a list's item or a sentence."""

    amounts: frozenset[tuple[str, str]]
    """Each value with its unit."""
    subject: frozenset[str]
    """Its row's first cell, its label or its names."""
    terms: frozenset[str]
    column: frozenset[str] = frozenset()

    @property
    def values(self) -> set[str]:
        return {value for value, _ in self.amounts}


def _is_unlimited(clause: Clause) -> bool:
    return clause.denies and _LIMIT in clause.terms


def _amounts(clause: Clause) -> set[tuple[str, str]]:
    found = {(one.value, one.unit) for one in clause.figures if one.unit not in _DATES}
    if _is_unlimited(clause):
        found.add((_UNLIMITED, clause.words[-1].removesuffix("s")))
    return found


@lru_cache(maxsize=4096)
def _entries(sentence: Sentence) -> list[_Entry]:
    """A table's row reads "Plan: Team; Users: 15"."""

    def amounts(said: Sentence) -> frozenset[tuple[str, str]]:
        return frozenset(one for clause in said.clauses for one in _amounts(clause))

    language = sentence.language
    cells = [one.partition(": ") for one in sentence.text.split("; ")]
    if len(cells) > 1 and all(value for _, _, value in cells[1:]):
        key = read(cells[0][2] or cells[0][0], language).terms
        return [
            _Entry(amounts(read(value, language)), key, key, read(label, language).terms)
            for label, _, value in cells
        ]
    item = _ITEM.match(sentence.text)
    names = frozenset({*sentence.subjects, *sentence.names})
    subject = read(item[1], language).terms if item else names
    units = {unit for _, unit in amounts(sentence)}
    subject -= {one for clause in sentence.clauses for one, word in clause.spelled if word in units}
    return [_Entry(amounts(sentence), subject, sentence.terms)]


def _stretch(at: int, claim: Sentence, subjects: frozenset[str]) -> Sequence[Clause]:
    """The clauses around that one which have its subject. A new one may follow each figure."""
    clauses, start, stated = claim.clauses, 0, False
    for place, clause in enumerate(clauses[: at + 1]):
        if stated and clause.terms & subjects:
            start, stated = place, False
        stated = stated or bool(_amounts(clause))
    # In "and for $29, Team has more", the subject comes after.
    ahead = not clauses[at].terms & subjects and any(
        one.words[0] not in claim.language.joiners for one in clauses[at + 1 : at + 2]
    )
    return clauses[start : at + 1 + ahead]


def _mistaken(said: Sequence[Clause], own: frozenset[str], other: frozenset[str]) -> bool:
    terms = frozenset().union(*(one.terms for one in said))
    return bool(own - other and terms & (other - own) and not terms & (own - other))


def _is_a_rival_s(at: int, claim: Sentence, unit: str, entry: _Entry, peers: list[_Entry]) -> bool:
    """Whether the claim speaks of one of the peers, which has another amount of that kind."""
    subjects = frozenset().union(*(one.subject for one in peers))
    shared = frozenset.intersection(*(one.subject for one in peers if one.subject), subjects)
    said = _stretch(at, claim, subjects - shared)
    stated = {value for clause in said for value, _ in _amounts(clause)}
    for rival in peers:
        alike = entry.column or (unit and unit in {one for _, one in rival.amounts})
        if not alike or not rival.amounts or rival.values & stated:
            continue
        if _mistaken(said, entry.subject, rival.subject):
            return True
        # "Standard delivery takes" and "Express delivery takes" differ in a word that is no name.
        parallel = len(entry.terms & rival.terms) >= max(2, len(entry.terms ^ rival.terms))
        if parallel and _mistaken(said, entry.terms, rival.terms):
            return True
    return False


def _lent(at: int, claim: Sentence, value: str, unit: str, evidence: Evidence) -> Iterator[bool]:
    """For each place that gives the value, whether it is another subject's."""
    for line in evidence.lines:
        row = _entries(line.sentence)
        for entry in (one for one in row if value in one.values):
            beside = (o for o in evidence.lines if o.source == line.source and o.asserts)
            peers = [o for near in beside for o in _entries(near.sentence)]
            peers = [one for one in peers if one.column == entry.column]
            kind = next(one for given, one in sorted(entry.amounts) if given == value) or unit
            if _is_a_rival_s(at, claim, kind, entry, peers):
                yield True
                continue
            # A table may have its subjects across the top.
            across = [_Entry(one.amounts, one.column, one.column) for one in row]
            yield len(row) > 1 and _is_a_rival_s(at, claim, kind, across[row.index(entry)], across)


def borrowed(claim: Sentence, evidence: Evidence) -> Iterator[str]:
    """The figures, and "unlimited", that it takes from another row, item or sentence."""
    for at, clause in enumerate(claim.clauses):
        if clause.condition or (clause.denies and not _is_unlimited(clause)):
            continue
        written = {one.value: str(one) for one in clause.figures}
        for value, unit in sorted(_amounts(clause)):
            places = list(_lent(at, claim, value, unit, evidence))
            if places and all(places):
                yield written.get(value, value)


def _has_terms(sentence: Sentence) -> bool:
    return bool(sentence.language.provisos.search(text.fold(sentence.text)))


def _is_absolute(clause: Clause, sentence: Sentence) -> bool:
    if clause.denies:
        return _is_unlimited(clause)
    always = sentence.language.absolutes.search(text.fold(clause.written))
    return bool(always or (clause.every and clause.terms & offers()))


def _on_the_same_thing(clause: Clause, evidence: Evidence) -> list[Line]:
    terms = clause.terms - {_LIMIT}
    point = terms & offers() or terms - periods()
    return [
        line
        for line in evidence.lines
        if line.asserts
        and line.place + len(line.sentence.figures) + _has_terms(line.sentence)  # Not a title.
        and len(point & line.sentence.terms) >= max(1, _SAME_THING * len(point))
        and len(terms & line.nearby) >= _SAME_THING * len(terms)
    ]


def drops_a_condition(claim: Sentence, evidence: Evidence) -> bool:
    """As "delivery is always free" for "delivery is free from $50"."""
    if _has_terms(claim):
        return False
    stated = {one.value for one in claim.figures}
    for clause in (one for one in claim.clauses if _is_absolute(one, claim)):
        lines = [one.sentence for one in _on_the_same_thing(clause, evidence)]
        if lines and all(
            _has_terms(one) and not stated & {figure.value for figure in one.figures}
            for one in lines
        ):
            # "Starter has up to 3 users and Business unlimited" sets no terms for the second.
            said_too = (c for one in lines for c in one.clauses if _is_absolute(c, one))
            if not any(said_too) or all(c.condition for one in lines for c in one.clauses[-1:]):
                return True
    return False
