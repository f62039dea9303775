"""Getting a model ready for ONNX Runtime, once per machine, and loading it once per process."""

import subprocess
import sys
import threading
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Literal, TypeVar

import onnxruntime
from filelock import FileLock
from huggingface_hub import cached_assets_path

from core import ids
from core.errors import InvalidError
from core.models.hub import ModelFiles

T = TypeVar("T")

_GRAPH_WRITER = Path(__file__).with_name("bert_graph.py")
_FAMILIES = {"bert", "roberta", "xlm-roberta"}


def once_per_name(load: Callable[[str], T]) -> Callable[[str], T]:
    """A model that takes minutes to download holds up no other."""
    loaded: dict[str, T] = {}
    loading: dict[str, threading.Lock] = {}

    @wraps(load)
    def get(name: str) -> T:
        if name not in loaded:
            with loading.setdefault(name, threading.Lock()):
                if name not in loaded:
                    loaded[name] = load(name)
        return loaded[name]

    return get


def open_session(graph: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Turns run side by side, so one thread each serves more of them than a shared pool would.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def converted_graph(files: ModelFiles, role: Literal["encoder", "classifier"]) -> str | None:
    """The ONNX file made from its safetensors. None unless it is a plain BERT or RoBERTa."""
    if not (config_file := files.fetch("config.json")):
        return None
    config = files.settings("config.json")
    plain = (config.get("hidden_act"), config.get("position_embedding_type", "absolute"))
    if config.get("model_type") not in _FAMILIES or plain != ("gelu", "absolute"):
        return None
    if not (weights := files.fetch("model.safetensors")):
        return None
    # The hub's cache names a file by its content. In a folder, it may be replaced.
    stored = Path(weights).resolve()
    version = (str(stored), stored.stat().st_mtime) if files.is_folder else stored.name
    key = ids.digest(repr((version, role, _GRAPH_WRITER.read_text())))[:24]
    graph = cached_assets_path("signalbox", "graphs") / f"{key}.onnx"
    if graph.exists():
        return str(graph)
    with FileLock(graph.with_suffix(".lock")):
        if not graph.exists():
            print(f"Preparing {files.name}, once.", file=sys.stderr, flush=True)
            partial = graph.with_suffix(".partial")
            command = [sys.executable, "-P", _GRAPH_WRITER, weights, config_file, role, partial]
            done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
            if done.returncode:
                cause = done.stderr.strip().rpartition("\n")[2]
                raise InvalidError(f"{files.name} cannot be run as the {role} ({cause}).")
            partial.replace(graph)
    return str(graph)
