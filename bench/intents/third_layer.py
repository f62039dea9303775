"""What a real chat model does to the messages that the classifier is unsure of."""

import random
import time
from collections.abc import Sequence

from bench.intents.sets import Bench, share
from core import text
from core.accounts.access import SYSTEM
from core.intents.chat_check import check_chat_model
from core.intents.examples import import_examples
from core.intents.records import Example
from core.intents.trying import Verdict

_SAMPLE = 200


def _report(label: str, results: Sequence[tuple[Example, Verdict]]) -> None:
    print(
        f"{label}: accuracy {share(r.intent == g.intent for r, g in results)}, "
        f"routed rightly {share(g.accepted and r.intent == g.intent for r, g in results)}, "
        f"wrongly {share(g.accepted and r.intent != g.intent for r, g in results)}; layers "
        + ", ".join(
            f"{layer} {share(g.layer == layer for _, g in results)}"
            for layer in ("rule", "local", "llm")
        )
    )


def measure(bench: Bench) -> None:
    """The golden examples are other training rows, so none is scored."""
    start, chat, chance = bench.training("banking77-10"), bench.desk.chat, random.Random(0)
    slug = bench.client("third-layer", start)
    bench.configure(slug, {"routing.model_timeout_seconds": 60})
    rows = chance.sample(bench.scored("banking77"), _SAMPLE)
    _report("Without the chat model", bench.classify(slug, rows))

    began = time.monotonic()
    results = bench.classify(slug, rows, chat=chat)
    _report("With it, unchecked", results)
    asked = sum(got.layer == "llm" for _, got in results)
    print(f"  {(time.monotonic() - began) / max(asked, 1):.1f} s for each of {asked} choices")

    taught = {text.phrase(one.text) for one in start}
    rest = [one for one in bench.training("banking77") if text.phrase(one.text) not in taught]
    golden = [Example(one.text, one.intent, golden=True) for one in chance.sample(rest, _SAMPLE)]
    import_examples(bench.services, SYSTEM, slug, golden)
    print(check_chat_model(bench.services, SYSTEM, slug, chat).describe())
    _report("With it, checked", bench.classify(slug, rows, chat=chat))
