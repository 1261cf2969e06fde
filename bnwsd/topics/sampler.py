"""One Markov chain over the topics and paths of a corpus. It knows nothing about words."""

import hashlib
import logging
import time
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bnwsd import store
from bnwsd.arrays import Array, offsets_of, rows_of
from bnwsd.atomic import writing
from bnwsd.errors import OptionError
from bnwsd.topics.corpus import Corpus
from bnwsd.topics.gibbs import Chain, count_paths, resample
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.settings import Settings
from bnwsd.topics.tries import build_tries

CHECKPOINT_SECONDS = 15.0

_KIND = "topic checkpoint"
_LDA_BETA = 0.01
_log = logging.getLogger(__name__)


class Sampler:
    """LDAWN's collapsed Gibbs sampler, started from topics and paths drawn uniformly.

    Args:
        hierarchy: What the walks descend.
        alpha: [edge] the prior's mean transitions; above zero on the way to the corpus's leaves.
        corpus: At least one token.
        settings: K, S and the rest.

    Attributes:
        trace: The log posterior, up to its constant, at the start and after each sweep.
    """

    def __init__(
        self, hierarchy: Hierarchy, alpha: Array, corpus: Corpus, settings: Settings
    ) -> None:
        self.hierarchy, self.corpus, self.settings = hierarchy, corpus, settings
        first, stop, self._token_word = corpus.words()
        self._tries = tries = build_tries(hierarchy, alpha, first, stop)
        self._order = np.argsort(self._token_word, kind="stable")
        word, topics = self._token_word[self._order], settings.topics
        self._base = tries.word_offsets[word].astype(np.uint64)
        random = np.random.default_rng([settings.seed, 0])
        steps = random.integers(tries.word_ends[word], np.diff(tries.word_offsets)[word])
        self._chain = Chain(
            word_offsets=tries.word_offsets,
            word_ends=tries.word_ends,
            step_parent=tries.step_parent,
            step_edge=tries.step_edge,
            step_fork=tries.step_fork,
            step_prior=settings.smoothing * alpha[hierarchy.path_edge[tries.step_path]],
            token_offsets=offsets_of(np.bincount(word)),
            token_document=rows_of(corpus.document_offsets)[self._order].astype(np.uint32),
            smoothing=settings.smoothing,
            tau=settings.tau,
            token_topic=random.integers(topics, size=len(corpus), dtype=np.uint64),
            token_step=steps.astype(np.uint64),
            document_counts=np.zeros((len(corpus.document_offsets) - 1, topics), np.int32),
            edge_counts=np.zeros((len(tries.edges), topics), np.int32),
            fork_counts=np.zeros((len(tries.forks), topics), np.int32),
        )
        # The steps that end at no leaf share the last row of the tally, which stays empty.
        leaf = np.minimum(hierarchy.path_node[tries.step_path], hierarchy.leaves)
        self._leaves, self._step_leaf = np.unique(leaf, return_inverse=True)
        self._tally = np.zeros((len(self._leaves), topics), np.int64)
        self.trace = [self._recount()]

    @property
    def sweeps(self) -> int:
        """How many sweeps the chain has made."""
        return len(self.trace) - 1

    @property
    def topics(self) -> Array:
        """[token] its current topic."""
        return self._in_corpus_order(self._chain.token_topic)

    @property
    def paths(self) -> Array:
        """[token] its current path in the hierarchy."""
        return self._in_corpus_order(self._tries.step_path[self._base + self._chain.token_step])

    @property
    def senses(self) -> Array:
        """[token] the leaf that its current path ends at."""
        return self.hierarchy.path_node[self.paths]

    def mean_counts(self) -> tuple[Array, Array]:
        """The leaves that were ever drawn, and [leaf, topic] their tokens in an average sweep.

        A sweep weighs as much as its number, so the start fades however long the chain runs.
        """
        drawn = np.flatnonzero(self._tally.any(axis=1))
        return self._leaves[drawn], self._tally[drawn] / (self.sweeps * (self.sweeps + 1) / 2)

    def sweep(self) -> None:
        """Resample every token once, with random numbers fixed by the seed and the sweep."""
        chain, number = self._chain, len(self.trace)
        if number == 1 and self.settings.lda_sweeps:
            self._seed_from_lda()
        uniform = np.random.default_rng([self.settings.seed, number]).random((len(self.corpus), 2))
        self.trace.append(self.trace[-1] + resample(chain, uniform))
        cells = self._step_leaf[self._base + chain.token_step] * self.settings.topics
        np.add.at(self._tally.reshape(-1), cells + chain.token_topic.astype(np.int64), number)

    def run(self, sweeps: int, checkpoint: Path | None = None) -> None:
        """Sweep until the chain has made so many, resuming from and saving to a checkpoint."""
        if checkpoint is not None and checkpoint.exists():
            self._resume(checkpoint, sweeps)
        due = 0.0
        with tqdm(total=sweeps, initial=self.sweeps, unit="sweep", disable=None) as progress:
            while self.sweeps < sweeps:
                self.sweep()
                progress.set_postfix_str(f"log posterior {self.trace[-1]:,.0f}", refresh=False)
                progress.update()
                if checkpoint is not None and (time.monotonic() >= due or self.sweeps == sweeps):
                    self._save(checkpoint)
                    due = time.monotonic() + CHECKPOINT_SECONDS

    def _seed_from_lda(self) -> None:
        word, words = self._token_word, len(self._tries.word_ends)
        smoothing = _LDA_BETA * words
        lda = Sampler(
            Hierarchy.flat(words),
            np.full(words, 1 / words),
            Corpus(self.corpus.document_offsets, word, word + 1),
            replace(self.settings, smoothing=smoothing, lda_sweeps=0),
        )
        lda.run(self.settings.lda_sweeps)
        self._chain.token_topic[:] = lda.topics[self._order]
        self.trace = [self._recount()]

    def _save(self, path: Path) -> None:
        cells = np.flatnonzero(self._tally)
        arrays: dict[str, Array] = {
            "topics": self._chain.token_topic.astype(np.uint16),
            "steps": self._chain.token_step.astype(np.uint32),
            "cells": cells,
            "tally": self._tally.take(cells),
            "trace": np.array(self.trace),
        }
        with writing(path):
            store.save(path, _KIND, arrays, {"chain": self._identity()})

    def _resume(self, path: Path, sweeps: int) -> None:
        stored = store.load(path, _KIND)
        differences = [
            name
            for name, value in self._identity().items()
            if stored.record["chain"].get(name) != value
        ]
        if differences:
            raise OptionError(
                f"the checkpoint {path} is of a fit with other {' and '.join(differences)}; "
                "repeat that fit, or remove the checkpoint to start afresh"
            )
        if (made := len(stored.arrays["trace"]) - 1) > sweeps:
            raise OptionError(
                f"the checkpoint {path} is already at sweep {made:,}; "
                "ask for at least as many, or remove the checkpoint to start afresh"
            )
        topics, steps = stored.arrays["topics"], stored.arrays["steps"]
        if not self._is_state(topics, steps):
            raise store.damaged(path, "it holds topics or paths that the corpus cannot have")
        self._chain.token_topic[:], self._chain.token_step[:] = topics, steps
        self._tally.flat[stored.arrays["cells"]] = stored.arrays["tally"]
        self._recount()
        self.trace = stored.arrays["trace"].tolist()
        _log.info("resuming from sweep %d of %s", made, path)

    def _is_state(self, topics: Array, steps: Array) -> bool:
        """The compiled loops check no index, so a file's are checked here."""
        word = self._token_word[self._order]
        return bool(
            topics.shape == steps.shape == word.shape
            and np.all((topics >= 0) & (topics < self.settings.topics))
            and np.all(steps >= self._tries.word_ends[word])
            and np.all(steps < np.diff(self._tries.word_offsets)[word])
        )

    def _identity(self) -> dict[str, object]:
        corpus = self.corpus
        tokens = np.concatenate([corpus.document_offsets, corpus.first, corpus.stop])
        return asdict(self.settings) | {"documents": hashlib.sha256(tokens.data).hexdigest()}

    def _recount(self) -> float:
        chain = self._chain
        for counts in (chain.document_counts, chain.edge_counts, chain.fork_counts):
            counts[:] = 0
        return count_paths(chain)

    def _in_corpus_order(self, values: Array) -> Array:
        ordered = np.empty(len(values), np.int64)
        ordered[self._order] = values
        return ordered
