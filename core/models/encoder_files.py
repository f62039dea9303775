"""Finding an encoder by hub name or folder, and running it: on ONNX Runtime wherever it can."""

import json
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tokenizers import Tokenizer
from tqdm import tqdm

from core.errors import InvalidError, SignalboxError, UnavailableError
from core.models.vectors import DEFAULT_ENCODER, Vector

Encoding = Callable[[Sequence[str]], Vector]

# Full precision: an int8 file is twice as fast, but its vectors vary with batch and processor.
_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_MAX_TOKENS = 256


class _Onnx:
    def __init__(self, weights: str, tokenizer_file: str, *, first_token: bool) -> None:
        self._tokenizer = Tokenizer.from_file(tokenizer_file)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._first_token = first_token
        options = onnxruntime.SessionOptions()
        # Turns run side by side, so one thread each serves more of them than a shared pool would.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            weights, options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]

    def __call__(self, texts: Sequence[str]) -> Vector:
        batch = [self._tokenizer.encode(text).ids for text in texts]
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        output: Vector = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        if output.ndim == 2:
            return output
        if self._first_token:
            return output[:, 0]
        pooled: Vector = (output * mask[..., None].astype(np.float32)).sum(axis=1)
        return pooled


def _cached(name: str, filename: str) -> str | None:
    if Path(name).is_absolute():
        return str(path) if (path := Path(name, filename)).is_file() else None
    return found if isinstance(found := try_to_load_from_cache(name, filename), str) else None


def _fetch(name: str, filename: str) -> str | None:
    """None if the model has no such file."""
    if (cached := _cached(name, filename)) or Path(name).is_absolute():
        return cached
    print(f"Downloading the encoder {name} ({filename}), once.", file=sys.stderr, flush=True)
    try:
        # The hub's own bar hides itself unless it has a terminal.
        return hf_hub_download(name, filename, tqdm_class=tqdm)
    except Exception as error:
        refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
        missing = isinstance(refusal, HfHubHTTPError) and refusal.response.status_code < 405
        if missing and name != DEFAULT_ENCODER:
            return None
        raise UnavailableError(
            f"Cannot download the encoder {name} from huggingface.co ({type(error).__name__}). "
            "Check the connection, or copy a Hugging Face cache that holds it to HF_HOME."
        ) from error


def _onnx(name: str) -> Encoding | None:
    pooling_file = "1_Pooling/config.json"
    weights = next(filter(None, (_cached(name, file) for file in _WEIGHTS)), None)
    if weights is None:
        if _cached(name, "modules.json") and not Path(name).is_absolute():
            return None  # It was fetched for sentence-transformers, so it has no ONNX file.
        # Before the weights, so that cached weights mean that it was looked for.
        if name != DEFAULT_ENCODER:
            _fetch(name, pooling_file)
        weights = next(filter(None, (_fetch(name, file) for file in _WEIGHTS)), None)
    if weights is None or not (tokenizer := _fetch(name, "tokenizer.json")):
        return None
    pooling = _cached(name, pooling_file)
    how = json.loads(Path(pooling).read_bytes()) if pooling else {}
    first_token = how.get("pooling_mode_cls_token") or how.get("pooling_mode") == "cls"
    return _Onnx(weights, tokenizer, first_token=bool(first_token))


def _sentence_transformer(name: str) -> Encoding:
    if not _fetch(name, "config.json") and not _fetch(name, "modules.json"):
        raise InvalidError(
            f"There is no encoder {name!r}. Give a public model's name on huggingface.co, "
            "or the full path of a folder that holds one."
        )
    if find_spec("sentence_transformers") is None:
        raise InvalidError(
            f"{name} has no onnx/model.onnx with a tokenizer.json, so it needs the models extra: "
            "pip install 'signalbox-console[models]'."
        )
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": "float32"})
    model.max_seq_length = min(model.max_seq_length or _MAX_TOKENS, _MAX_TOKENS)
    return lambda texts: np.asarray(model.encode(list(texts), show_progress_bar=False), np.float32)


def whole_words(name: str) -> frozenset[str]:
    """The pieces that its tokenizer does not split, which include every common word."""
    file = _cached(name, "tokenizer.json")
    pieces = Tokenizer.from_file(file).get_vocab() if file else {}
    return frozenset(piece.lstrip("▁Ġ") for piece in pieces)


def load_encoding(name: str) -> Encoding:
    try:
        encoding = _onnx(name) or _sentence_transformer(name)
        encoding(["a trial"])
    except SignalboxError:
        raise
    except HFValidationError:
        raise InvalidError(
            f"{name!r} is neither a model's name, as in {DEFAULT_ENCODER}, "
            "nor the full path of a folder."
        ) from None
    except Exception as error:
        raise InvalidError(
            f"{name} cannot be used as a sentence encoder ({type(error).__name__})."
        ) from error
    return encoding
