"""Whether a what-if equals really running the messages, and what it costs beside a live turn."""

import time
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import mean, median
from typing import Any

from sqlalchemy import insert, select

from bench.config import traffic
from bench.scratch import scratch_desk
from core import ids
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config import editing, paths
from core.conversations.records import Turn
from core.conversations.tables import conversations, messages, turns
from core.progress import Progress
from core.replay.report import Preview
from core.services import Services
from graphs.replay.keeping import Keeper
from graphs.replay.preview import preview_changes

TURNS, COPIES = 400, 25
TARGET = 1 / 20
Changes = Mapping[str, Any]

THRESHOLDS_AND_WEIGHTS: Sequence[Changes] = [
    {"interest.threshold": 3},
    {"interest.threshold": 9},
    {"signals.pricing_interest.weight": 5},
    {"routing.clarify_below": 0.75},
    {"routing.clarify_below": 0.45},
    {"routing.refuse_below": 0.1},
    {"knowledge.min_score": 0.7},
]
OTHERS: Sequence[Changes] = [
    {"interest.earliest_turn": 3, "interest.max_offers": 3, "interest.cooldown_turns": 1},
    {"interest.strategy": "patient", "signals.budget.enabled": False},
    {"review.on_no_answer": False, "review.after_unsure_turns": 1, "routing.clarify_below": 0.9},
    {"signals.mobile": {"description": "Wants an app", "examples": ["An iOS app?"], "weight": 5}},
    {"guard.forbidden_topics": ["discount"], "guard.overrides": False},
    {"intents.human_handoff.patterns": ["password"], "routing.follow_ups": False},
]


def _parsed(changes: Changes) -> dict[paths.Path, Any]:
    return {paths.parse(path): value for path, value in changes.items()}


def _named(changes: Changes) -> str:
    return ", ".join(f"{k} {'added' if isinstance(v, dict) else v}" for k, v in changes.items())


def what_if(services: Services, slug: str, changes: Changes, **more: Any) -> Preview:
    return preview_changes(services, SYSTEM, slug, None, _parsed(changes), **more)


def mismatches(found: Preview, recorded: Sequence[Turn], really: Sequence[Turn]) -> list[str]:
    """Turns whose action, or for a listed one its reason or score, is not the real run's."""
    listed, wrong = {one.turn_id: one.after for one in found.changed + found.other_replies}, []
    for old, new in zip(recorded, really, strict=True):
        after = listed.get(old.turn_id)
        told = (after.action, after.reason, after.interest_score) if after else (old.action,)
        if told != (real := (new.action, new.reason, new.interest_score))[: len(told)]:
            wrong.append(f"{old.conversation_id} {old.text!r}: {told}, but really {real}")
    return wrong


def equality() -> None:
    talks = traffic.conversations(TURNS)
    with scratch_desk() as desk:
        services = desk.services
        create_client(services, SYSTEM, "bench", "saas")
        recorded = traffic.run(desk, "bench", talks)
        same = what_if(services, "bench", {})
        faults = len(same.changed) + len(same.other_replies) + same.drifted
        print(f"unchanged config: {faults} of {same.turns} turns differ from what happened")
        for number, changes in enumerate([*THRESHOLDS_AND_WEIGHTS, *OTHERS]):
            create_client(services, SYSTEM, twin := f"twin-{number}", "saas")
            editing.edit_config(services, SYSTEM, twin, changes=_parsed(changes))
            really = traffic.run(desk, twin, talks, recorded.answered)
            found = what_if(services, "bench", changes)
            wrong = mismatches(found, recorded.turns, really.turns)
            faults += len(wrong)
            print(
                f"{_named(changes)}: {len(found.changed)} changed, {len(wrong)} unlike a real run"
            )
            print(*wrong, sep="\n", end="\n" * bool(wrong), flush=True)
    print(f"target 0: {'MISSED' if faults else 'met'}")


def _multiply(services: Services) -> None:
    """A replay shares nothing between conversations, so a copy costs what its original does."""
    with services.db.write() as db:
        talks, said, done = (
            db.execute(select(table)).mappings().all() for table in (conversations, messages, turns)
        )
        for copy in range(1, COPIES):
            new, shift = {row["id"]: ids.new_id() for row in talks}, copy * len(said)
            rows = [{**row, "id": new[row["id"]], "number": copy + 1} for row in talks]
            db.execute(insert(conversations), rows)
            rows = [
                {**row, "id": row["id"] + shift, "conversation_id": new[row["conversation_id"]]}
                for row in said
            ]
            db.execute(insert(messages), rows)
            rows = [
                {**row, "id": ids.new_id(), "conversation_id": new[row["conversation_id"]]}
                | {"message_id": row["message_id"] + shift}
                for row in done
            ]
            db.execute(insert(turns), rows)


def _ticking(ticks: list[float]) -> Progress:
    return lambda *_: ticks.append(time.perf_counter())


def cost() -> None:
    """Live turns and replays take turns, so that both meet the same load."""
    talks = traffic.conversations(TURNS)
    with scratch_desk() as desk:
        services = desk.services
        create_client(services, SYSTEM, "bench", "saas")
        traffic.run(desk, "bench", talks)
        _multiply(services)
        shares: list[float] = []
        for changes in [*THRESHOLDS_AND_WEIGHTS, OTHERS[3]]:
            slug = f"live-{len(shares)}"
            create_client(services, SYSTEM, slug, "saas")
            live = median(traffic.run(desk, slug, talks[:25]).seconds)
            services.cache.get("replayed", len(shares), Keeper)  # Forgets the last one's work.
            began = time.perf_counter()
            found = what_if(
                services, "bench", changes, most=TURNS if changes is OTHERS[3] else 2_000
            )
            each = (time.perf_counter() - began) / found.turns
            shares.append(each / live)
            print(
                f"{_named(changes)}: {each * 1000:.2f} ms a turn, 1/{live / each:.0f} of a live "
                f"one ({live * 1000:.1f} ms)",
                flush=True,
            )
        ticks = [time.perf_counter()]
        found = what_if(services, "bench", THRESHOLDS_AND_WEIGHTS[0], progress=_ticking(ticks))
    worst, usual = max(shares[:-1]), mean(shares[:-1])
    print(
        f"thresholds and weights: 1/{1 / usual:.0f} on average, 1/{1 / worst:.0f} at worst "
        f"(target 1/20: {'met' if worst <= TARGET else 'MISSED'})"
    )
    print(
        f"{found.turns:,} turns: {ticks[-1] - ticks[0]:.1f} s, with {len(ticks) - 1:,} reports of "
        f"progress, at most {max(b - a for a, b in pairwise(ticks)):.2f} s apart"
    )
