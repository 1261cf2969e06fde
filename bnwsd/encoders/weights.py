"""A pretrained BERT or MPNet as plain arrays, under one set of names.

`words` and `positions` are embeddings, followed by the layer norm `norm`. Layer i has the linear
maps `i.qkv`, `i.out`, `i.up` and `i.down`, and the norms `i.norm1` and `i.norm2`; each has a
`.weight` and a `.bias`. MPNet adds `distances`, an attention bias [1, head, query, key].
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bnwsd.arrays import Array
from bnwsd.encoders.pieces import WINDOW

LINEAR_MAPS = ("qkv", "out", "up", "down")

_FEED_FORWARD = {
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "norm2": ["output.LayerNorm"],
}
_SOURCES = {
    "bert": {
        "qkv": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "out": ["attention.output.dense"],
        "norm1": ["attention.output.LayerNorm"],
        **_FEED_FORWARD,
    },
    "mpnet": {
        "qkv": [f"attention.attn.{part}" for part in "qkv"],
        "out": ["attention.attn.o"],
        "norm1": ["attention.LayerNorm"],
        **_FEED_FORWARD,
    },
}


@dataclass(frozen=True)
class Weights:
    """A transformer: its float32 arrays, and what their shapes do not tell."""

    arrays: dict[str, Array]
    layers: int
    heads: int
    epsilon: float

    @property
    def width(self) -> int:
        """The size of a piece's state."""
        return int(self.arrays["words"].shape[1])

    @property
    def checksum(self) -> int:
        """A number that tells one pretrained model from another."""
        last = self.arrays[f"{self.layers - 1}.down.weight"]
        return zlib.crc32(last.tobytes(), zlib.crc32(self.arrays["words"].tobytes()))


def read_weights(folder: Path) -> Weights:
    """Read a model folder in Hugging Face's layout."""
    from safetensors.numpy import load_file

    config = json.loads((folder / "config.json").read_bytes())
    stored = load_file(folder / "model.safetensors")
    arrays = {"words": stored["embeddings.word_embeddings.weight"]}
    positions = stored["embeddings.position_embeddings.weight"]
    if config["model_type"] == "mpnet":
        # MPNet numbers positions from past its padding index.
        arrays["positions"] = positions[2 : 2 + WINDOW]
        bias = stored["encoder.relative_attention_bias.weight"][_distance_buckets()]
        arrays["distances"] = np.ascontiguousarray(bias.transpose(2, 0, 1)[None])
    else:
        first_segment = stored["embeddings.token_type_embeddings.weight"][0]
        arrays["positions"] = positions[:WINDOW] + first_segment
    layers = config["num_hidden_layers"]
    for kind in ("weight", "bias"):
        arrays[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            for name, sources in _SOURCES[config["model_type"]].items():
                parts = [stored.pop(f"encoder.layer.{layer}.{part}.{kind}") for part in sources]
                arrays[f"{layer}.{name}.{kind}"] = np.concatenate(parts)
    return Weights(arrays, layers, config["num_attention_heads"], config["layer_norm_eps"])


def _distance_buckets() -> Array:
    """[query, key] MPNet's bucket: 16 a direction, exact below 8, then logarithmic up to 128."""
    ahead = np.arange(WINDOW) - np.arange(WINDOW)[:, None]
    distance = np.abs(ahead)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64)
    bucket = np.where(distance < 8, distance, np.minimum(far, 15))
    bucket[ahead > 0] += 16
    return np.asarray(bucket)
