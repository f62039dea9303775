"""python -m bench.answers.faithfulness DATA_FOLDER. docs/benchmarks.md has the method."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median

from bench.answers import alterations
from bench.answers.alterations import FAITHFUL, Case
from core.agents.brief import EXCHANGES_IN_PROMPT
from core.agents.claims.splitting import sentences
from core.agents.grounding import Check, Source
from core.models.chat import ChatMessage
from core.models.nli import Nli, load_nli
from core.settings import read_settings

_LEAST_FAITHFUL_RATING = 3
_TRUE_SENTENCES = 8


def rated(data: Path, split: str) -> Iterator[Case]:
    """Without passages no chat model is asked, so answers that had none are left out."""
    lines = (data / "mtrag_faithfulness" / "answers.jsonl").read_text().splitlines()
    for row in map(json.loads, lines):
        if row["split"] == split and row["passages"]:
            kind = FAITHFUL if row["rating"] >= _LEAST_FAITHFUL_RATING else "unfaithful"
            earlier = [
                ChatMessage(
                    role="user" if one["speaker"] == "user" else "assistant", content=one["text"]
                )
                for one in row["history"][-2 * EXCHANGES_IN_PROMPT :]
            ]
            yield Case("en", kind, row["passages"], row["question"], row["answer"], earlier)


def after_true_sentences(cases: Iterable[Case]) -> Iterator[Case]:
    """Each at the end of a long reply that is otherwise copied from its passages."""
    for case in cases:
        copied = (one for passage in case.passages for one in sentences(passage))
        true = (one for one in copied if one.endswith("."))
        sent = (one for one in true if not is_replaced(replace(case, answer=one), None))
        yield replace(case, answer="\n".join([*islice(sent, _TRUE_SENTENCES), case.answer]))


def is_replaced(case: Case, nli: Nli | None) -> bool:
    """One that only says that the sources do not tell is not sent as it is either."""
    sources = [Source(one) for one in case.passages]
    check = Check(sources, case.question, case.language, nli, case.earlier)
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
    written = list(alterations.written(given.split))
    by_rule = list(alterations.by_rule(given.data / "help_centres", given.split))
    report("Written alterations", written, nli)
    report("Alterations by rule", by_rule, nli)
    report("Both, after true sentences", after_true_sentences([*written, *by_rule]), nli)


if __name__ == "__main__":
    main()
