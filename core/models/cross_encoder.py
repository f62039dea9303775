"""A model that reads two texts together: a reranker, or one that judges entailment."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from core.errors import InvalidError
from core.models.hub import ModelFiles
from core.models.runtime import converted_graph, once_per_name, open_session
from core.models.vectors import Vector

MAX_TOKENS = 256


class UnknownArchitectureError(InvalidError):
    """It is no BERT or RoBERTa in safetensors, so only torch can run it."""


@dataclass(frozen=True)
class Judgement:
    logits: Vector
    """In the order of the model's `labels`."""
    starts: list[int]
    """Where in the second text each of its tokens begins."""
    attention: Vector
    """How much the model looked at each of those tokens, by head."""


class CrossEncoder:
    def __init__(self, name: str) -> None:
        files = ModelFiles(name)
        graph = converted_graph(files, "classifier")
        if not (graph and (tokenizer := files.fetch("tokenizer.json"))):
            raise UnknownArchitectureError(
                f"{name} is not a BERT or RoBERTa model with model.safetensors and tokenizer.json."
            )
        self.name, self._session = name, open_session(graph)
        self.labels = [
            label.lower() for label in files.settings("config.json")["id2label"].values()
        ]
        self._tokenizer = Tokenizer.from_file(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def count_tokens(self, text: str, second: str | None = None) -> int:
        return len(self._tokenizer.encode(text, second).ids)

    def judge(self, first: str, second: str) -> Judgement:
        """One pair at a time: nothing is padded, and no score depends on a batch's other rows.

        The longer text is cut short so that both fit in `MAX_TOKENS`.
        """
        pair = self._tokenizer.encode(first, second)
        given = {"input_ids": np.array([pair.ids]), "token_type_ids": np.array([pair.type_ids])}
        logits, attention = self._session.run(None, given)
        own = [at for at, text in enumerate(pair.sequence_ids) if text == 1]
        offsets = pair.offsets
        return Judgement(logits.ravel(), [offsets[at][0] for at in own], attention[0, :, 0][:, own])


load_cross_encoder = once_per_name(CrossEncoder)
