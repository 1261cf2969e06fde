"""The settings of a Markov chain."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from bnwsd.errors import OptionError
from bnwsd.options import whole_number

SWEEPS = 500
MAX_TOPICS = 512
MAX_SWEEPS = 10_000_000
MAX_SEED = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Settings:
    """What, with the corpus, fixes every sample.

    Attributes:
        topics: K.
        smoothing: S, the weight of the frequency prior on each node's transitions.
        tau: The Dirichlet prior of each topic in a document.
        seed: The seed of the random numbers.
        lda_sweeps: If above 0, tokens start in the topics that so many sweeps of LDA give them.
    """

    topics: int = 32
    smoothing: float = 10.0
    tau: float = 0.3
    seed: int = 0
    lda_sweeps: int = 0

    @classmethod
    def named(cls, values: Mapping[str, Any]) -> "Settings":
        """The settings that a user names, with the defaults for the rest."""
        names = [field.name for field in fields(cls)]
        if unknown := [name for name in values if name not in names]:
            raise OptionError(f"there is no setting {unknown[0]!r}; use {', '.join(names)}")
        return cls(**values)

    def __post_init__(self) -> None:
        wholes = {"topics": (1, MAX_TOPICS), "seed": (0, MAX_SEED), "lda_sweeps": (0, MAX_SWEEPS)}
        for name, bounds in wholes.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), *bounds))
        for name in ("smoothing", "tau"):
            value = getattr(self, name)
            if not (isinstance(value, Real) and 1e-6 <= float(value) <= 1e6):
                raise OptionError(f"{name} must be a number from 1e-6 to 1e6, not {value!r}")
            object.__setattr__(self, name, float(value))
