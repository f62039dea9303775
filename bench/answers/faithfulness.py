"""python -m bench.answers.faithfulness DATA_FOLDER. docs/benchmarks.md has the method."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from bench.answers import alterations
from bench.answers.alterations import FAITHFUL, Case
from core.agents.grounding import Check, Source
from core.models.nli import Nli, load_nli
from core.settings import read_settings

_LEAST_FAITHFUL_RATING = 3


def rated(data: Path, split: str) -> Iterator[Case]:
    """Without passages no chat model is asked, so answers that had none are left out."""
    lines = (data / "mtrag_faithfulness" / "answers.jsonl").read_text().splitlines()
    for row in map(json.loads, lines):
        if row["split"] == split and row["passages"]:
            kind = FAITHFUL if row["rating"] >= _LEAST_FAITHFUL_RATING else "unfaithful"
            yield Case("en", kind, row["passages"], row["question"], row["answer"])


def is_replaced(case: Case, nli: Nli | None) -> bool:
    """One that only says that the sources do not tell is not sent as it is either."""
    check = Check([Source(one) for one in case.passages], case.question, case.language, nli)
    verdict = check.reply(case.answer)
    return bool(verdict.fault) or not (verdict.terms or (verdict.asks and not verdict.declines))


def report(title: str, cases: Iterable[Case], nli: Nli | None) -> None:
    replaced: dict[tuple[str, str], list[bool]] = defaultdict(list)
    seconds = []
    for case in cases:
        began = time.process_time()
        replaced[case.language, case.kind].append(is_replaced(case, nli))
        seconds.append(time.process_time() - began)
    print(f"{title}, a median of {median(seconds) * 1000:.0f} ms an answer. Replaced:")
    for (language, kind), found in sorted(replaced.items()):
        share = sum(found) / len(found)
        print(f"  {language} {kind}: {sum(found)} of {len(found)} ({share:.1%})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["val", "test"], default="test")
    parser.add_argument("--rules-only", action="store_true", help="without the NLI model")
    given = parser.parse_args()
    nli = None if given.rules_only else load_nli(read_settings().nli_model)
    report("mtrag_faithfulness", rated(given.data, given.split), nli)
    report("Written alterations", alterations.written(given.split), nli)
    report(
        "Alterations by rule", alterations.by_rule(given.data / "help_centres", given.split), nli
    )


if __name__ == "__main__":
    main()
