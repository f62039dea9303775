"""What a turn costs, as ratios within one run: python -m bench.turn [--json]"""

import argparse
import json
import platform
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from itertools import count, cycle
from statistics import median, quantiles

from langgraph.runtime import Runtime

from bench.scratch import scratch_desk
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.conversations.records import Turn
from core.tracing.spans import read_trace
from graphs.desk import Desk
from graphs.routing.chat import send_message
from graphs.routing.context import Context
from graphs.routing.graph import ANALYSIS, build_graph, wire
from graphs.routing.guarding import Analyse
from graphs.routing.names import Node
from graphs.routing.state import Channels, Question
from graphs.routing.turns import thread_config

# Each goes through the classifier, the signals and the FAQ, and is answered with a citation.
MESSAGES = [
    "How much does it cost per user?",
    "Do you have a REST API?",
    "Is there an Android app?",
    "Do you support SAML single sign-on?",
    "Where do you store our data?",
    "Is there a discount if we pay annually?",
    "How do I reset my password?",
    "Can I track the time spent on a task?",
]
DELAY_SECONDS = 0.2
Figures = dict[str, float]


def _say(desk: Desk, conversation: str, text: str) -> Turn:
    turn = send_message(desk, SYSTEM, "bench", Incoming(conversation, text))
    assert turn.citations, turn
    assert not turn.degraded, turn
    return turn


def _ms(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def floor_of(desk: Desk, *, checkpointed: bool) -> Callable[[int, str], None]:
    """One embedding, and the same graph with empty nodes."""

    def empty(state: Channels, runtime: Runtime[Context]) -> Channels:
        return {}

    bare = wire(dict.fromkeys(Node, empty)).compile(desk.checkpoints if checkpointed else None)

    def floor(number: int, text: str) -> None:
        desk.services.encoder().embed(text)
        config = thread_config(f"floor-{number}")
        bare.invoke(
            {"route": {"action": "answer"}}, config, durability="exit" if checkpointed else None
        )

    return floor


def against_the_floor(desk: Desk, rounds: int) -> Figures:
    """Floor and turn alternate, so that both meet the same load. Each turn opens a conversation."""
    floor = floor_of(desk, checkpointed=True)
    floors, turns = [], []
    for number, text in zip(range(rounds), cycle(MESSAGES)):
        floors.append(_ms(partial(floor, number, text)))
        turns.append(_ms(partial(_say, desk, f"new-{number}", text)))
    return {
        "floor_p50_ms": median(floors),
        "turn_p50_ms": median(turns),
        "turn_p95_ms": quantiles(turns, n=20)[-1],
        "turn_over_floor": median(turns) / median(floors),
    }


def _stored_bytes(desk: Desk) -> int:
    """Pages in use in every database file, so that indexes and checkpoints count too."""
    total = 0
    for path in desk.services.home.glob("*.sqlite"):
        with closing(sqlite3.connect(path)) as db:
            size, pages, free = (
                db.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_size", "page_count", "freelist_count")
            )
        total += size * (pages - free)
    return total


def long_conversations(desk: Desk, conversations: int) -> Figures:
    """Turns 200 to 204 of a conversation alternate with turn 2 of others, on the same message."""
    for number in range(conversations):
        for _, text in zip(range(189), cycle(MESSAGES)):
            _say(desk, f"long-{number}", text)
    before = _stored_bytes(desk)
    for number in range(conversations):
        for _, text in zip(range(10), cycle(MESSAGES)):
            _say(desk, f"long-{number}", text)
    stored = (_stored_bytes(desk) - before) / (10 * conversations)

    second, late = [], []
    for number in range(5 * conversations):
        # Another message each time round: a conversation that repeats itself goes to a person.
        text = MESSAGES[sum(divmod(number, conversations)) % len(MESSAGES)]
        _say(desk, f"short-{number}", MESSAGES[0])
        second.append(_ms(partial(_say, desk, f"short-{number}", text)))
        late.append(_ms(partial(_say, desk, f"long-{number % conversations}", text)))
    return {
        "turn_2_ms": median(second),
        "turn_200_ms": median(late),
        "turn_200_over_turn_2": median(late) / median(second),
        "late_turn_stored_bytes": stored,
    }


def delayed_nodes(desk: Desk, rounds: int) -> Figures:
    """From the start of the turn, input step included, until the router begins."""

    def delayed(analyse: Analyse, question: Question, context: Context) -> Channels:
        time.sleep(DELAY_SECONDS)
        return analyse(question, context)

    slow = {node: partial(delayed, analyse) for node, analyse in ANALYSIS.items()}
    figures: Figures = {}
    numbers = count()
    for wiring, parallel in (("parallel", True), ("sequential", False)):
        desk.route_with(build_graph(slow, parallel=parallel))
        steps, ratios = [], []
        for _, text in zip(range(rounds), cycle(MESSAGES)):
            turn = _say(desk, f"slow-{next(numbers)}", text)
            spans = {span.name: span for span in read_trace(desk.services, SYSTEM, turn.trace_id)}
            steps.append((spans[Node.ACTION_ROUTER].start_us - spans["turn"].start_us) / 1000)
            ratios.append(steps[-1] / max(spans[node].duration_ms for node in ANALYSIS))
        figures |= {f"{wiring}_ms": median(steps), f"{wiring}_over_slowest_node": median(ratios)}
    desk.route_with(build_graph())
    return figures


TARGETS = {
    "turn_over_floor": 2.0,
    "turn_200_over_turn_2": 1.2,
    "late_turn_stored_bytes": 10_000,
    "parallel_over_slowest_node": 1.15,
}


def show(figures: Figures, targets: Mapping[str, float]) -> None:
    for name, value in figures.items():
        verdict = ""
        if name in targets:
            verdict = f"target {targets[name]:g}: {'met' if value <= targets[name] else 'MISSED'}"
        print(f"{name:30} {value:9.2f}  {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=400, help="turns measured against the floor")
    parser.add_argument("--conversations", type=int, default=24, help="of 200 turns each")
    options = parser.parse_args()
    with scratch_desk() as desk:
        create_client(desk.services, SYSTEM, "bench", "saas")
        for text in MESSAGES * 3:
            _say(desk, "warm-up", text)
        figures = against_the_floor(desk, options.rounds)
        figures |= long_conversations(desk, options.conversations)
        figures |= delayed_nodes(desk, max(1, options.rounds // 40))
    if options.json:
        print(json.dumps(figures))
        return
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    show(figures, TARGETS)


if __name__ == "__main__":
    main()
