"""Conflicts on Fool Me Twice: as pairs, and as whole runs over sources that agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from bench.research.driving import add_client, research, rows_of
from bench.scratch import scratch_desk
from core.knowledge.entries import Entry
from core.models.nli import load_nli
from core.research.conflicts import Judge, compare
from core.research.passages import Relevance
from core.research.records import Finding
from core.sources.records import Reference
from graphs.desk import Desk

Row = dict[str, str]


def as_findings(row: Row) -> list[Finding]:
    return [
        Finding(
            id=side,
            dimension="d1",
            claim=row[side],
            quote=row[side],
            reference=Reference(source="knowledge", id=side, title=row["article"], publisher=side),
            relevance=1,
        )
        for side in ("evidence", "claim")
    ]


def _pairs(desk: Desk, rows: Sequence[Row], judge: Judge | None) -> dict[str, float]:
    flagged: dict[str, list[bool]] = defaultdict(list)
    for row in rows:
        question = f"What is known about {row['article']}?"
        similarity = Relevance(desk.services.encoder, question).similarity
        conflicts, _ = compare(as_findings(row), question, similarity, judge)
        flagged[row["label"]].append(bool(conflicts))
    return {"recall": fmean(flagged["refutes"]), "false alarms": fmean(flagged["supports"])}


def agreeing_sources(rows: Sequence[Row]) -> Iterator[tuple[list[Entry], list[str]]]:
    """Per article: its true claims and their evidence as entries, and two questions to ask."""
    articles: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row["label"] == "supports":
            articles[row["article"]].append(row)
    for article, true in articles.items():
        texts = dict.fromkeys(row[side] for row in true for side in ("evidence", "claim"))
        entries = [
            Entry(id=str(n), question=article, answer=text, source=f"publisher {n}")
            for n, text in enumerate(texts)
        ]
        claim = true[0]["claim"].rstrip(".")
        yield entries, [f"What is known about {article}?", f"Is it true that {claim}?"]


def _runs(desk: Desk, rows: Sequence[Row], *, nli: bool) -> dict[str, float]:
    paused, findings = [], []
    for number, (entries, questions) in enumerate(agreeing_sources(rows)):
        slug = f"article-{number}-{int(nli)}"
        add_client(desk, slug, entries, use_nli=nli)
        for question in questions:
            known = research(desk, slug, question, ["knowledge"]).assessment
            assert known
            # A run with a single finding cannot have a conflict, and would flatter the figure.
            if len(known.findings) > 1:
                paused.append(bool(known.conflicts))
                findings.append(len(known.findings))
    return {
        "runs over agreeing sources": len(paused),
        "findings per run": fmean(findings),
        "paused by a conflict": fmean(paused),
    }


def measure(data: Path, split: str, *, nli: bool) -> dict[str, Any]:
    rows = rows_of(data / "fm2" / f"{split}.csv")
    with scratch_desk() as desk:
        judge = load_nli(desk.services.settings.nli_model) if nli else None
        return {"pairs": len(rows)} | _pairs(desk, rows, judge) | _runs(desk, rows, nli=nli)
