"""Signalbox beside keyword rules alone and beside semantic-router: accuracy and time."""

import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from bench.intents.sets import NAMES, Bench, accuracy, share
from bench.timing import seconds_of
from core import text
from core.accounts.access import SYSTEM
from core.config.schema import OUT_OF_SCOPE
from core.intents.records import Example
from core.intents.rules import rules_of
from core.intents.trying import open_cascade

_KEYWORDS = 3
_TIMED = 1_500


def keyword_client(bench: Bench, name: str) -> str:
    """A pattern per intent, of the words that are most frequent in it and most its own."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in bench.training(name):
        counts[example.intent].update(set(text.words(example.text)))
    everywhere = sum(counts.values(), Counter[str]())
    slug, patterns = bench.client(f"{name}-keywords", []), {}
    for intent, own in counts.items():
        worth = {word: count * (count / everywhere[word]) ** 2 for word, count in own.items()}
        best = sorted(worth, key=lambda word: (-worth[word], word))[:_KEYWORDS]
        if intent != OUT_OF_SCOPE:
            patterns[f"intents.{intent}.patterns"] = [rf"\b(?:{'|'.join(map(re.escape, best))})\b"]
    bench.configure(slug, patterns)
    return slug


@contextmanager
def _peer(python: str, examples: Sequence[Example]) -> Iterator[Callable[[str], list[object]]]:
    command = [python, "-m", "bench.intents.peer_process"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def ask(message: str) -> list[object]:
            assert peer.stdout
            print(json.dumps(message), file=peer.stdin, flush=True)
            return list(json.loads(peer.stdout.readline()))

        taught = [[one.text, one.intent] for one in examples if one.intent != OUT_OF_SCOPE]
        print(json.dumps(taught), file=peer.stdin, flush=True)
        yield ask


def _race(bench: Bench, name: str, ask_peer: Callable[[str], list[object]]) -> None:
    """In turn on each message, so that all three meet the same machine."""
    ours = open_cascade(bench.services, SYSTEM, bench.client(name))
    rules = {
        "built-in rules": rules_of(ours.config),
        "a pattern per intent": rules_of(
            open_cascade(bench.services, SYSTEM, f"{name}-keywords").config
        ),
    }
    rows, times = bench.in_scope(name), defaultdict(list)
    for row in rows[:: max(len(rows) // _TIMED, 1)]:
        times["semantic-router"].append(float(str(ask_peer(row.text)[1])))
        times["ours"].append(
            seconds_of(ours.classify, row.text, bench.services.embedding(row.text))
        )
        for label, some in rules.items():
            times[label].append(seconds_of(some.match, row.text))
    p50 = {label: median(taken) * 1000 for label, taken in times.items()}
    print(f"  p50: ours {p50['ours']:.2f} ms, semantic-router {p50['semantic-router']:.2f} ms")
    print(f"  ours ÷ semantic-router {p50['ours'] / p50['semantic-router']:.3f} (target 0.333)")
    for label in rules:
        print(
            f"  {label}: {p50[label]:.3f} ms, ÷ ours {p50[label] / p50['ours']:.3f} (target 0.05)"
        )


def measure(bench: Bench, python: str | None) -> None:
    for name in NAMES:
        rows = bench.in_scope(name)
        print(
            f"{name}: keywords alone {accuracy(bench.classify(keyword_client(bench, name), rows))}"
        )
        if python:
            with _peer(python, bench.training(name)) as ask:
                print(f"  semantic-router {share(ask(row.text)[0] == row.intent for row in rows)}")
                if name == "clinc150":
                    _race(bench, name, ask)
