"""Writes a BERT or RoBERTa model's safetensors as an ONNX graph, so that it runs without torch.

It is run as a script, and so imports nothing of the project: a server would otherwise keep the
memory that the weights took. The graph reads one text, unpadded, as `input_ids` and
`token_type_ids`. An encoder gives `states`, one per token. A classifier gives `logits`, and
`attention`: how much each head of the last layer looked at each token to reach them.
"""

import json
import sys
from itertools import count
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Array = NDArray[Any]
_RUNTIME = "com.microsoft"


class _Writer:
    def __init__(self, weights: str, config: dict[str, Any], *, quantized: bool) -> None:
        self._file = cast(Any, safe_open)(weights, "numpy")
        stored = self._file.keys()
        self._keys = {key.removeprefix("bert.").removeprefix("roberta."): key for key in stored}
        self._config, self._quantized, self._numbers = config, quantized, count()
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def weight(self, name: str) -> Array:
        return np.asarray(self._file.get_tensor(self._keys[name]), np.float32)

    def op(self, kind: str, *inputs: str | Array, name: str = "", **attributes: Any) -> str:
        named = []
        for given in inputs:
            if not isinstance(given, str):
                self.constants.append(numpy_helper.from_array(given, f"c{next(self._numbers)}"))
            named.append(given if isinstance(given, str) else self.constants[-1].name)
        output = name or f"t{next(self._numbers)}"
        self.nodes.append(helper.make_node(kind, named, [output], **attributes))
        return output

    def dense(self, x: str, name: str, *, exact: bool = False, output: str = "") -> str:
        matrix, bias = self.weight(f"{name}.weight").T, self.weight(f"{name}.bias")
        if exact or not self._quantized:
            return self.op("Add", self.op("MatMul", x, matrix), bias, name=output)
        # Seven bits: with eight, sums overflow on processors that lack VNNI.
        scale = np.abs(matrix).max(axis=0).clip(1e-9) / 63
        whole = np.round(matrix / scale).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, whole, scale, "", bias, domain=_RUNTIME)

    def normed(self, x: str, name: str) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        epsilon = self._config["layer_norm_eps"]
        return self.op("LayerNormalization", x, weight, bias, epsilon=epsilon)

    def embeddings(self) -> str:
        # A multilingual vocabulary is most of its model, and a byte a figure is plenty for it.
        table = self.weight("embeddings.word_embeddings.weight")
        scale = np.abs(table).max(axis=1, keepdims=True).clip(1e-9) / 127
        rows = self.op("Gather", np.round(table / scale).astype(np.int8), "input_ids")
        rows = self.op("Cast", rows, to=TensorProto.FLOAT)
        words = self.op("Mul", rows, self.op("Gather", scale, "input_ids"))
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        places = self.weight("embeddings.position_embeddings.weight")[first:]
        places_used = self.op(
            "Slice", places, np.array([0]), self.op("Shape", words, start=1, end=2)
        )
        types = self.weight("embeddings.token_type_embeddings.weight")
        typed = self.op("Gather", types, "token_type_ids") if len(types) > 1 else types
        summed = self.op("Add", self.op("Add", words, places_used), typed)
        return self.normed(summed, "embeddings.LayerNorm")

    def _first_token(self, x: str) -> str:
        return self.op("Slice", x, np.array([0]), np.array([1]), np.array([1]))

    def _attention_shown(self, query: str, key: str, value: str) -> str:
        heads, width = self._config["num_attention_heads"], self._config["hidden_size"]

        def by_head(x: str, order: list[int]) -> str:
            split = self.op("Reshape", x, np.array([1, -1, heads, width // heads]))
            return self.op("Transpose", split, perm=order)

        scores = self.op("MatMul", by_head(query, [0, 2, 1, 3]), by_head(key, [0, 2, 3, 1]))
        scores = self.op("Div", scores, np.array(np.sqrt(width // heads), np.float32))
        looked = self.op("Softmax", scores, name="attention")
        mixed = self.op("MatMul", looked, by_head(value, [0, 2, 1, 3]))
        return self.op("Reshape", mixed, np.array([1, 1, width]))

    def layer(self, x: str, name: str, *, first_token_only: bool) -> str:
        """A classifier reads the first token alone, so its last layer works out no other."""
        asking = self._first_token(x) if first_token_only else x
        query = self.dense(asking, f"{name}.attention.self.query")
        key, value = (self.dense(x, f"{name}.attention.self.{one}") for one in ("key", "value"))
        if first_token_only:
            mixed = self._attention_shown(query, key, value)
        else:
            heads = self._config["num_attention_heads"]
            mixed = self.op(
                "MultiHeadAttention", query, key, value, domain=_RUNTIME, num_heads=heads
            )
        x = self.op("Add", self.dense(mixed, f"{name}.attention.output.dense"), asking)
        x = self.normed(x, f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain=_RUNTIME)
        x = self.op("Add", self.dense(inner, f"{name}.output.dense"), x)
        return self.normed(x, f"{name}.output.LayerNorm")

    def head(self, x: str) -> None:
        bert = self._config["model_type"] == "bert"
        pooled = self.dense(x, "pooler.dense" if bert else "classifier.dense", exact=True)
        last = "classifier" if bert else "classifier.out_proj"
        self.dense(self.op("Tanh", pooled), last, exact=True, output="logits")


def write_graph(weights: str, config_file: str, role: str, target: str) -> None:
    """A classifier is quantized. An encoder is not, since its vectors are stored and compared."""
    config, classifies = json.loads(Path(config_file).read_bytes()), role == "classifier"
    writer, layers = _Writer(weights, config, quantized=classifies), config["num_hidden_layers"]
    x = writer.embeddings()
    for at in range(layers):
        x = writer.layer(x, f"encoder.layer.{at}", first_token_only=classifies and at == layers - 1)
    if classifies:
        writer.head(x)
    else:
        writer.op("Identity", x, name="states")
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("input_ids", "token_type_ids")
    ]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        for name in (["logits", "attention"] if classifies else ["states"])
    ]
    graph = helper.make_graph(writer.nodes, role, inputs, outputs, writer.constants)
    sets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    onnx.save(helper.make_model(graph, opset_imports=sets, ir_version=9), target)


if __name__ == "__main__":
    write_graph(*sys.argv[1:])
