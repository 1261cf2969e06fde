"""Building the encoder's ONNX graph from its weights.

The inputs are a `Group`'s `pieces`, `pooled` and `shares`. In int8, every row of activations is
scaled by its own peak, so that a sentence's result does not depend on the others in its group.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from bnwsd.arrays import Array
from bnwsd.encoders.adaptation import quantise
from bnwsd.encoders.weights import Weights

# Processors without VNNI add pairs of products in 16 bits, which weights past 63 can overflow.
_WEIGHT_LEVELS = 63
_RUNTIME = "com.microsoft"


class Graph:
    """A graph under construction. A method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Weights, int8: bool = True) -> None:
        self._weights = weights
        self._int8 = int8
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def states(self) -> list[str]:
        """[window, position, width] the embeddings, then the output of each layer."""
        length = self._node("Shape", "pieces", start=1)
        positions = self._node("Slice", self._weights.arrays["positions"], [0], length, [0])
        words = self._node("Gather", self._weights.arrays["words"].astype(np.float16), "pieces")
        words = self._node("Cast", words, to=TensorProto.FLOAT)
        states = [self._norm(self._node("Add", words, positions), "norm")]
        bias = ""
        if "distances" in self._weights.arrays:
            square = self._node("Concat", length, length, axis=0)
            bias = self._node("Slice", self._weights.arrays["distances"], [0, 0], square, [2, 3])
        for layer in range(self._weights.layers):
            states.append(self._layer(states[-1], layer, bias))
        return states

    def pool(self, states: Sequence[str]) -> str:
        """[word, states * width] each word's mean in each of the states."""
        shares = self._node("Unsqueeze", "shares", [2])
        means = []
        for state in states:
            rows = self._node("Gather", self._node("Flatten", state, axis=2), "pooled")
            means.append(self._node("ReduceSum", self._node("Mul", rows, shares), [1], keepdims=0))
        return self._node("Concat", *means, axis=1)

    def head(self, features: str) -> str:
        """[word, dimension] each word's query, from its pooled states."""
        centred = self._node("Sub", features, self._weights.arrays["head.mean"])
        standard = self._node("Mul", centred, self._weights.arrays["head.scale"])
        reduced = self._linear(standard, "head.reduce")
        hidden = self._node("Gelu", self._linear(reduced, "head.up"))
        direct = self._linear(reduced, "head.direct")
        query = self._node("Add", direct, self._linear(hidden, "head.down"))
        return self._node("Div", query, self._node("ReduceL2", query, [1]))

    def serialise(self, *outputs: str) -> bytes:
        """The model that computes the outputs."""
        inputs = [
            helper.make_tensor_value_info("pieces", TensorProto.INT64, ["window", "position"]),
            helper.make_tensor_value_info("pooled", TensorProto.INT64, ["word", "piece"]),
            helper.make_tensor_value_info("shares", TensorProto.FLOAT, ["word", "piece"]),
        ]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "encoder", inputs, results, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        return bytes(model.SerializeToString())

    def _layer(self, state: str, layer: int, bias: str) -> str:
        parts = [f"{layer}.{part}" for part in ("query", "key", "value")]
        joined = self._linear(state, f"{layer}.qkv")
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=2, num_outputs=3))
        attended = self._node(
            "MultiHeadAttention",
            *parts,
            "",
            "",
            bias,
            domain=_RUNTIME,
            num_heads=self._weights.heads,
        )
        state = self._node("Add", state, self._linear(attended, f"{layer}.out"))
        state = self._norm(state, f"{layer}.norm1")
        hidden = self._node("Gelu", self._linear(state, f"{layer}.up"))
        state = self._node("Add", state, self._linear(hidden, f"{layer}.down"))
        return self._norm(state, f"{layer}.norm2")

    def _linear(self, rows: str, name: str) -> str:
        weight, bias = self._parameters(name)
        if not self._int8:
            return self._node("Add", self._node("MatMul", rows, weight.T), bias)
        levels, scales = quantise(weight, _WEIGHT_LEVELS)
        peak = self._node("ReduceMax", self._node("Abs", rows), [-1])
        peak = self._node("Max", peak, np.float32(1e-6))
        step, zero = np.float32(1 / 127), np.uint8(128)
        rounded = self._node("QuantizeLinear", self._node("Div", rows, peak), step, zero)
        product = self._node(
            "MatMulIntegerToFloat", rounded, levels.T, step, scales, zero, domain=_RUNTIME
        )
        return self._node("Add", self._node("Mul", product, peak), bias)

    def _norm(self, state: str, name: str) -> str:
        epsilon = self._weights.epsilon
        return self._node("LayerNormalization", state, *self._parameters(name), epsilon=epsilon)

    def _parameters(self, name: str) -> tuple[Array, Array]:
        return self._weights.arrays[f"{name}.weight"], self._weights.arrays[f"{name}.bias"]

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a result's name, or a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
