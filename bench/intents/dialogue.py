"""Conversations: follow-ups, changes of subject, and two requests in one message."""

import json
import random

from bench.intents.sets import Bench, accuracy, share
from core.accounts.access import SYSTEM
from core.conversations.intake import Incoming
from core.intents.records import Example
from graphs.routing.chat import send_message

_PAIRS = 500


def follow_ups(bench: Bench) -> None:
    """The user's turns go through the whole graph. Lines 1, 3, 5 … tune, and 2, 4, 6 … score."""
    lines = (bench.data / "sgd/dialogues.jsonl").read_text(encoding="utf-8").splitlines()
    dialogues = [json.loads(line) for line in lines[bench.split == "test" :: 2]]
    slug = bench.client("sgd", bench.read("sgd/train"))
    for following in (True, False):
        # A review would hold back the rest of the dialogue.
        settings = {"review.after_unsure_turns": 0, "review.on_request": False}
        bench.configure(slug, settings | {"routing.follow_ups": following})
        right, switches, routed = [], [], []
        for dialogue in dialogues:
            for said in (turn for turn in dialogue["turns"] if turn["speaker"] == "user"):
                incoming = Incoming(f"{dialogue['dialogue_id']}-{following}", said["text"])
                turn = send_message(bench.desk, SYSTEM, slug, incoming)
                right.append((turn.intent or "").split(".")[0] == said["service"].split("_")[0])
                routed.append(turn.action == "answer")
                if said["service_switch"]:
                    switches.append(right[-1])
        print(
            f"sgd, follow-ups {'on' if following else 'off'}: "
            f"{share(right)} of {len(right)} turns, "
            f"{share(switches)} of {len(switches)} switches; answered {share(routed)}"
        )


def _pairs(bench: Bench, name: str) -> list[tuple[Example, Example]]:
    rows, chance = bench.in_scope(name), random.Random(0)
    drawn = (chance.sample(rows, 2) for _ in range(2 * _PAIRS))
    return [(one, other) for one, other in drawn if one.intent != other.intent][:_PAIRS]


def pairs(bench: Bench) -> None:
    for name in ("clinc150-10", "banking77-10"):
        slug, drawn = bench.client(name), _pairs(bench, name)
        rows = [row for pair in drawn for row in pair]
        in_turn = bench.classify(slug, rows, conversations=[str(n // 2) for n in range(len(rows))])
        print(
            f"{name}: after an unrelated message {accuracy(in_turn[1::2])}, "
            f"alone {accuracy(bench.classify(slug, rows[1::2]))}"
        )
        joined = [Example(f"{a.text.rstrip('.?!')} and also {b.text}", "") for a, b in drawn]
        found = [{got.intent, got.second_intent} for _, got in bench.classify(slug, joined)]
        both = (got == {a.intent, b.intent} for got, (a, b) in zip(found, drawn, strict=True))
        print(f"  joined: split {share(None not in g for g in found)}, both right {share(both)}")
