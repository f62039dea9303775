"""Choosing the few sentences or steps of a page that answer a question.

The reranker shows where it looked. That and the question's own words give each sentence its share
of its passage's chance, and the likeliest are quoted with whatever they cannot be read without.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.knowledge.entries import Entry
from core.knowledge.hits import Excerpt
from core.knowledge.index import Index
from core.knowledge.lexicon import stemmer, words
from core.knowledge.queries import Query, refers_back
from core.sentences import sentence_spans
from core.text import clipped

if TYPE_CHECKING:
    from core.models.cross_encoder import Judgement

Span = tuple[int, int]
GAP = "[…]"
# With its source and a closing question, a reply then stays within 1,500 characters.
_MOST_CHARS = 1_100
_ENOUGH_CHARS = 800
_SHORT_CHARS = 400
_GAP_CHARS = 200
_LEAST_LINE_CHARS, _LINE_CHARS, _HEADING_CHARS = 90, 260, 60
# More than these make a patchwork.
_PASSAGES, _EXCERPTS = 2, 3
_RUNNER_UP = 0.1
_ENOUGH_SHARE = 0.9
_LEAST_SHARE = 0.03
_BLOCK = re.compile(r"(?ms)^ *```.*?(?:^ *```$|\Z)|\S.*?(?=\n\n|\Z)")
_LAID_OUT = re.compile(r"\s*(?:```|\||[-*•] |(?P<step>\d+[.)] ))")


@dataclass(frozen=True)
class _Piece:
    """A sentence, or a line of a list, a table or code."""

    span: Span
    shown: tuple[Span, ...]
    """It and what it cannot be read without."""


def _lines(answer: str, block: re.Match[str], lead: Span | None) -> Iterator[_Piece]:
    lines = [line.span() for line in re.compile(r"[^\n]*\S").finditer(answer, *block.span())]
    start, layout = lead[0] if lead else block.start(), _LAID_OUT.match(block[0])
    in_order = bool(layout and layout["step"]) or "```" in block[0]
    whole = block.end() - start <= (_MOST_CHARS if in_order else _SHORT_CHARS)
    header = lines[:2] if block[0].startswith("|") else []
    for line in lines:
        if whole:
            yield _Piece(line, ((start, block.end()),))
        elif in_order:
            # As many steps as fit, from the first if that reaches this one.
            first = start if line[1] - start <= _MOST_CHARS else line[0]
            last = max((end for _, end in lines if end - first <= _MOST_CHARS), default=line[1])
            yield _Piece(line, ((first, max(last, line[1])),))
        else:
            yield _Piece(line, (*filter(None, [lead]), *header, line))


def _pieces(answer: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    lead: Span | None = None
    for block in _BLOCK.finditer(answer):
        if _LAID_OUT.match(block[0]):
            lines = list(_lines(answer, block, lead))
            if lead:
                pieces[-1] = _Piece(lead, (*pieces[-1].shown, *lines[0].shown))
            pieces += lines
            lead = None
            continue
        for start, end in sentence_spans(block[0]):
            span = (block.start() + start, block.start() + end)
            opening = " ".join(answer[slice(*span)].split()[:2])
            before = [pieces[-1].span] if pieces and start and refers_back(opening) else []
            pieces.append(_Piece(span, (*before, span)))
        lead = pieces[-1].span if pieces and block[0].endswith(":") else None
    return pieces or [_Piece((0, len(answer)), ((0, len(answer)),))]


def _shares(
    entry: Entry, pieces: Sequence[_Piece], held: Sequence[float], judged: "Judgement | None"
) -> list[float]:
    """Of the passage's chance. `held` is the share of the question's words in each piece."""
    logits = 2.0 * np.array(held)
    if judged:
        starts = np.array(judged.starts) - len(entry.question) - 1
        looks = judged.attention / (judged.attention[:, starts >= 0].sum(1, keepdims=True) + 1e-9)
        for at, (start, end) in enumerate(piece.span for piece in pieces):
            looked = looks[:, (starts >= start) & (starts < end)].sum(1).mean()
            logits[at] += 1.8 * np.log(looked + 0.01) - 1.2 * np.log(max(end - start, 30))
    odds = np.exp(logits - logits.max())
    shares: list[float] = (odds / odds.sum()).tolist()
    return shares


def _merged(entries: Mapping[str, Entry], spans: Sequence[tuple[str, Span]]) -> list[Excerpt]:
    """In reading order. A gap too short to be worth its mark is filled."""
    merged: list[Excerpt] = []
    for name, (start, end) in sorted(spans, key=lambda one: (list(entries).index(one[0]), one[1])):
        if merged and merged[-1].id == name and start - merged[-1].end < _GAP_CHARS:
            merged[-1].end = max(merged[-1].end, end)
        else:
            merged.append(Excerpt(id=name, start=start, end=end))
    return merged


def _length(excerpts: Sequence[Excerpt]) -> int:
    return sum(one.end - one.start + len(GAP) + 4 for one in excerpts)


@dataclass(frozen=True)
class Quote:
    excerpts: list[Excerpt]
    line: Excerpt


def choose_quote(
    index: Index, query: Query, chances: Mapping[int, float], judged: Mapping[int, "Judgement"]
) -> Quote:
    """`chances` are those of one page's passages, by row."""
    weights, whole = (query.alone or query).words.weights, sum(chances.values()) or 1
    weighed: list[tuple[float, Entry, _Piece]] = []
    likeliest = sorted(chances, key=lambda row: -chances[row])[:_PASSAGES]
    for row in (row for row in likeliest if chances[row] >= _RUNNER_UP * chances[likeliest[0]]):
        entry, stem = index.rows[row], stemmer(index.spoken[row])
        pieces, held = _pieces(entry.answer), []
        for piece in pieces:
            its = set(map(stem, words(entry.answer[slice(*piece.span)])))
            found = sum(weight for word, weight in weights.items() if stem(word) in its)
            held.append(found / (sum(weights.values()) or 1))
        shares = _shares(entry, pieces, held, judged.get(row))
        weighed += [
            (chances[row] / whole * s, entry, p) for s, p in zip(shares, pieces, strict=True)
        ]
    weighed.sort(key=lambda one: -one[0])

    entries = {e.id: e for e in sorted((e for _, e, _ in weighed), key=lambda e: (len(e.id), e.id))}
    _, first, top = weighed[0]
    spans = [(first.id, (start, min(end, start + _MOST_CHARS))) for start, end in top.shown]
    if len(first.answer) <= _SHORT_CHARS:
        spans = [(first.id, (0, len(first.answer)))]
    covered = 0.0
    for share, entry, piece in weighed:
        if covered >= _ENOUGH_SHARE or share < _LEAST_SHARE:
            break
        more = spans + [(entry.id, span) for span in piece.shown]
        before, after = _length(_merged(entries, spans)), _length(grown := _merged(entries, more))
        fits = before < _ENOUGH_CHARS and after <= _MOST_CHARS and len(grown) <= _EXCERPTS
        if fits or after == before:
            spans, covered = more, covered + share
    line = Excerpt(id=first.id, start=top.span[0], end=top.span[1])
    return Quote(_merged(entries, spans), line)


