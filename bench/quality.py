"""How well clients made from public data route: python -m bench.quality DATA_FOLDER"""

import argparse
from collections import Counter
from pathlib import Path

from bench.scratch import scratch_desk
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.conversations.records import Turn
from core.intents.examples import import_examples
from core.intents.files import read_examples
from core.intents.training import train
from core.knowledge.entries import import_entries, read_entries
from core.table_files import read_table
from graphs.desk import Desk
from graphs.routing.chat import send_message


def _ask(desk: Desk, slug: str, texts: list[str]) -> list[Turn]:
    """Each as the first message of a conversation, under the default config."""
    return [
        send_message(desk, SYSTEM, slug, Incoming(str(n), text)) for n, text in enumerate(texts)
    ]


def _report(name: str, outcomes: Counter[str]) -> None:
    print(f"{name}, {outcomes.total()} questions")
    for outcome, count in sorted(outcomes.items()):
        print(f"  {outcome:42} {count / outcomes.total():6.1%}")


def intents(desk: Desk, folder: Path) -> None:
    create_client(desk.services, SYSTEM, "bank", "blank")
    import_examples(desk.services, SYSTEM, "bank", read_examples(folder / "train_10shot.csv"))
    train(desk.services, SYSTEM, "bank")
    tests = read_examples(folder / "test.csv")
    outcomes: Counter[str] = Counter()
    for test, turn in zip(tests, _ask(desk, "bank", [test.text for test in tests]), strict=True):
        offered = test.intent in [option.intent for option in turn.options]
        verdict = "right" if turn.intent == test.intent else "offered" if offered else "wrong"
        outcomes[f"{turn.action}, intent {verdict}"] += 1
    _report("BANKING77, 10 examples per intent", outcomes)


def faq(desk: Desk, folder: Path) -> None:
    create_client(desk.services, SYSTEM, "health", "blank")
    import_entries(desk.services, SYSTEM, "health", read_entries([folder / "faq.csv"]))
    tests = [row.cells for row in read_table(folder / "queries.csv", ["text", "faq_id"])]
    outcomes: Counter[str] = Counter()
    for test, turn in zip(tests, _ask(desk, "health", [t["text"] for t in tests]), strict=True):
        if turn.citations:
            labelled = turn.citations[0].id == test["faq_id"]
            outcomes[f"answer, {'the labelled' if labelled else 'another'} entry"] += 1
        else:
            outcomes[str(turn.action)] += 1
    _report("COVID FAQ", outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds banking77/ and covid_faq/")
    data = parser.parse_args().data
    with scratch_desk() as desk:
        intents(desk, data / "banking77")
        faq(desk, data / "covid_faq")


if __name__ == "__main__":
    main()
