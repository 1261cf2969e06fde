import numpy as np
import pytest

from bnwsd.evaluation.outcomes import Outcomes
from bnwsd.evaluation.statistics import (
    bootstrap_interval,
    calibration_error,
    paired_test,
    precision_by_coverage,
)


def outcomes(correct, attempted=1.0, probability=1.0, ambiguous=True):
    correct, attempted, probability, ambiguous = np.broadcast_arrays(
        np.array(correct, float), attempted, probability, ambiguous
    )
    return Outcomes(correct, attempted, correct, ambiguous, probability, ambiguous)


def test_the_interval_is_the_binomial_one_for_independent_instances():
    system, clusters = outcomes([1] * 300 + [0] * 100), np.arange(400)
    margin = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    interval = bootstrap_interval(system, clusters)
    assert interval == pytest.approx((0.75 - margin, 0.75 + margin), abs=0.004)
    assert interval == bootstrap_interval(system, clusters)


def test_repeating_instances_within_their_clusters_adds_no_certainty():
    once = bootstrap_interval(outcomes([1, 1, 1, 0] * 10), np.arange(40))
    repeated = outcomes(np.repeat([1, 1, 1, 0] * 10, 5))
    assert bootstrap_interval(repeated, np.arange(200) // 5) == pytest.approx(once)


def test_the_paired_test_agrees_with_the_exact_sign_test():
    ours, theirs = outcomes([1] * 8 + [0] * 2 + [1] * 10), outcomes([0] * 8 + [1] * 12)
    test = paired_test(ours, theirs, np.arange(20))
    assert test.difference == pytest.approx(0.3)
    assert test.p_value == pytest.approx(2 * (1 + 10 + 45) / 2**10, abs=0.01)


def test_the_paired_test_counts_unanswered_instances_as_f1_does():
    abstains = outcomes([1, 0], attempted=[1, 0])
    assert paired_test(abstains, outcomes([1, 0]), np.arange(2)).difference == pytest.approx(1 / 6)


def test_equal_systems_do_not_differ():
    system = outcomes([1, 0, 1])
    assert paired_test(system, system, np.arange(3)).describe() == "+0.00 (p = 1.000)"


def test_calibration_weighs_each_bins_gap_and_skips_unambiguous_words():
    system = outcomes(
        [1, 0, 1, 1, 0], probability=[1.0, 0.9, 0.52, 0.58, 1.0], ambiguous=[True] * 4 + [False]
    )
    assert calibration_error(system) == pytest.approx(0.5 * (0.95 - 0.5) + 0.5 * (1 - 0.55))
    assert calibration_error(outcomes([1], ambiguous=False)) is None


def test_equal_probabilities_pass_a_threshold_together():
    system = outcomes([0, 1, 1, 0], probability=[0.2, 0.6, 0.9, 0.6])
    coverage, precision = precision_by_coverage(system)
    assert coverage == pytest.approx([0.25, 0.75, 1])
    assert precision == pytest.approx([1, 2 / 3, 0.5])