def quoted_text(index: Index, entry_id: str, excerpts: Sequence[Excerpt]) -> str:
    """With a mark wherever something between two excerpts is left out."""
    if not excerpts:
        return index.entries[entry_id].answer
    said = ""
    for before, one in zip([None, *excerpts], excerpts, strict=False):
        answer = index.entries[one.id].answer
        if before and before.id == one.id:
            skipped = answer[before.end : one.start]
            in_list = "\n" in skipped and "\n\n" not in skipped
            said += "\n" if in_list else f"\n\n{GAP} " if "\n" in skipped else f" {GAP} "
        elif before:
            headings = [index.entries[its.id].question for its in (before, one)]
            heading = clipped(headings[1].rpartition(" › ")[2], _HEADING_CHARS)
            said += f"\n\n{GAP} " if headings[0] == headings[1] else f"\n\n{GAP} {heading}:\n"
        shown = answer[one.start : one.end]
        said = said.removesuffix(f"{GAP} ") + shown if _LAID_OUT.match(shown) else said + shown
    return said


def line_text(index: Index, entry_id: str, line: Excerpt | None) -> str:
    """What a suggestion shows of a page."""
    answer = index.entries[line.id if line else entry_id].answer
    shown = answer
    if line:
        # "No card is needed." and "To export your boards:" say nothing alone.
        ends = (end for _, end in sentence_spans(answer) if end >= line.start + _LEAST_LINE_CHARS)
        end = max(line.end, next(ends, len(answer)))
        starts = (at for at, _ in sentence_spans(answer) if at <= end - _LEAST_LINE_CHARS)
        start = min(line.start, max(starts, default=0))
        is_row = answer[line.start] in "|•" or line.end - start > _LINE_CHARS
        shown = answer[line.start : line.end] if is_row else answer[start:end]
    return clipped(" ".join(shown.strip("|-*• ").split()), _LINE_CHARS)
