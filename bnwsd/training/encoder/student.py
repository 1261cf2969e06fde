"""Training `balanced`: a small encoder learns to give the teacher's queries and scores."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from bnwsd.arrays import Array, gather, rows_of
from bnwsd.training.encoder.descent import adam, descend, log_softmax, products
from bnwsd.training.encoder.head import Head, Reduction
from bnwsd.training.encoder.material import Material
from bnwsd.training.encoder.reader import Reader, Step

_REDUCED = 768
_DROPOUT = 0.05
_TEMPERATURE = 1.5
_ANSWER = 1.0  # What a right sense gains in the teacher's scores, where a word is labelled.
_DIRECTION = 1.5  # The weight of the cosine distance between the two queries.
_UNLABELLED = 0.7  # How much a word without a label counts.
_STEP_WORDS = 300


@dataclass(frozen=True)
class Lesson:
    """What a teacher knows.

    Attributes:
        material: The words and their candidates.
        queries: [word, dimension] the teacher's queries.
        vectors: [row, dimension] its sense vectors, which the student keeps.
    """

    material: Material
    queries: Tensor
    vectors: Tensor

    def first_head(self, words: Array, features: Tensor) -> Head:
        """A head that gives the teacher's queries for some words, by ridge regression."""
        head = Head(Reduction.fit(features, _REDUCED), self.queries.shape[1], _DROPOUT)
        reduced, queries = head.reduction(features).float(), self.queries[words]
        gram = reduced.T @ reduced + 0.01 * len(words) * torch.eye(_REDUCED)
        # The head's output is normalised, and a larger one lets the perceptron start as a detail.
        gain = float(_REDUCED**0.5)
        with torch.no_grad():
            head.direct.weight[:] = gain * torch.linalg.solve(gram, reduced.T @ queries).T
            head.direct.bias[:] = gain * queries.mean(dim=0)
        return head

    def teach(self, reader: Reader, steps: list[Step]) -> None:
        """Train all of the reader's upper layers, and its head."""
        layers = reader.transformer.unfreeze(range(reader.taps[0], reader.taps[-1]))
        optimiser = adam((layers, 2e-4, 0.0), (list(reader.head.parameters()), 1e-3, 0.01))
        wanted = self.material.questions.sizes > 0
        descend("student", steps, lambda step: self._loss(*reader.read(step, wanted)), optimiser)

    def _loss(self, words: Array, queries: Tensor) -> Tensor:
        offsets, states = gather(self.material.questions.offsets, words)
        word, rows = torch.from_numpy(rows_of(offsets)), self.material.questions.rows[states]
        taught, prior = self.queries[words], torch.from_numpy(self.material.prior[states])
        answers = _ANSWER * torch.from_numpy(self.material.questions.right[states])
        target = products(taught, word, self.vectors, rows) + prior + answers
        scores = products(queries, word, self.vectors, rows) + prior
        target, scores = (log_softmax(s / _TEMPERATURE, word) for s in (target, scores))
        divergence = torch.zeros(len(words)).index_add(0, word, target.exp() * (target - scores))
        losses = _TEMPERATURE**2 * divergence + _DIRECTION * (1 - (queries * taught).sum(dim=1))
        labelled = self.material.questions.labelled[words]
        worth = np.where(labelled, self.material.worth[words], _UNLABELLED)
        return losses @ torch.from_numpy(worth) / _STEP_WORDS
