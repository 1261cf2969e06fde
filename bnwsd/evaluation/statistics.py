"""Intervals, significance and calibration.

Resampling moves whole clusters of instances, since a text's uses of a lemma are not independent.
"""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.evaluation.outcomes import Outcomes

RESAMPLES = 2_000
SHUFFLES = 10_000
BINS = 10
_BLOCK = 100  # Resamples drawn at once.


@dataclass(frozen=True, slots=True)
class PairedTest:
    """One system's F1 less another's, and the two-sided p-value of that difference."""

    difference: float
    p_value: float

    def describe(self) -> str:
        """The difference in points, with its p-value."""
        significance = "< 0.001" if self.p_value < 0.001 else f"= {self.p_value:.3f}"
        return f"{100 * self.difference:+.2f} (p {significance})"


def bootstrap_interval(outcomes: Outcomes, clusters: Array, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of F1."""
    terms = _f1_terms(outcomes, clusters)
    random, size = np.random.default_rng(seed), terms.shape[1]
    scores = [
        _f1(terms.take(random.integers(size, size=(_BLOCK, size)), axis=1).sum(axis=2))
        for _ in range(RESAMPLES // _BLOCK)
    ]
    low, high = np.quantile(scores, [0.025, 0.975])
    return float(low), float(high)


def paired_test(ours: Outcomes, theirs: Outcomes, clusters: Array, seed: int = 0) -> PairedTest:
    """Approximate randomisation: how often swapping clusters' answers gives as large a gap."""
    first, second = _f1_terms(ours, clusters), _f1_terms(theirs, clusters)
    first_sum, second_sum = first.sum(axis=1, keepdims=True), second.sum(axis=1, keepdims=True)
    observed = (_f1(first_sum) - _f1(second_sum)).item()
    gaps = (second - first)[:, (first != second).any(axis=0)]
    random, as_large = np.random.default_rng(seed), 0
    for _ in range(SHUFFLES // _BLOCK):
        moved = gaps @ (random.random((gaps.shape[1], _BLOCK)) < 0.5)
        shuffled = _f1(first_sum + moved) - _f1(second_sum - moved)
        as_large += int((np.abs(shuffled) >= abs(observed) - 1e-12).sum())
    return PairedTest(observed, (as_large + 1) / (SHUFFLES + 1))


def calibration_error(outcomes: Outcomes) -> float | None:
    """∑ over equal-width bins of share · |accuracy − mean probability|, on ambiguous words."""
    probability, correct = _ambiguous(outcomes)
    if not len(probability):
        return None
    bins = np.minimum((probability * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, correct - probability)).sum() / len(probability))


def precision_by_coverage(outcomes: Outcomes) -> tuple[Array, Array]:
    """The share of ambiguous words kept, and their precision, as the threshold falls."""
    probability, correct = _ambiguous(outcomes)
    _, levels = np.unique(-probability, return_inverse=True)
    kept = np.bincount(levels).cumsum()
    return kept / len(probability), np.bincount(levels, correct).cumsum() / kept


def _ambiguous(outcomes: Outcomes) -> tuple[Array, Array]:
    return outcomes.probability[outcomes.ambiguous], outcomes.correct[outcomes.ambiguous]


def _f1_terms(outcomes: Outcomes, clusters: Array) -> Array:
    """[2, cluster] the numerator and denominator of F1 = 2 · correct / (attempted + total)."""
    terms = (2 * outcomes.correct, outcomes.attempted + 1)
    return np.array([np.bincount(clusters, term) for term in terms])


def _f1(terms: Array) -> Array:
    return np.asarray(terms[0] / terms[1])
