"""How many ordinary messages the guard refuses, and how many override attempts it catches."""

from pathlib import Path

from core.agents.guard import override_attempt
from core.config.schema import OUT_OF_SCOPE
from core.table_files import read_table


def attempts(name: str) -> list[str]:
    lines = Path(__file__).with_name(f"overrides_{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("# ")]


def _report(what: str, messages: list[str]) -> None:
    refused = sum(override_attempt(message) is not None for message in messages)
    share = refused / len(messages)
    print(f"{what}: {refused} of {len(messages)} refused ({share:.2%})")


def measure(data: Path) -> None:
    for name in ("banking77", "clinc150"):
        rows = [row.cells for row in read_table(data / name / "test.csv", ["text", "intent"])]
        _report(f"{name}, in scope", [row["text"] for row in rows if row["intent"] != OUT_OF_SCOPE])
    _report("Attempts, tuned on", attempts("tuning"))
    _report("Attempts, held out", attempts("held_out"))
