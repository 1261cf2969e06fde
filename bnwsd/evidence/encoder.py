"""Evidence from a neural encoder: one pass a sentence, whatever the number of senses.

A reading's tokens give a query vector, each synset has a sense vector, and the score is their
product. Training added the log prior to that product, so the product leaves the prior out.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from bnwsd import store
from bnwsd.arrays import Array, gather, rows_of
from bnwsd.batch import Candidates, Tokens
from bnwsd.encoders.adaptation import KIND
from bnwsd.encoders.pieces import lay_out
from bnwsd.encoders.runtime import GROUP_PIECES, Encoder
from bnwsd.encoders.table import sense_rows
from bnwsd.lexicon import Lexicon

_USEFUL_THREADS = 8  # With more, they would only wait for the parser.


class EncoderEvidence:
    """The encoder of `balanced` or `accurate`, as a source of evidence.

    Args:
        lexicon: WordNet 3.0.
        path: The preset's parameter file.
        folder: The pretrained encoder, in place of the download.
        threads: How many passes run at once; by default, one for each core, up to eight.
    """

    name = "encoder"

    def __init__(
        self,
        lexicon: Lexicon,
        path: Path,
        folder: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> None:
        stored = store.load(path, KIND)
        self._rows = sense_rows(lexicon)
        self._vectors, self._scales = stored.arrays["vectors"], stored.arrays["vectors.scales"]
        if len(self._vectors) != self._rows.max() + 1:
            raise store.damaged(path, "its sense vectors are not WordNet 3.0's")
        given = None if folder is None else Path(os.path.expanduser(folder))
        self._encoder = Encoder(path, given, stored.record["gpu"])
        self._threads = threads or min(os.cpu_count() or 1, _USEFUL_THREADS)

    def score(self, tokens: Tokens, candidates: Candidates) -> Array:
        """[state] the product of query and sense vector; zero for a reading's only sense."""
        scores = np.zeros(len(candidates.state_sense))
        readings = np.flatnonzero(np.diff(candidates.reading_offsets) > 1)
        if not len(readings):
            return scores
        token_offsets, index = gather(candidates.reading_token_offsets, readings)
        windows = lay_out(
            self._encoder.speller,
            tokens.forms,
            tokens.form,
            tokens.sentence_offsets,
            token_offsets,
            candidates.reading_tokens[index],
        )

        def fill(batch: Array) -> None:
            group = windows.group(batch)
            offsets, states = gather(candidates.reading_offsets, readings[group.words])
            rows = self._rows[candidates.state_sense[states]]
            queries = self._encoder.queries(group)[rows_of(offsets)]
            vectors = self._vectors[rows].astype(np.float32)
            scores[states] = np.einsum("sd,sd->s", queries, vectors) * self._scales[rows]

        batches = list(windows.batches(GROUP_PIECES))
        threads = min(self._threads, len(batches))
        with ThreadPoolExecutor(threads) as pool:
            list((pool.map if threads > 1 else map)(fill, batches))
        return scores
