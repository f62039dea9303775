"""semantic-router on Signalbox's encoder. It runs in its own environment, and speaks JSON lines."""

import json
import logging
import sys
import time
from collections import defaultdict
from typing import Any

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder

from core.models.encoder import load_encoder
from core.models.names import DEFAULT_ENCODER


class SameEncoder(DenseEncoder):  # type: ignore[misc]
    def __call__(self, docs: list[str]) -> Any:
        return load_encoder(DEFAULT_ENCODER).embed_all(docs).tolist()


def main() -> None:
    logging.disable()
    utterances = defaultdict(list)
    for text, intent in json.loads(sys.stdin.readline()):
        utterances[intent].append(text)
    # With no threshold, so that it always gives its best guess.
    router = IndexedRouter(
        encoder=SameEncoder(name="same"),
        routes=[Route(name=name, utterances=texts) for name, texts in utterances.items()],
    )
    for line in sys.stdin:
        began = time.perf_counter()
        choice = router(json.loads(line))
        print(json.dumps([choice.name, time.perf_counter() - began]), flush=True)


if __name__ == "__main__":
    main()
