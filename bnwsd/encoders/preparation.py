"""Joining a pretrained encoder and its trained parameters into one cached ONNX model."""

import hashlib
import logging
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bnwsd import resources, store
from bnwsd.atomic import replacing
from bnwsd.encoders.adaptation import KIND, adapt
from bnwsd.encoders.pieces import Speller
from bnwsd.encoders.pretrained import FILES, Pretrained
from bnwsd.encoders.weights import Weights, read_weights
from bnwsd.errors import ResourceError

MODEL = "model.onnx"
TOKENIZER = "tokenizer.json"

_GRAPH_VERSION = 1  # Raised with any change to the graph, so that cached ones are built again.

logger = logging.getLogger(__name__)


def prepare(path: Path, folder: Path | None, int8: bool) -> Path:
    """The folder with `MODEL` and `TOKENIZER` for a parameter file, built on first need.

    The pretrained encoder is read from `folder`, or else downloaded.
    """
    key = repr((_GRAPH_VERSION, store.fingerprint([path]), int8, folder and _identity(folder)))
    digest = hashlib.sha256(key.encode()).hexdigest()[:16]
    prepared = resources.home() / "encoders" / f"{path.stem}-{digest}"
    if not all(os.path.isfile(prepared / file) for file in (MODEL, TOKENIZER)):
        _build(store.load(path, KIND), folder, int8, prepared)
    return prepared


def _build(stored: store.Stored, folder: Path | None, int8: bool, prepared: Path) -> None:
    from bnwsd.encoders.graph import Graph

    record = stored.record
    logger.info("preparing the encoder %s, once", record["encoder"])
    folder = folder or Pretrained(record["encoder"], record["revision"]).download()
    graph = Graph(adapt(_read(folder, record), stored.arrays), int8)
    states = graph.states()
    model = graph.serialise(graph.head(graph.pool([states[tap] for tap in record["taps"]])))
    try:
        prepared.mkdir(parents=True, exist_ok=True)
        with replacing(prepared / TOKENIZER) as temporary:
            shutil.copyfile(folder / TOKENIZER, temporary)
        with replacing(prepared / MODEL) as temporary:
            temporary.write_bytes(model)
    except OSError as error:
        raise ResourceError(
            f"cannot write the encoder to {prepared} ({error.strerror}); "
            "set BNWSD_HOME to a writable folder with free space"
        ) from error


def _read(folder: Path, record: Mapping[str, Any]) -> Weights:
    remedy = f"download {record['encoder']} from huggingface.co again, or use `--preset fast`"
    try:
        Speller(folder / TOKENIZER)
        weights = read_weights(folder)
    # The tokenizers and safetensors libraries raise no narrower class.
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise ResourceError(f"cannot read the encoder in {folder} ({cause}); {remedy}") from error
    if weights.checksum != record["checksum"]:
        raise ResourceError(f"{folder} holds another encoder than this preset's; {remedy}")
    return weights


def _identity(folder: Path) -> list[tuple[str, int, int]]:
    """What changes when a file in a user's folder does."""
    try:
        found = [(path, path.stat()) for path in (folder.absolute() / file for file in FILES)]
    except OSError as error:
        raise ResourceError(
            f"cannot read {error.filename} ({error.strerror}); "
            f"`--encoder` takes a folder with {', '.join(FILES)}"
        ) from error
    return [(str(path), status.st_size, status.st_mtime_ns) for path, status in found]
