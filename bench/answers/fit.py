"""Fits data/answer_weights.json, and says how well each set fares when it is left out of the fit.

It reads the questions in this folder and the validation splits of techqa and mtrag. The questions
that come with pretix and alwaysdata_fr, the test splits and covid_faq are never read here.
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from bench.answers import centres
from bench.answers.centres import HERE, Faq, Question
from core.config.knowledge import MIN_SCORE, SUGGEST_SCORE
from core.knowledge import queries, search
from core.knowledge.chances import WEIGHTS_FILE, Candidates, Weights
from core.knowledge.entries import Entry
from core.knowledge.evidence import gather, with_reranker
from core.knowledge.index import Index, Segment
from core.knowledge.queries import Query
from core.knowledge.quoting import line_text, quoted_text
from core.knowledge.reading.chunks import cut
from core.knowledge.reading.files import NothingToImportError, read_page
from core.knowledge.reranking import rerank
from core.models.encoder import load_encoder
from core.models.names import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from core.models.vectors import Vector

_RIDGE = 0.03
# Visitors write as the model-written questions do. Forum posts and parts of a set count for less.
_WEIGHT = {"techqa": 0.4, "mtrag": 0.4, "banking77": 0.3, "saas": 2}
_SMALL_SETS, _SMALL_WEIGHT = 10, 0.4


@dataclass(frozen=True)
class Case:
    """`source` names the set, which is left out whole."""

    source: str
    index: Index
    question: Question
    weight: float
    main: bool = True
    """It is asked of the whole set, as written."""
    misjoined: bool = False
    """A new topic that is searched with the message before, so that a fit learns to bear that."""

    def label(self, row: int) -> tuple[bool, bool]:
        """Whether the row's page answers, and whether the row itself does."""
        entry, question = self.index.rows[row], self.question
        on_page = (entry.source if entry.document_id else entry.id) in question.pages
        holds = not question.musts or question.is_answered_by(f"{entry.question} {entry.answer}")
        return on_page, on_page and holds

    def query(self, weights: Weights) -> Query:
        alone, earlier = queries.read_query(self.index, self.question.text), self.question.earlier
        if self.misjoined:
            return queries.joined(self.index, alone, queries.read_query(self.index, earlier[-1]))
        return queries.in_context(self.index, alone, earlier, weights)


@cache
def _vector(encoder: str, text: str) -> Vector:
    return load_encoder(encoder).embed(text)


def _index(name: str, entries: Sequence[Entry]) -> Index:
    encoder = MULTILINGUAL_ENCODER if name.endswith("_fr") else DEFAULT_ENCODER
    vectors = [_vector(encoder, text) for entry in entries for text in entry.searched_texts]
    return Index(load_encoder(encoder), [Segment(entries, np.array(vectors))])


def _passages(folder: Path) -> Iterator[Entry]:
    for file in sorted(folder.rglob("*.md*")):
        name = file.relative_to(folder).as_posix()
        try:
            chunks = cut(read_page(file, name), name)
        except NothingToImportError:
            continue
        for number, chunk in enumerate(chunks, 1):
            said = {"question": chunk.heading, "answer": chunk.text}
            yield Entry(id=f"{name}-{number}", source=name, document_id=name, **said)


def _small(name: str, whole: Faq, lot: random.Random) -> Iterator[Case]:
    """A client's first few pages or entries."""
    entries, questions = whole[0], [one for one in whole[1] if not one.earlier]
    answering = sorted({page for one in questions for page in one.pages})
    for _ in range(_SMALL_SETS):
        kept = set(lot.sample(answering, lot.choice([1, 1, 2, 3, 5])))
        stored = [one for one in entries if (one.source if one.document_id else one.id) in kept]
        if stored and stored[0].document_id and lot.random() < 0.5:
            said = [one for one in questions if one.pages & kept]
            needed = [e for e in stored if any(q.is_answered_by(e.answer) for q in said)]
            stored = [e for e in stored if e in needed or lot.random() < 0.15]
        # Visitors ask about all that the client does, however little it has written down.
        others = lot.sample(questions, 8 if entries[0].document_id else 30)
        asked = dict.fromkeys([one for one in questions if one.pages & kept][:8] + others)
        if stored:
            index = _index(name, stored)
            for one in asked:
                yield Case(name, index, replace(one, pages=one.pages & kept), _SMALL_WEIGHT, False)


