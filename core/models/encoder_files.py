"""Running an encoder as its files say: on ONNX Runtime wherever it can, and else on torch."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from core.errors import InvalidError, SignalboxError
from core.models.hub import ModelFiles
from core.models.names import DEFAULT_ENCODER
from core.models.runtime import converted_graph, open_session
from core.models.vectors import Vector

Encoding = Callable[[Sequence[str]], Vector]

# Full precision: an int8 file is twice as fast, but its vectors vary with batch and processor.
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_MODULES, _POOLING = "modules.json", "1_Pooling/config.json"
_PROMPTS = "config_sentence_transformers.json"
_MAX_TOKENS = 256
_POOLINGS: dict[str, Callable[[Vector], Vector]] = {
    "mean": lambda states: states.mean(axis=0),
    "cls": lambda states: states[0],
    "max": lambda states: states.max(axis=0),
    "lasttoken": lambda states: states[-1],
}
_PLAIN_MODULES = {"Transformer", "Pooling", "Normalize"}
# These families state their prompts in the model card alone.
_CARD_PROMPTS = {
    r"\be5-(small|base|large)(?!.*instruct)": {"query": "query: ", "passage": "passage: "},
    r"\bbge-(small|base|large)-en": {
        "query": "Represent this sentence for searching relevant passages: "
    },
}


@dataclass(frozen=True)
class Prompts:
    """What the model was trained to find before a text."""

    query: str = ""
    passage: str = ""
    other: str = ""


class _Onnx:
    def __init__(self, graph: str, tokenizer_file: str, pooling: str) -> None:
        self._tokenizer = Tokenizer.from_file(tokenizer_file)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._pool, self._session = _POOLINGS[pooling], open_session(graph)
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]

    def _run(self, rows: Sequence[Sequence[int]]) -> list[Vector]:
        ids = np.zeros((len(rows), max(map(len, rows))), np.int64)
        mask = np.zeros_like(ids)
        for at, tokens in enumerate(rows):
            ids[at, : len(tokens)] = tokens
            mask[at, : len(tokens)] = 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        output: Vector = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        if output.ndim == 2:
            return list(output)
        return [self._pool(one[: len(tokens)]) for one, tokens in zip(output, rows, strict=True)]

    def __call__(self, texts: Sequence[str]) -> Vector:
        rows = [self._tokenizer.encode(text).ids for text in texts]
        batches = [rows] if "attention_mask" in self._inputs else [[row] for row in rows]
        return np.array([vector for batch in batches for vector in self._run(batch)])


def _fetch_settings(files: ModelFiles) -> None:
    """Before the weights, so that cached weights mean that these were looked for."""
    weights = (*_GRAPHS, "model.safetensors", "pytorch_model.bin")
    if files.name != DEFAULT_ENCODER and not any(map(files.cached, weights)):
        for filename in (_MODULES, _POOLING, _PROMPTS):
            files.fetch(filename)


def _pooling(files: ModelFiles) -> str:
    """Its name, or several joined by +. The settings have an older form, with a flag for each."""
    how: dict[str, Any] = files.settings(_POOLING)
    flags = (re.fullmatch("pooling_mode_(.+?)(?:_tokens?)?", key) for key in how if how[key])
    named = how.get("pooling_mode") or [flag[1] for flag in flags if flag] or "mean"
    pooling = named if isinstance(named, str) else "+".join(named)
    return pooling if how.get("include_prompt", True) else f"{pooling} without the prompt"


def _beyond_onnx(files: ModelFiles) -> str:
    """What it does that only sentence-transformers can."""
    steps = {module["type"].rpartition(".")[2] for module in files.settings(_MODULES)}
    if other := sorted(steps - _PLAIN_MODULES):
        return f"has a {other[0]} step"
    return "" if _pooling(files) in _POOLINGS else f"pools by {_pooling(files)}"


def _onnx(files: ModelFiles) -> Encoding | None:
    graph = next(filter(None, map(files.cached, _GRAPHS)), None)
    # A pinned model is always run from the same file, whichever others its repository has.
    converts = files.name != DEFAULT_ENCODER and (
        files.revision or files.cached("model.safetensors")
    )
    if converts and not graph:
        graph = converted_graph(files, "encoder")
    graph = graph or next(filter(None, map(files.fetch, _GRAPHS)), None)
    graph = graph or converted_graph(files, "encoder")
    if graph and (tokenizer := files.fetch("tokenizer.json")):
        return _Onnx(graph, tokenizer, _pooling(files))
    return None


def _sentence_transformer(files: ModelFiles, reason: str) -> Encoding:
    if not files.fetch("config.json") and not files.fetch(_MODULES):
        raise InvalidError(
            f"There is no encoder {files.name!r}. Give a public model's name on huggingface.co, "
            "or the full path of a folder that holds one."
        )
    if find_spec("sentence_transformers") is None:
        raise InvalidError(
            f"{files.name} {reason}, so it needs the models extra: "
            "pip install 'signalbox-console[models]'."
        )
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(
        files.repository, revision=files.revision, device="cpu", model_kwargs={"dtype": "float32"}
    )
    model.max_seq_length = min(model.max_seq_length or _MAX_TOKENS, _MAX_TOKENS)
    return lambda texts: np.asarray(
        model.encode(list(texts), prompt="", show_progress_bar=False), np.float32
    )


def read_prompts(name: str) -> Prompts:
    """Of an encoder that has been loaded."""
    stated = ModelFiles(name).settings(_PROMPTS)
    by_card = (known for family, known in _CARD_PROMPTS.items() if re.search(family, name))
    prompts = next(by_card, {}) | {k: v for k, v in (stated.get("prompts") or {}).items() if v}
    other = prompts.get(stated.get("default_prompt_name"), "")
    passage = prompts.get("document") or prompts.get("passage") or prompts.get("corpus")
    return Prompts(prompts.get("query", other), passage or other, other)


def whole_words(name: str) -> frozenset[str]:
    """The pieces that its tokenizer does not split, which include every common word."""
    file = ModelFiles(name).cached("tokenizer.json")
    pieces = Tokenizer.from_file(file).get_vocab() if file else {}
    return frozenset(piece.lstrip("▁Ġ") for piece in pieces)


def load_encoding(name: str) -> Encoding:
    files = ModelFiles(name)
    try:
        _fetch_settings(files)
        beyond = _beyond_onnx(files)
        encoding = (None if beyond else _onnx(files)) or _sentence_transformer(
            files, beyond or "has no ONNX file, and is no BERT or RoBERTa in safetensors"
        )
        encoding(["a trial"])
    except SignalboxError:
        raise
    except Exception as error:
        raise InvalidError(
            f"{name} cannot be used as a sentence encoder ({type(error).__name__})."
        ) from error
    return encoding
