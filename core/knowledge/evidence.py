"""The first stage of a search: the best candidates by meaning and words, and what speaks for each.

A match counts by how far it stands out from the crowd behind it. That makes one scale of a FAQ
that is all about one thing and of a site of 2,000 pages.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.knowledge.chances import Candidates, Figures
from core.knowledge.index import Index, as_questions
from core.knowledge.queries import Query
from core.models.vectors import Vector

_PASSAGES, _ENTRIES = 20, 10
_CROWD, _RIVALS = 10, 4
# Entries this close to the best one say the same, and do not count against it.
_SAME = 0.85
# What a missing rival matches, so that the only entry does not stand out for every question.
_LEAST_RIVAL = 0.15
# The weights were fitted on FAQs of about this size. A longer one is not taken to be surer.
_FULL_FAQ = 40
# An acronym, or a capitalised word that does not open a sentence.
_NAME = re.compile(r"\b[A-Z]{3,}\b|(?<=[a-z] )[A-Z]\w{2,}")


def _best(match: Vector, among: NDArray[np.bool_], count: int) -> list[int]:
    match = np.where(among, match, -np.inf)
    top = np.argpartition(-match, min(count, len(match) - 1))[:count]
    return [row for row in top[np.lexsort((top, -match[top]))].tolist() if among[row]]


def _shared(index: Index, query: Query, rows: list[int], size: int) -> dict[str, Figures | float]:
    alone, meaning = query.alone or query, query.meaning[rows].astype(float)
    return {
        "bias": 1,
        "meaning": meaning,
        "few_stored": size**-0.5,
        "very_few_stored": 1 / size,
        "multilingual": float(index.is_multilingual),
        "unknown_words": alone.words.unknown,
        # These three are 0 unless it is a follow-up, which must not get the last answer again.
        "own_words": (alone.words.bm25[rows] - query.words.bm25[rows]).astype(float),
        "own_meaning": alone.meaning[rows] - meaning,
        "gain_on_earlier": meaning - (query.earlier or query).meaning[rows],
    }


def _passages(index: Index, query: Query, among: NDArray[np.bool_]) -> Candidates:
    words, alone = query.words, query.alone or query
    ranked = _best(query.match + alone.match + 0.3 * words.in_page, among, 2 * _PASSAGES)
    # Of a text that several pages repeat, the copies would only split its chance.
    first = {index.rows[row].answer: row for row in reversed(ranked)}
    rows = [row for row in ranked if first[index.rows[row].answer] == row][:_PASSAGES]
    crowd, missing = rows[:_CROWD], max(0, _CROWD - len(rows))
    evidence = _shared(index, query, rows, int(among.sum()))
    evidence |= {
        "bm25": words.bm25[rows].astype(float),
        "page_meaning": np.array([index.page_vector(row) @ query.vector for row in rows], float),
        "words_in_page": words.in_page[rows].astype(float),
        "crowd_meaning": float(query.meaning[crowd].sum() + missing * _LEAST_RIVAL) / _CROWD,
        "crowd_bm25": float(words.bm25[crowd].sum()) / _CROWD,
    }
    return Candidates("passages", rows, evidence)


def _names_another(index: Index, query: str, rows: list[int]) -> Figures:
    """As "Is it GDPR compliant?" does for "Is it HIPAA compliant?"."""
    theirs = (_NAME.findall(index.rows[row].question) for row in rows)
    return np.array([any(n.lower() not in query.lower() for n in one) for one in theirs], float)


def _entries(index: Index, query: Query, among: NDArray[np.bool_]) -> Candidates:
    words, alone = query.words, query.alone or query
    match = 0.8 * as_questions(query.meaning, index.is_passage) + 0.1 * (
        words.held + words.in_title
    )
    rows = _best(match + 0.5 * (alone.meaning - query.meaning), among, _ENTRIES)
    first, page = index.vector(rows[0]), index.pages[rows[0]]
    others = _best(match, index.live & (index.pages != page), 3 * _RIVALS)
    rivals = [float(match[row]) for row in others if index.vector(row) @ first < _SAME]
    rivals = [max(one, _LEAST_RIVAL) for one in rivals + [0] * _RIVALS][:_RIVALS]
    with_answer = np.array([index.whole_vector(row) @ query.vector for row in rows], float)
    phrased = [bool(index.rows[row].also_asked) for row in rows]
    names = "" if alone.text.isupper() else " ".join(_NAME.findall(alone.text))
    unknown_name = float(bool(names and index.match_words(names).unknown))
    evidence = _shared(index, query, rows, min(len(index.entries), _FULL_FAQ))
    evidence |= {
        "with_answer": with_answer,
        "other_phrasing": np.where(phrased, query.meaning[rows] - with_answer, 0),
        "nearly_the_question": (query.meaning[rows] - 0.7).clip(0).astype(float),
        "words": words.held[rows].astype(float),
        # As "What does shipping cost?" for "What does it cost?", if no entry knows shipping.
        "same_but_for_unknown": 4.0
        * alone.words.unknown
        * alone.words.in_title[rows].astype(float),
        "rivals": sum(rivals) / _RIVALS,
        "unknown_name": unknown_name,
        "another_name": unknown_name * _names_another(index, alone.text, rows),
    }
    return Candidates("entries", rows, evidence)


def gather(index: Index, query: Query) -> list[Candidates]:
    """One set for each kind that the client has."""
    kinds = ((_entries, index.live & ~index.is_passage), (_passages, index.live & index.is_passage))
    return [candidates(index, query, among) for candidates, among in kinds if among.any()]


def with_reranker(found: Candidates, logits: Mapping[int, float]) -> Candidates:
    """A candidate that the reranker did not get to is taken to be as bad as its worst."""
    if len(read := [logits[row] for row in found.rows if row in logits]) < min(2, len(found.rows)):
        return found
    judged = np.array([logits.get(row, min(read)) for row in found.rows]) / 10
    crowd = sum(read) / len(read) / 10
    evidence = {
        "reranker": judged,
        "crowd_reranker": crowd,
        "multilingual_reranker": found.evidence["multilingual"] * (judged - crowd),
        "reranker_of_few": found.evidence["few_stored"] * judged,
    }
    return replace(found, evidence=found.evidence | evidence)
