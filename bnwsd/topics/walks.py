"""Fitted walks as one table: each sense's probability under each topic, over its average."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from bnwsd import store
from bnwsd.arrays import Array, gather, row_sums, spread
from bnwsd.lexicon import Lexicon
from bnwsd.vectors import group_sums

_KIND = "topics"
_CODES_PER_NAT = 20
_RATIOS = np.exp(np.arange(-128, 128) / _CODES_PER_NAT).astype(np.float32)
_ITERATIONS = 6
_PRIOR_WORDS = 2
"""The weight of the average mixture in a document's own, in words."""


@dataclass(frozen=True)
class Walks:
    """A topic model of the lexicon's first senses. Senses that fitting never saw share rows.

    Attributes:
        proportions: [topic] π, the average mixture.
        codes: [row, topic] r_k = P(sense | topic k) / Σ_j π_j P(sense | topic j), from `encode`.
        shift: [row] the log of how much more common the sense is than in general English.
        sense_row: [sense] its row.
        sense_share: [sense] P(sense | its entry) in the fitted corpus.
        top_senses: [topic, rank] the main sense of each of the most probable nouns, then -1.
        top_probabilities: [topic, rank] their probabilities among the topic's nouns.
        trace: The sampler's log posterior at the start and after each sweep.
        record: The settings and the corpus's size, and the `strength` of the tagger's ratios.
    """

    proportions: Array
    codes: Array
    shift: Array
    sense_row: Array
    sense_share: Array
    top_senses: Array
    top_probabilities: Array
    trace: Array
    record: dict[str, Any]

    @classmethod
    def load(cls, path: Path, lexicon: Lexicon) -> "Walks":
        """Read what `save` wrote."""
        stored = store.load(path, _KIND)
        arrays = {name: stored.arrays[name] for name in _ARRAYS}
        walks = cls(record=dict(stored.record["fit"]), **arrays)
        if not walks._is_consistent(lexicon):
            raise store.damaged(path, "its tables do not fit each other or WordNet 3.0")
        return walks

    def save(self, path: Path) -> None:
        """Write the file whole, or leave an earlier one as it was."""
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        store.save(path, _KIND, arrays, {"fit": self.record})

    def covers(self, senses: Array) -> Array:
        """Whether the walks reach each sense."""
        return senses < len(self.sense_row)

    def ratios(self, senses: Array) -> Array:
        """[sense, topic] r_k, for senses that are covered."""
        return self._table.take(self.sense_row[senses], axis=0)

    def log_ratios(self, senses: Array, mixtures: Array, documents: Array) -> Array:
        """[sense] what the mixture of the document that it stands in adds to a general prior."""
        logs = np.log(self._mixed(senses, mixtures, documents))
        scaled: Array = self.record["strength"] * (logs + self.shift[self.sense_row[senses]])
        return scaled

    def likelihoods(self, lexicon: Lexicon, entries: Array) -> Array:
        """[entry, topic] P(entry | topic) / P(entry), summed over its senses."""
        distinct, inverse = np.unique(entries, return_inverse=True)
        offsets, senses = gather(lexicon.sense_offsets, distinct)
        shares = self.sense_share[senses].astype(np.float64)
        sums = group_sums(self._table, self.sense_row[senses].astype(np.int64), shares, offsets)
        return sums.take(inverse, axis=0)

    def topic_counts(self, likelihoods: Array, offsets: Array, known: Array) -> Array:
        """[document, topic] how many words are in each topic, by a fixed number of EM steps.

        Args:
            likelihoods: [word, topic] from `likelihoods`.
            offsets: [document + 1] cuts the words into documents.
            known: [document, topic] counts from earlier text, which the result includes.
        """
        counts, words = known, np.arange(len(likelihoods))
        for _ in range(_ITERATIONS):
            mixtures = self.mixtures(counts)
            total = np.einsum("wk,wk->w", likelihoods, spread(mixtures.astype(np.float32), offsets))
            shares = 1 / total.astype(np.float64)
            counts = known + mixtures * group_sums(likelihoods, words, shares, offsets)
        return counts

    def infer(self, lexicon: Lexicon, entries: Array, offsets: Array) -> Array:
        """[document, topic] the mixtures of whole documents, into which `offsets` cuts words."""
        known = np.zeros((len(offsets) - 1, len(self.proportions)))
        return self.mixtures(self.topic_counts(self.likelihoods(lexicon, entries), offsets, known))

    def mixtures(self, counts: Array) -> Array:
        """[document, topic] the mean of θ, given the counts."""
        weights: Array = counts + _PRIOR_WORDS * self.proportions
        weights /= weights.sum(axis=1, keepdims=True)
        return weights

    def posteriors(
        self, lexicon: Lexicon, entries: Array, mixtures: Array, documents: Array
    ) -> tuple[Array, Array, Array]:
        """Each word's senses by the walks alone: [word + 1] offsets, senses and probabilities."""
        offsets, senses = gather(lexicon.sense_offsets, entries)
        weights = self._mixed(senses, mixtures, spread(documents, offsets))
        weights *= self.sense_share[senses]
        return offsets, senses, weights / spread(row_sums(weights, offsets), offsets)

    def _mixed(self, senses: Array, mixtures: Array, documents: Array) -> Array:
        mixture = mixtures.astype(np.float32).take(documents, axis=0)
        ratio: Array = np.einsum("sk,sk->s", self.ratios(senses), mixture)
        return ratio.astype(np.float64)

    @cached_property
    def _table(self) -> Array:
        return _RATIOS[self.codes]

    def _is_consistent(self, lexicon: Lexicon) -> bool:
        return bool(
            self.codes.dtype == np.uint8
            and self.codes.shape == (self.shift.size, self.proportions.size)
            and self.sense_row.dtype.kind == "u"
            and self.sense_row.shape == self.sense_share.shape
            and self.sense_row.size in lexicon.sense_offsets
            and self.sense_row.max(initial=0) < len(self.codes)
            and self.top_senses.shape == self.top_probabilities.shape
            and self.top_senses.max(initial=0) < self.sense_row.size
            and np.all(self.proportions > 0)
            and isinstance(self.record.get("strength"), float)
        )


_ARRAYS = [field.name for field in fields(Walks) if field.name != "record"]


def encode(ratios: Array) -> Array:
    """Ratios as bytes on a log scale: within 2.6% from 1/600 to 570, and clipped outside that."""
    logs = np.log(np.clip(ratios, _RATIOS[0], _RATIOS[-1]))
    return np.asarray(np.rint(logs * _CODES_PER_NAT) + 128, np.uint8)
