"""Training `accurate`: a head and sense vectors on frozen states, then adapters beneath them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim import SGD, Optimizer

from bnwsd.arrays import Array, gather, row_argmax, row_sums, rows_of
from bnwsd.training.encoder.descent import adam, descend, log_softmax, products
from bnwsd.training.encoder.head import Head
from bnwsd.training.encoder.material import Material
from bnwsd.training.encoder.reader import Reader, Step
from bnwsd.training.encoder.senses import SenseVectors
from bnwsd.training.encoder.transformer import HALF

DIMENSION = 256
REDUCED = 1024
DROPOUT = 0.25
RANK = 32

_STRANGERS = 0.3  # The weight of telling a word's synset from those of the step's other words.
_WORDS = 1024
_FROZEN_EPOCHS = 3
_RESIDUAL_RATE = 0.5  # For each word of a step, since the loss is a mean and residuals are sparse.
_DENSITIES = (0.08, 0.2)  # The least worth for each piece of a sentence, in each epoch.
_STEP_WORTH = 128  # About what the words of a step with adapters are worth.


class Teacher:
    """A head and sense vectors, and the loss that trains them."""

    def __init__(self, material: Material, head: Head, vectors: SenseVectors) -> None:
        self.material, self.head, self.vectors = material, head, vectors
        self._questions, self._worth = material.questions, material.worth

    def fit(self, reduced: Tensor, random: np.random.Generator) -> None:
        """Train on frozen states. A word takes part in an epoch with a chance of its worth."""
        steps: list[Array] = []
        for _ in range(_FROZEN_EPOCHS):
            words = random.permutation(np.flatnonzero(random.random(len(reduced)) < self._worth))
            steps += np.array_split(words, 1 + len(words) // _WORDS)

        def loss(words: Array) -> Tensor:
            return self._losses(words, self.head(reduced[words])).mean()

        descend("head", steps, loss, *self._optimisers(1e-3, _RESIDUAL_RATE * _WORDS))

    def tune(self, reader: Reader, random: np.random.Generator) -> None:
        """Train adapters too. The sentences that are densest in labels are read most often."""
        layers = range(reader.taps[0], reader.taps[-1])
        adapters = adam((reader.transformer.add_adapters(layers, RANK), 4e-4, 0.0))
        worth = row_sums(self._worth, self.material.word_offsets)[self.material.in_prose]
        density = worth / np.diff(reader.windows.offsets)
        steps = [
            step
            for least in _DENSITIES
            for step in reader.epoch(np.flatnonzero(density > least), random)
        ]

        def loss(step: Step) -> Tensor:
            words, queries = reader.read(step, self._worth > 0)
            losses = self._losses(words, queries)
            return losses @ torch.from_numpy(self._worth[words]) / _STEP_WORTH

        optimisers = self._optimisers(1e-4, _RESIDUAL_RATE * _STEP_WORTH / 3)
        descend("adapters", steps, loss, adapters, *optimisers)

    def _losses(self, words: Array, queries: Tensor) -> Tensor:
        """[word] -log P(any right sense), among its candidates and among the others' answers."""
        offsets, states = gather(self._questions.offsets, words)
        rows, row = np.unique(self._questions.rows[states], return_inverse=True)
        right, word = self._questions.right[states], torch.from_numpy(rows_of(offsets))
        vectors = self.vectors(rows)
        scores = products(queries, word, vectors, row) + torch.from_numpy(
            self.material.prior[states]
        )
        chances = log_softmax(scores, word).exp() * torch.from_numpy(right)
        own = -(torch.zeros(len(words)).index_add(0, word, chances) + 1e-20).log()
        answers, answer = np.unique(row[row_argmax(right, offsets)], return_inverse=True)
        logits = queries.to(HALF) @ vectors.index_select(0, torch.from_numpy(answers)).to(HALF).T
        others = functional.cross_entropy(logits.float(), torch.tensor(answer), reduction="none")
        return own + _STRANGERS * others

    def _optimisers(self, rate: float, residual_rate: float) -> tuple[Optimizer, Optimizer]:
        dense = [*self.head.parameters(), self.vectors.projection, self.vectors.supersenses]
        return adam((dense, rate, 0.05)), SGD([self.vectors.residuals], residual_rate)
