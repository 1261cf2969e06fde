"""The prior over a lemma's senses: tag counts, smoothed towards WordNet's order."""

import numpy as np

from bnwsd.arrays import Array, row_sums, spread

SMOOTHING = 4.0
"""The pseudo-count that a lemma's senses share."""
ORDER_DECAY = 0.7
"""Sense number n gets a share in proportion to 1 / n^ORDER_DECAY."""


def log_prior(counts: Array, offsets: Array, unordered: Array | None = None) -> Array:
    """[state] log P(sense | lemma), from the counts of each lemma's senses in WordNet's order.

    Args:
        counts: [state] how often the sense was tagged.
        offsets: [reading + 1] cuts the states into lemmas.
        unordered: [state] senses whose place in the order must not count; they get an even share.
    """
    share = (np.arange(len(counts)) - spread(offsets[:-1], offsets) + 1.0) ** -ORDER_DECAY
    share /= spread(row_sums(share, offsets), offsets)
    if unordered is not None:
        share = np.where(unordered, spread(1 / np.diff(offsets), offsets), share)
    smoothed = counts + SMOOTHING * share
    return np.log(smoothed / spread(row_sums(smoothed, offsets), offsets))
