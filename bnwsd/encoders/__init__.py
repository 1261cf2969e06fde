"""Pretrained encoders, adapted to word senses and run on ONNX Runtime."""

from pathlib import Path

from bnwsd import store
from bnwsd.encoders.adaptation import KIND
from bnwsd.encoders.runtime import Encoder

__all__ = ["Encoder", "fetch"]


def fetch(preset: str) -> Path:
    """Download and prepare a preset's encoder ahead of its first use, and return its folder."""
    path = store.SHIPPED / f"{preset}.npz"
    return Encoder(path, None, store.load(path, KIND).record["gpu"]).folder
