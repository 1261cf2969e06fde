"""A score, and the ways in which the official scorers print it."""

from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple


class InstanceScore(NamedTuple):
    """How one instance of the key was answered. Tags are at the grain that was scored.

    Attributes:
        item: The key's first column; empty in the unified format.
        id: The instance id.
        key: The right tags.
        answer: The answer's tags with their weights; empty if there is no answer.
        correct: The credit, from 0 to 1.
        attempted: The sum of the weights.
    """

    item: str
    id: str
    key: tuple[str, ...]
    answer: tuple[tuple[str, float], ...]
    correct: float
    attempted: float

    def describe(self) -> str:
        """The instance's line in verbose output."""
        name = f"{self.item}_{self.id}" if self.item else self.id
        guess = " ".join(f"{tag}/{weight:.3f}" for tag, weight in self.answer) or "(none)"
        return (
            f'score for "{name}": {self.correct:.3f}  key = {" ".join(self.key)}  guess = {guess}'
        )

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values."""
        return self._asdict() | {"key": list(self.key), "answer": dict(self.answer)}


@dataclass(frozen=True, slots=True)
class Tally:
    """Credit earned, weight attempted and instances in the key. A ratio over nothing is 0."""

    correct: float
    attempted: float
    total: int

    @property
    def precision(self) -> float:
        """Credit over the weight attempted."""
        return self.correct / self.attempted if self.attempted else 0.0

    @property
    def recall(self) -> float:
        """Credit over all instances."""
        return self.correct / self.total if self.total else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.correct / (self.attempted + self.total) if self.total else 0.0

    def to_dict(self) -> dict[str, Any]:
        """The counts and their ratios as plain values."""
        names = ("precision", "recall", "f1", "correct", "attempted", "total")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, slots=True)
class Score(Tally):
    """The score of an answer file.

    Attributes:
        answers: The answer file's path.
        key: The key's path.
        format: The key's format, `senseval` or `unified`.
        grain: `fine`, `coarse` or `mixed`.
        minimal: Whether instances with several right tags were left out.
        instances: The instances that count, in the key's order.
        warnings: What was ignored, each with its file and line.
    """

    answers: str
    key: str
    format: str
    grain: str
    minimal: bool
    instances: tuple[InstanceScore, ...] = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)

    def summary(self) -> str:
        """What the official scorer of the key's format prints."""
        if self.format == "unified":
            figures = {"P": self.precision, "R": self.recall, "F1": self.f1}
            return "".join(f"{name}=\t{percent(value)}%\n" for name, value in figures.items())
        kind = f"{self.grain.capitalize()}-grained{' minimal' if self.minimal else ''}"
        correct, attempted = f"{self.correct:.2f} correct", f"{self.attempted:.2f} attempted"
        total = f"{self.total:.2f} in total"
        share = 100 * self.attempted / self.total if self.total else 0.0
        return (
            f'\n{kind} score for "{self.answers}" using key "{self.key}":\n'
            f" precision: {self.precision:.3f} ({correct} of {attempted})\n"
            f" recall: {self.recall:.3f} ({correct} of {total})\n"
            f" attempted: {share:.2f} % ({attempted} of {total})\n\n"
        )

    def to_dict(self) -> dict[str, Any]:
        """The score as plain values, without its instances."""
        names = ("answers", "key", "format", "grain", "minimal")
        settings = {name: getattr(self, name) for name in names}
        return settings | Tally.to_dict(self) | {"warnings": list(self.warnings)}


def percent(share: float) -> str:
    """A share as a percentage with one decimal. Ties go up, as in the framework's Java scorer."""
    return str(Decimal(str(100 * share)).quantize(Decimal("0.1"), ROUND_HALF_UP))
