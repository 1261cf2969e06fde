"""Learning from SemCor's plain text which lemma, part of speech or multiword a word is."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bnwsd import store
from bnwsd.arrays import Array, log_normalise, offsets_of, row_sums, rows_of, spread
from bnwsd.batch import Tokens
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.finder import KIND
from bnwsd.candidates.index import Index, index_arrays
from bnwsd.candidates.loglinear import WEIGHTS
from bnwsd.candidates.spellings import Spellings
from bnwsd.lexicon import Lexicon
from bnwsd.parsing import Parser
from bnwsd.text import Text
from bnwsd.training.names import entry_names
from bnwsd.training.reading_labels import Labelled, labelled_choices
from bnwsd.training.split import BATCH_TOKENS

PENALTY = 5.0
"""λ in the loss: -Σ log P(right options) + λ/2 · |weights|²."""

ITERATIONS = 60

logger = logging.getLogger(__name__)


def train_readings(lexicon: Lexicon, texts: Iterable[Text], path: Path) -> None:
    """Parse the plain text of tagged documents, learn the readings' weights and save them.

    Nothing is random: the same texts give the same file.
    """
    tagged = {str(number): text for number, text in enumerate(texts)}
    progress = tqdm(tagged.items(), "Reading words", unit="document", disable=None, leave=False)
    batches = Parser(BATCH_TOKENS).batches(Text(text.text, name) for name, text in progress)
    fit_readings(lexicon, tagged, batches, path)


def fit_readings(
    lexicon: Lexicon, tagged: Mapping[str, Text], batches: Iterable[Tokens], path: Path
) -> None:
    """As `train_readings`, given parsed plain texts whose ids are keys of the tagged ones."""
    names = entry_names(lexicon)
    index = index_arrays(lexicon)
    entries, spellings = Entries.of(lexicon, names), Spellings(lexicon, Index(lexicon, index))
    weights = _fit(
        _Likelihood(
            labelled
            for tokens in batches
            for labelled in labelled_choices(tokens, tagged, spellings, entries)
        )
    )
    arrays = {"weights": weights.astype(np.float16), "names": names, **index}
    store.save(path, KIND, arrays, {"documents": len(tagged), "penalty": PENALTY})


class _Likelihood:
    """The groups that teach something: those with both right and wrong options."""

    def __init__(self, examples: Iterable[Labelled]) -> None:
        from scipy.sparse import csr_array

        none = np.zeros(0, np.int32)
        sizes, is_right, widths, features = [none], [none > 0], [none], [none]
        for example in examples:
            choices = example.choices
            size, right = np.diff(choices.offsets), row_sums(example.is_right * 1, choices.offsets)
            teaches = (right > 0) & (right < size)
            kept = teaches[rows_of(choices.offsets)]
            width = np.zeros(len(kept), np.int32)
            width[choices.scored] = len(choices.features)
            sizes.append(size[teaches])
            is_right.append(example.is_right[kept])
            widths.append(width[kept])
            features.append(choices.features.T[kept[choices.scored]].ravel().astype(np.int32))
        self.offsets = offsets_of(np.concatenate(sizes))
        self.is_right = np.concatenate(is_right)
        columns, rows = np.concatenate(features), offsets_of(np.concatenate(widths))
        self.uses = np.bincount(columns, minlength=WEIGHTS)
        self.matrix = csr_array(
            (np.ones(len(columns), np.float32), columns, rows.astype(np.int32)),
            (len(self.is_right), WEIGHTS),
        )

    def loss(self, weights: Array) -> tuple[float, Array]:
        """The penalised loss and its gradient."""
        scores = (self.matrix @ weights.astype(np.float32)).astype(np.float64)
        probability = np.exp(log_normalise(scores, self.offsets))
        right = row_sums(probability * self.is_right, self.offsets) + 1e-300
        error = probability * (1 - self.is_right / spread(right, self.offsets))
        gradient = error.astype(np.float32) @ self.matrix + PENALTY * weights
        return -np.log(right).sum() + PENALTY / 2 * weights @ weights, gradient


def _fit(likelihood: _Likelihood) -> Array:
    from scipy.optimize import minimize

    if not len(likelihood.is_right):
        return np.zeros(WEIGHTS)
    # Scaling by a guess at the curvature lets rare and common features converge together.
    scale = (PENALTY + 0.03 * likelihood.uses) ** -0.5

    def scaled_loss(scaled: Array) -> tuple[float, Array]:
        loss, gradient = likelihood.loss(scaled * scale)
        return loss, gradient * scale

    options = {"maxiter": ITERATIONS, "maxcor": 5}
    result = minimize(scaled_loss, np.zeros(WEIGHTS), jac=True, method="L-BFGS-B", options=options)
    logger.debug("readings: loss %.0f on %d choices", result.fun, len(likelihood.offsets) - 1)
    return np.asarray(result.x * scale)
