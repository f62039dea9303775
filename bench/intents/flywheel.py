"""Labels from the queue against random ones, starting from ten examples per intent."""

import random

from bench.intents.sets import Bench, accuracy
from core import text
from core.accounts.access import SYSTEM
from core.conversations.intake import Incoming
from core.intents.examples import import_examples
from core.intents.labelling import label_turns, read_queue
from core.intents.mining import mine_some
from core.intents.training import train
from graphs.routing.chat import send_message

_ROUNDS = 5
_LABELS = 200
_RANDOM_ARMS = 3


def measure(bench: Bench) -> None:
    """The rest of the training file is the traffic, and its labels stand in for the labeller."""
    services, start = bench.services, bench.training("banking77-10")
    taught = {text.phrase(one.text) for one in start}
    traffic = [one for one in bench.training("banking77") if text.phrase(one.text) not in taught]
    random.Random(0).shuffle(traffic)
    truth, scored = {one.text: one.intent for one in traffic}, bench.scored("banking77")
    mined = bench.client("mined", start)
    arms = [bench.client(f"random-{arm}", start) for arm in range(_RANDOM_ARMS)]
    print(f"0 labels: {accuracy(bench.classify(mined, scored))}")

    for done in range(_ROUNDS):
        arrived = traffic[done::_ROUNDS]
        for number, row in enumerate(arrived):
            send_message(bench.desk, SYSTEM, mined, Incoming(f"{done}-{number}", row.text))
            if number % 100 == 0:
                mine_some(services)
        for case in read_queue(services, SYSTEM, mined, _LABELS).cases:
            label_turns(services, SYSTEM, [case.turn.id], truth[case.turn.text])
        for slug in arms:
            import_examples(services, SYSTEM, slug, random.Random(slug).sample(arrived, _LABELS))
        figures = []
        for slug in (mined, *arms):
            train(services, SYSTEM, slug, promote=True, force=True)
            figures.append(accuracy(bench.classify(slug, scored)))
        print(f"{(done + 1) * _LABELS} labels: mined {figures[0]}, random {', '.join(figures[1:])}")