def _cases(name: str, whole: Faq, *, derived: bool) -> Iterator[Case]:
    lot, index, weight = random.Random(0), _index(name, whole[0]), _WEIGHT.get(name, 1)
    yield from (Case(name, index, one, weight) for one in whole[1])
    if derived:
        yield from _small(name, whole, lot)
        alone = [one for one in whole[1] if not one.earlier]
        for one in lot.sample(alone, len(alone) // 5):
            before = lot.choice([q for q in alone if q.pages and not q.pages & one.pages])
            yield Case(name, index, replace(one, earlier=(before.text,)), 0.5, False, True)


def read_cases(data: Path) -> Iterator[Case]:
    root = data / "help_centres"
    for file in sorted((HERE / "questions").glob("*.csv")):
        pages = list(_passages(root / file.stem / "docs"))
        yield from _cases(file.stem, (pages, centres.read_questions(file)), derived=True)
    asked = centres.read_questions(root / "techqa/questions.csv", "val")
    yield from _cases("techqa", (list(_passages(root / "techqa/docs")), asked), derived=False)
    for domain in centres.MTRAG_DOMAINS:
        with tempfile.TemporaryDirectory() as folder:
            pages = list(_passages(centres.write_mtrag_pages(root / "mtrag", domain, Path(folder))))
        asked = list(centres.read_mtrag(root / "mtrag", domain, "val"))
        yield from _cases("mtrag", (pages, asked), derived=False)
    faqs = {file.stem: centres.read_faq(file) for file in sorted((HERE / "faqs").glob("*.yaml"))}
    for name, faq in (faqs | {"saas": centres.sample_faq()}).items():
        yield from _cases(name, faq, derived=True)
        yield from _cases(name, centres.taught(centres.thinned(faq, 0)), derived=False)
    yield from _cases(
        "banking77", centres.taught(centres.thinned(centres.bank_faq(data), 0)), derived=False
    )


@dataclass(frozen=True)
class Choice:
    """Among some rows of figures and "none of them"."""

    source: str
    figures: list[dict[str, float]]
    right: list[bool]
    weight: float


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    names, most = list(choices[0].figures[0]), max(len(one.right) for one in choices)
    x = np.zeros((len(choices), most + 1, len(names)))
    there, right = np.zeros((2, *x.shape[:2]), bool)
    for at, one in enumerate(choices):
        x[at, : len(one.right)] = [[row[name] for name in names] for row in one.figures]
        there[at, : len(one.right)], right[at, : len(one.right)] = True, one.right
    there[:, -1], right[:, -1] = True, ~right.any(axis=1)
    counts = np.array([one.weight for one in choices])
    ridge = _RIDGE * np.array([name != "bias" for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(np.where(there, x @ weights, -np.inf), axis=1)
        of_right = (chances * right).sum(axis=1) + 1e-12
        slope = np.einsum("a,ar,arn->n", counts, chances - chances * right / of_right[:, None], x)
        return ridge @ weights**2 - counts @ np.log(of_right), slope + 2 * ridge * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def _choices(case: Case, found: Candidates) -> Iterator[Choice]:
    """Once for the right page, and once for the right passage."""
    columns = {k: np.broadcast_to(v, len(found.rows)).tolist() for k, v in found.evidence.items()}
    figures = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for right in zip(*map(case.label, found.rows), strict=True):
        yield Choice(case.source, figures, list(right), case.weight / 2)


def _follow_up_choices(cases: Sequence[Case]) -> Iterator[Choice]:
    """Joining is right where it lifts the answer. A message after another topic's is none."""
    for case in (one for one in cases if one.question.earlier):
        index, question = case.index, case.question
        if not (subject := queries.subject_of(index, question.earlier)):
            continue
        alone, before = (queries.read_query(index, one) for one in (question.text, subject))
        places = [
            next((1 / at for at, row in enumerate(found.rows, 1) if case.label(row)[1]), 0)
            for query in (alone, queries.joined(index, alone, before))
            for found in gather(index, query)
        ]
        gain = places[1] - places[0] + (-0.5 if case.misjoined else 0.1)
        yield Choice(
            case.source, [queries.signs_of_following(alone, before)], [gain > 0], abs(gain)
        )


def _outcome(case: Case, query: Query, ranking: search.Ranking) -> tuple[bool, bool, bool, bool]:
    """Right, helped, wrong and plainly declined, at the default thresholds."""
    index, question = case.index, case.question
    pages = search.retrieval_of(index, query, ranking, 1).pages
    fits = [case.label(index.segments[0].rows[hit.id])[0] for hit in pages]
    if pages[0].score >= MIN_SCORE:
        holds = question.is_answered_by(quoted_text(index, pages[0].id, pages[0].quote))
        return holds if question.musts else fits[0], fits[0] or holds, not fits[0], False
    if pages[0].score < SUGGEST_SCORE:
        return False, False, False, True
    holds = any(question.is_answered_by(line_text(index, hit.id, hit.line)) for hit in pages)
    return holds, holds or any(fits), False, False


def main(data: Path) -> None:
    cases, choices = list(read_cases(data)), defaultdict[str, list[Choice]](list)

    def fitted(without: str = "") -> Weights:
        return {k: fit([c for c in every if c.source != without]) for k, every in choices.items()}

    choices["follows"] = list(_follow_up_choices(cases))
    weights = fitted()
    asked = [case.query(weights) for case in cases]
    first = [gather(case.index, query)[0] for case, query in zip(cases, asked, strict=True)]
    for case, found in zip(cases, first, strict=True):
        choices[found.model] += _choices(case, found)
    weights, second = fitted(), []
    for case, query, found in zip(cases, asked, first, strict=True):
        judged = rerank(case.index, query, found.chances(weights))
        read = with_reranker(found, {row: float(one.logits[0]) for row, one in judged.items()})
        second.append((case, query, read, judged))
        if read is not found:
            choices[read.model] += _choices(case, read)
    WEIGHTS_FILE.write_text(json.dumps(fitted(), indent=2) + "\n")

    print("Left out of the fit: right, helped, wrong, and unanswerable ones plainly declined")
    for source in dict.fromkeys(case.source for case in cases):
        weights, rows = fitted(source), []
        for case, query, read, judged in second:
            if case.source == source and case.main:
                chances = dict(sorted(read.chances(weights).items(), key=lambda pair: -pair[1]))
                outcome = _outcome(case, query, search.Ranking(chances, judged))
                rows.append((bool(case.question.pages), *outcome))
        has, right, helped, wrong, declined = np.array(rows).T
        shares = (right[has], helped[has], wrong, declined[~has])
        print(f"{source:14}", *(f"{share.mean():6.1%}" for share in shares))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The folder that holds help_centres and banking77.")
    main(parser.parse_args().data)
