"""Conflicts on Fool Me Twice: as pairs, and as whole runs over sources that agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from bench.research.driving import add_client, research, rows_of
from bench.scratch import scratch_desk
from core.knowledge.entries import Entry
from core.models.nli import load_nli
from core.research.conflicts import Judge, compare
from core.research.records import Assessment, Finding
from core.research.relevance import Relevance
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
        similarity = Relevance(desk.services.encoder(), question).similarity
        conflicts, _ = compare(as_findings(row), question, similarity, judge)
        flagged[row["label"]].append(bool(conflicts))
    return {"recall": fmean(flagged["refutes"]), "false alarms": fmean(flagged["supports"])}


def _entries(article: str, texts: Iterable[str]) -> list[Entry]:
    return [
        Entry(id=str(n), question=article, answer=text, source=f"publisher {n}")
        for n, text in enumerate(dict.fromkeys(texts))
    ]


def _runs(desk: Desk, rows: Sequence[Row], *, nli: bool) -> dict[str, float]:
    """Each article's true claims and their evidence form a FAQ. Then a false one joins."""
    articles: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        articles[row["article"]][row["label"]].append(row)

    def ask(slug: str, question: str) -> Assessment:
        known = research(desk, slug, question, ["knowledge"]).assessment
        assert known
        return known

    agreeing, caught = [], []
    for number, (article, labelled) in enumerate(articles.items()):
        true = [row[side] for row in labelled["supports"] for side in ("claim", "evidence")]
        if true:
            add_client(desk, f"true-{number}", _entries(article, true), use_nli=nli)
            questions = [f"What is known about {article}?", f"Is it true that {true[0][:-1]}?"]
            agreeing += [ask(f"true-{number}", question) for question in questions]
        for false in labelled["refutes"][:1]:
            mixed = _entries(article, [false["claim"], false["evidence"], *true])
            add_client(desk, f"mixed-{number}", mixed, use_nli=nli)
            known = ask(f"mixed-{number}", f"Is it true that {false['claim'][:-1]}?")
            lies = {one.id for one in known.findings if one.reference.id == "knowledge:0"}
            caught.append(any({one.first, one.second} & lies for one in known.conflicts))
    # A run with a single finding cannot have a conflict, and would flatter the figure.
    agreeing = [known for known in agreeing if len(known.findings) > 1]
    return {
        "runs over sources that agree": len(agreeing),
        "findings per run": fmean(len(known.findings) for known in agreeing),
        "paused by a conflict": fmean(bool(known.conflicts) for known in agreeing),
        "runs with a false claim": len(caught),
        "paused by that claim": fmean(caught),
    }


def measure(data: Path, split: str, *, nli: bool) -> dict[str, Any]:
    rows = rows_of(data / "fm2" / f"{split}.csv")
    with scratch_desk() as desk:
        judge = load_nli(desk.services.settings.nli_model) if nli else None
        return {"pairs": len(rows)} | _pairs(desk, rows, judge) | _runs(desk, rows, nli=nli)
