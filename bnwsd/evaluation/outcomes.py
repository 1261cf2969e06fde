"""How each instance was answered, as arrays."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.evaluation.answers import Answer, Answers
from bnwsd.evaluation.benchmark import Benchmark, Instance
from bnwsd.scoring.keys import SENSE_KEY
from bnwsd.scoring.score import Tally


@dataclass(frozen=True, slots=True)
class Outcomes:
    """One system on one benchmark. Each array has a value for every instance.

    Attributes:
        correct: The credit, from 0 to 1.
        attempted: The weight of the answer; 0 for none.
        supersense: The credit when a right supersense is enough.
        covered: Whether a right sense was among the candidates.
        probability: The chosen sense's probability.
        ambiguous: Whether there were several candidates.
    """

    correct: Array
    attempted: Array
    supersense: Array
    covered: Array
    probability: Array
    ambiguous: Array

    def tally(self, mask: Array | None = None) -> Tally:
        """The score on the masked instances, or on all."""
        chosen = slice(None) if mask is None else mask
        correct, attempted = self.correct[chosen], self.attempted[chosen]
        return Tally(float(correct.sum()), float(attempted.sum()), len(correct))


def judge(benchmark: Benchmark, answers: Answers) -> Outcomes:
    """Compare answers with the gold key."""
    unanswered = Answer({})
    rows = [
        _judge(instance, answers.get(instance.id, unanswered)) for instance in benchmark.instances
    ]
    return Outcomes(*(np.array(column) for column in zip(*rows, strict=True)))


def _judge(instance: Instance, answer: Answer) -> tuple[float, float, float, bool, float, bool]:
    supersenses = {_supersense(tag) for tag in instance.tags}
    weights = answer.weights.items()
    return (
        sum(weight for tag, weight in weights if tag in instance.tags),
        sum(weight for _, weight in weights),
        sum(weight for tag, weight in weights if _supersense(tag) in supersenses),
        not instance.tags.isdisjoint(answer.candidates),
        answer.probability,
        len(answer.candidates) > 1,
    )


def _supersense(tag: str) -> str:
    """The number of a sense key's lexicographer file. Any other tag stands for itself."""
    return found["supersense"] if (found := SENSE_KEY.search(tag)) else tag
