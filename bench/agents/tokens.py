"""Input tokens per message, with specialists and with the single prompt, as the server counts."""

from collections import Counter
from pathlib import Path

import yaml

from bench.scratch import scratch_desk
from core.accounts.access import SYSTEM
from core.clients.templates import create_client
from core.config.editing import edit_config
from core.config.paths import Values
from core.conversations.intake import Incoming
from core.reviews.records import Decision
from core.usage.metering import read_statement
from graphs.decisions import decide
from graphs.desk import Desk
from graphs.routing.chat import send_message

_MODES = ("specialists", "single_prompt")
# So that a slow machine cuts no call off, which would leave it uncounted.
_PATIENT: Values = {
    ("answers", "timeout_seconds"): 120,
    ("routing", "model_timeout_seconds"): 60,
    ("supervisor", "timeout_seconds"): 300,
    ("code", "enabled"): True,
    # A misrouted message must not reach an outside source.
    ("search", "sources"): ["knowledge"],
}


def _play(desk: Desk, template: str, mode: str, conversations: list[list[str]]) -> Counter[str]:
    """A review is approved at once, so that the rest of its conversation is played too."""
    slug, counts = f"{template}-{mode}", Counter[str]()
    create_client(desk.services, SYSTEM, slug, template, "Acme")
    changes = _PATIENT | {("supervisor", "mode"): mode}
    edit_config(desk.services, SYSTEM, slug, changes=changes)
    for number, messages in enumerate(conversations):
        for message in messages:
            turn = send_message(desk, SYSTEM, slug, Incoming(str(number), message))
            counts.update(messages=1, held=int(turn.cause == "unsupported"))
            if turn.review_id:
                decide(desk, SYSTEM, turn.review_id, Decision(type="approve"), None)
    for used in read_statement(desk.services, SYSTEM, slug, 2).usage:
        counts.update(tokens=used.input_tokens, calls=used.calls, estimated=used.estimated_calls)
    return counts


def _report(what: str, ours: Counter[str], single: Counter[str]) -> None:
    print(f"{what}, {ours['messages']} messages: ratio {ours['tokens'] / single['tokens']:.1%}")
    for mode, counts in zip(_MODES, (ours, single), strict=True):
        print(
            f"  {mode}: {counts['tokens'] / counts['messages']:.0f} tokens per message, "
            f"{counts['calls']} calls ({counts['estimated']} not counted by the server), "
            f"{counts['held']} replies held"
        )


def measure(url: str, model: str) -> None:
    mix = yaml.safe_load(Path(__file__).with_name("mix.yaml").read_bytes())
    totals = [Counter[str]() for _ in _MODES]
    with scratch_desk(openai_base_url=url, model=model) as desk:
        for template, conversations in mix.items():
            played = [_play(desk, template, mode, conversations) for mode in _MODES]
            _report(template, *played)
            for total, counts in zip(totals, played, strict=True):
                total.update(counts)
    _report("All (target 35 %)", *totals)
