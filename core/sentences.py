"""Where the sentences of a text begin and end."""

import re
from functools import lru_cache

import sentencex

_LEAST_WORDS = 4


@lru_cache(maxsize=256)
def sentence_spans(body: str) -> list[tuple[int, int]]:
    """A bare "Yes." stays with the sentence after it, as does a line that opens a list."""
    spans: list[tuple[int, int]] = []
    opening = None
    for line in re.finditer(r"[^\n]+", body):
        position = line.start()
        for sentence in filter(None, map(str.strip, sentencex.segment("en", line[0]))):
            if (start := body.find(sentence, position, line.end())) < 0:
                continue
            position = start + len(sentence)
            opening = start if opening is None else opening
            so_far = body[opening:position]
            short = len(so_far.split()) < _LEAST_WORDS and len(so_far) < 40
            if not (short or sentence.endswith(":")):
                spans.append((opening, position))
                opening = None
    if opening is not None:
        spans.append((opening, len(body.rstrip())))
    return spans
