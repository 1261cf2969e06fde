"""The options of a tagger, shared by `bnwsd.load`, the spaCy component and the command line."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from bnwsd.errors import OptionError

PRESETS = ("fast", "balanced", "accurate")
ENGINES = ("native", "pgmpy")
DISCOURSE_MODES = ("off", "soft", "hard")
_PATHS = ("model", "topic_model", "encoder")
_MAX_THREADS = 4096


@dataclass(frozen=True, slots=True)
class Options:
    """How to tag.

    Attributes:
        preset: Which evidence the network sees.
        model: A folder written by `bnwsd train`, in place of the shipped parameters.
        engine: What solves the networks. Both give the same tags.
        edges: Whether a word's sense depends on its parents' senses.
        topics: Whether the document's topics and vocabulary count as evidence.
        discourse: How a lemma's other occurrences in the document count.
        top_k: How many senses a word lists as its `alternatives`, the chosen one included.
        min_probability: A word whose sense is less probable is left untagged.
        topic_model: A model written by `bnwsd topics`, in place of the shipped one.
        encoder: A folder with the preset's pretrained encoder, in place of the download.
        threads: How many threads the encoder uses; by default, one for each core, up to eight.
        restrict: Sense keys. A lemma and part of speech with a key here takes no other sense.
        prefer: Sense keys, each with a factor that multiplies its odds.
    """

    preset: str = "balanced"
    model: str | os.PathLike[str] | None = None
    engine: str = "native"
    edges: bool = True
    topics: bool = True
    discourse: str = "soft"
    top_k: int = 1
    min_probability: float = 0.0
    topic_model: str | os.PathLike[str] | None = None
    encoder: str | os.PathLike[str] | None = None
    threads: int | None = None
    restrict: Sequence[str] | None = None
    prefer: Mapping[str, float] | None = None

    def __post_init__(self) -> None:
        choices = {"preset": PRESETS, "engine": ENGINES, "discourse": DISCOURSE_MODES}
        for name, allowed in choices.items():
            self._require(name, getattr(self, name) in allowed, "one of " + ", ".join(allowed))
        for name in ("edges", "topics"):
            self._require(name, isinstance(getattr(self, name), bool), "True or False")
        for name in _PATHS:
            self._require(name, isinstance(getattr(self, name), str | os.PathLike | None), "a path")
        whole_number("top_k", self.top_k, 1)
        if self.threads is not None:
            whole_number("threads", self.threads, 1, _MAX_THREADS)
        self._require(
            "min_probability",
            isinstance(self.min_probability, Real) and 0 <= self.min_probability <= 1,
            "a number from 0 to 1",
        )
        is_list = isinstance(self.restrict, Collection | None) and not isinstance(
            self.restrict, str
        )
        self._require("restrict", is_list, "a list of sense keys")
        self._require(
            "prefer",
            isinstance(self.prefer, Mapping | None)
            and all(isinstance(f, Real) and 0 < f < 1e12 for f in (self.prefer or {}).values()),
            "a mapping from sense keys to factors above 0 and below 1e12",
        )

    def portable(self) -> "Options":
        """A copy that means the same later and in a worker: absolute paths, and senses as keys."""
        changes: dict[str, Any] = {
            name: os.path.abspath(os.path.expanduser(path))
            for name in _PATHS
            if (path := getattr(self, name)) is not None
        }
        if self.restrict is not None:
            changes["restrict"] = tuple(getattr(sense, "key", sense) for sense in self.restrict)
        if self.prefer is not None:
            changes["prefer"] = {getattr(s, "key", s): factor for s, factor in self.prefer.items()}
        return replace(self, **changes)

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            raise OptionError(f"{name} must be {expected}, not {getattr(self, name)!r}")


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """The value of an option that must be a whole number within bounds."""
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else low - 1
    if number < low or (high is not None and number > high):
        bounds = f"from {low}" if high is None else f"from {low} to {high:,}"
        raise OptionError(f"{name} must be a whole number {bounds}, not {value!r}")
    return number
