"""Do reports cite the right entry, and is every quote really in its source?"""

import random
import re
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean, median
from typing import Any

from bench.loopback import serving
from bench.research.driving import add_client, approved, research, rows_of
from bench.research.fabricator import Fabricator
from bench.scratch import scratch_desk
from core.knowledge.entries import Entry
from core.research.rendering import render
from core.research.report import Report

QUERIES = 50


def _absent_quotes(report: Report, answers: Mapping[str, str]) -> int:
    """By a plain substring test that shares no code with the product's check."""
    cited = {one.id: one for section in report.findings.dimensions for one in section.findings}
    absent = sum(one.quote not in answers[one.source] for one in cited.values())
    advice = report.recommendation
    worded = " ".join([advice.text or "", *(reason.text for reason in advice.reasoning)])
    held = " ".join([report.question, *(f"{one.title} {one.quote}" for one in cited.values())])
    quoted = re.findall(r'["“]([^"”]+)["”]', worded)
    return absent + sum(one.lower().rstrip(".,") not in held.lower() for one in quoted)


def _measure(data: Path, count: int, rules: dict[str, Any], **settings: Any) -> dict[str, Any]:
    entries = [Entry.model_validate(row) for row in rows_of(data / "covid_faq" / "faq.csv")]
    answers = {f"knowledge:{entry.id}": entry.answer for entry in entries}
    queries = rows_of(data / "covid_faq" / "queries.csv")
    random.Random(0).shuffle(queries)
    runs, reports, seconds, right, first = [], [], [], [], []
    with scratch_desk(**settings) as desk:
        add_client(desk, "covid", entries, **rules)
        for query in queries[:count]:
            began = time.perf_counter()
            runs.append(research(desk, "covid", query["text"], ["knowledge"]))
            report = approved(desk, runs[-1]).report
            seconds.append(time.perf_counter() - began)
            assert report
            reports.append(report)
            sources = [reference.source for reference in report.findings.references]
            right.append(f"knowledge:{query['faq_id']}" in sources)
            first.append([f"knowledge:{query['faq_id']}"] == sources[:1])
    return {
        "reports": len(reports),
        "quotes": sum(len(s.findings) for r in reports for s in r.findings.dimensions),
        "quotes absent from their source": sum(_absent_quotes(r, answers) for r in reports),
        "reports with the invented figure": sum("8,431" in render(r, "json") for r in reports),
        "findings dropped": sum(sum(r.validation.dropped.values()) for r in reports),
        "cite the right entry": fmean(right),
        "cite it first": fmean(first),
        "entries cited, mean": fmean(len(r.findings.references) for r in reports),
        "paused": fmean(run.status == "waiting" for run in runs),
        "paused by a conflict": fmean(bool(r.validation.conflicts) for r in reports),
        "with a recommendation": fmean(bool(r.recommendation.text) for r in reports),
        "seconds, median": median(seconds),
    }


def without_model(data: Path, count: int, *, nli: bool) -> dict[str, Any]:
    return _measure(data, count, {"use_nli": nli})


def fabricating_model(data: Path) -> dict[str, Any]:
    model = Fabricator()
    with serving(model) as url:
        figures = _measure(data, QUERIES, {"use_nli": False}, model="liar", openai_base_url=url)
    return {"findings fabricated": len(model.fabricated)} | figures


def real_model(data: Path, count: int, url: str, name: str) -> dict[str, Any]:
    return _measure(data, count, {"use_nli": False}, model=name, openai_base_url=url)
