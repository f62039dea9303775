"""The local sentence encoder that intents, signals and retrieval share."""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import Tokenizer
from tqdm import tqdm

from core.errors import UnavailableError
from core.models.vectors import DIMENSIONS, ENCODER, Progress, Vector

# Full precision: the int8 file is twice as fast, but its vectors vary with batch and processor.
_WEIGHTS = "onnx/model.onnx"
_MAX_TOKENS = 256
_BATCH = 16


class Encoder:
    def __init__(self, weights: str, tokenizer_file: str) -> None:
        self._tokenizer = Tokenizer.from_file(tokenizer_file)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        # Turns run side by side, so one thread each serves more of them than a shared pool would.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            weights, options, providers=["CPUExecutionProvider"]
        )
        self.embed_example = lru_cache(maxsize=10_000)(self.embed)
        """For texts from config, which many clients and versions share. Never for messages."""

    def embed(self, text: str) -> Vector:
        """A unit vector, so that a dot product is a cosine."""
        vector: Vector = self._run([self._tokenizer.encode(text).ids])[0]
        return vector

    def embed_all(self, texts: Sequence[str], progress: Progress | None = None) -> Vector:
        """One row per text."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        by_length = sorted(range(len(texts)), key=lambda index: len(tokens[index]))
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for start in range(0, len(texts), _BATCH):
            batch = by_length[start : start + _BATCH]
            vectors[batch] = self._run([tokens[index] for index in batch])
            if progress:
                progress(start + len(batch), len(texts))
        return vectors

    def _run(self, batch: Sequence[Sequence[int]]) -> Vector:
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        pooled = (self._session.run(None, feed)[0] * mask[..., None].astype(np.float32)).sum(axis=1)
        unit: Vector = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
        return unit


def _fetch(filename: str) -> str:
    if isinstance(cached := try_to_load_from_cache(ENCODER, filename), str):
        return cached
    print(f"Downloading the encoder {ENCODER} ({filename}), once.", file=sys.stderr, flush=True)
    try:
        # The hub's own bar hides itself unless it has a terminal.
        return hf_hub_download(ENCODER, filename, tqdm_class=tqdm)
    except Exception as error:
        raise UnavailableError(
            f"Cannot download the encoder {ENCODER} from huggingface.co ({type(error).__name__}). "
            "Check the connection, or copy a Hugging Face cache that holds it to HF_HOME."
        ) from error


@cache
def load_encoder() -> Encoder:
    return Encoder(_fetch(_WEIGHTS), _fetch("tokenizer.json"))
