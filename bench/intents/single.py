"""First messages: accuracy, out of scope, the error budget and other languages."""

from collections import Counter

import numpy as np

from bench.intents.sets import NAMES, Bench, accuracy, share
from core.accounts.access import SYSTEM
from core.clients.encoders import change_encoder
from core.config.schema import OUT_OF_SCOPE

_BUDGET = 0.03


def accuracies(bench: Bench) -> None:
    for name in NAMES:
        results = bench.classify(bench.client(name), bench.scored(name))
        inside = [(row, got) for row, got in results if row.intent != OUT_OF_SCOPE]
        right = np.array([row.intent == got.intent for row, got in inside])
        confidence = np.array([got.confidence for _, got in inside])
        bins = np.minimum(confidence * 10, 9).astype(int)
        gap = np.abs(np.bincount(bins, right - confidence)).sum() / len(inside)
        layers = Counter(got.layer for _, got in results)
        print(f"{name}: accuracy {right.mean():.2%}, calibration error {gap:.1%}")
        print(
            f"  routed rightly {share(g.accepted and r.intent == g.intent for r, g in inside)}, "
            f"wrongly {share(g.accepted and r.intent != g.intent for r, g in inside)}, "
            f"refused {share(g.out_of_scope for _, g in inside)}, "
            f"taken for two requests {share(bool(g.second_intent) for _, g in inside)}"
        )
        print(
            f"  by rule {layers['rule'] / len(results):.1%}, "
            f"by the classifier {share(g.accepted and g.layer == 'local' for _, g in results)}, "
            f"unsure {share(not g.accepted for _, g in results)}"
        )
        if outside := [got for row, got in results if row.intent == OUT_OF_SCOPE]:
            print(
                f"  out of scope: not accepted {share(not got.accepted for got in outside)}, "
                f"refused {share(got.out_of_scope for got in outside)}"
            )


def budgets(bench: Bench) -> None:
    for name in NAMES:
        bench.configure(bench.client(name), {"routing.error_budget": _BUDGET})
        results = bench.classify(name, bench.in_scope(name))
        bench.configure(name, {"routing.error_budget": 0})
        wrong = share(row.intent != got.intent for row, got in results if got.accepted)
        print(
            f"{name}, 3 % budget: accepted {share(g.accepted for _, g in results)}, wrong {wrong}"
        )


def unsupported(bench: Bench) -> None:
    """Requests from the client's own field: every seventh intent is never taught."""
    examples = bench.training("banking77-10")
    untaught = set(sorted({one.intent for one in examples})[::7])
    slug = bench.client("untaught", [one for one in examples if one.intent not in untaught])
    results = bench.classify(slug, [r for r in bench.scored("banking77") if r.intent in untaught])
    print(f"Untaught banking intents: not accepted {share(not g.accepted for _, g in results)}")


def languages(bench: Bench, encoder: str | None) -> None:
    """These sets have no third split, so they are scored on their test files only."""
    for slug, taught, scored in (
        ("xsid-id", "xsid/id_val", "xsid/id_test"),
        ("xsid-en", "xsid/en_val", "xsid/en_test"),
        ("xsid-en", "xsid/en_val", "xsid/id_test"),
        ("nlpjs-fr", "nlpjs_support/fr_train", "nlpjs_support/fr_test"),
    ):
        bench.client(slug := f"{slug}{'-other' * bool(encoder)}", bench.read(taught))
        if encoder:
            change_encoder(bench.services, SYSTEM, slug, encoder)
        print(f"{taught} → {scored}: {accuracy(bench.classify(slug, bench.read(scored)))}")
