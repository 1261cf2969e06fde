"""The public topic model: fitted to unlabelled documents, then saved, read and applied."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from bnwsd import corpora, store
from bnwsd.arrays import Array
from bnwsd.atomic import writing
from bnwsd.batch import Candidates, Tokens
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon, RankedSense, load_lexicon
from bnwsd.options import whole_number
from bnwsd.parsing import Parser, as_text
from bnwsd.text import Text
from bnwsd.topics.corpus import Corpus, content_words
from bnwsd.topics.estimate import TOP_WORDS, estimate
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.plots import convergence, save_figure
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.settings import MAX_SWEEPS, SWEEPS, Settings
from bnwsd.topics.walks import Walks

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Path = str | os.PathLike[str]
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, repr=False)
class TopicWord:
    """A word of a text with its senses under a topic model, most probable first."""

    start: int
    end: int
    text: str
    senses: tuple[RankedSense, ...]

    @property
    def sense(self) -> RankedSense:
        """The most probable sense."""
        return self.senses[0]

    def __repr__(self) -> str:
        return f"<TopicWord {self.text!r} {self.sense.key} {self.sense.probability:.2f}>"


class TopicModel:
    """LDAWN: each topic is a random walk down WordNet. Make one with `fit` or `load`."""

    def __init__(self, lexicon: Lexicon, walks: Walks) -> None:
        self._lexicon, self._walks = lexicon, walks

    @classmethod
    def fit(
        cls,
        documents: Iterable[object],
        *,
        sweeps: int = SWEEPS,
        checkpoint: _Path | None = None,
        **settings: Any,
    ) -> "TopicModel":
        """Fit topics to the nouns of unlabelled documents.

        Args:
            documents: Texts, as a tagger takes them, or `Path`s of files and folders to read.
                A long text counts as several documents, of up to 65,000 characters each.
            sweeps: How many times to resample every noun.
            checkpoint: A file that the chain is saved to as it runs, and resumed from.
            **settings: `topics`, `smoothing`, `tau`, `seed` and `lda_sweeps`, as in `Settings`.

        Raises:
            InputError: There is no document, or no noun that WordNet knows.
            OptionError: A setting is impossible, or the checkpoint is of another fit.
        """
        chosen = Settings.named(settings)
        sweeps = whole_number("sweeps", sweeps, 1, MAX_SWEEPS)
        lexicon = load_lexicon()
        entries = _nouns(lexicon, _texts(documents))
        saved = None if checkpoint is None else _path(checkpoint)
        return cls(lexicon, fit_unlabelled(lexicon, entries, chosen, sweeps, saved))

    @classmethod
    def load(cls, path: _Path | None = None) -> "TopicModel":
        """Read a saved model; by default, the one that the tagger ships with."""
        lexicon = load_lexicon()
        file = store.SHIPPED / "topics.npz" if path is None else _path(path)
        return cls(lexicon, Walks.load(file, lexicon))

    def save(self, path: _Path) -> None:
        """Write the model, which `load` and a tagger's `topic_model` take, whole or not at all."""
        with writing(file := _path(path)):
            self._walks.save(file)

    @property
    def settings(self) -> dict[str, Any]:
        """The settings of the fit, and how many documents and words it had."""
        return dict(self._walks.record)

    @property
    def proportions(self) -> Array:
        """[topic] its share of the fitted corpus."""
        return self._walks.proportions.copy()

    @property
    def trace(self) -> Array:
        """The log posterior, up to a constant, at the start and after each sweep."""
        return self._walks.trace.copy()

    def top_words(self, count: int = 10) -> list[tuple[RankedSense, ...]]:
        """Each topic's most probable nouns: the sense that it prefers, and P(noun | topic)."""
        count = whole_number("the number of words", count, 1, TOP_WORDS)
        senses, probabilities = self._walks.top_senses, self._walks.top_probabilities
        rows = zip(senses[:, :count], probabilities[:, :count], strict=True)
        return [self._ranked(row[row >= 0], weights[row >= 0]) for row, weights in rows]

    def mixture(self, text: object) -> Array:
        """[topic] a document's mixture. With no word that the walks reach, it is `proportions`."""
        return self._mixture(self._words(as_text(text))[0])

    def disambiguate(self, text: object) -> tuple[TopicWord, ...]:
        """Rank the senses of each word that the walks reach, by the document's topics alone."""
        source = as_text(text)
        entries, starts, ends = self._words(source)
        offsets, senses, probabilities = self._walks.posteriors(
            self._lexicon, entries, self._mixture(entries)[None], np.zeros_like(entries)
        )
        rows = zip(starts.tolist(), ends.tolist(), pairwise(offsets.tolist()), strict=True)
        return tuple(
            TopicWord(
                start, end, source.text[start:end], self._ranked(senses[a:b], probabilities[a:b])
            )
            for start, end, (a, b) in rows
        )

    def plot(self, path: _Path | None = None) -> "Figure":
        """Draw `trace` as a matplotlib figure and, given a path, save it in its suffix's format."""
        figure = convergence(self._walks.trace)
        if path is not None:
            save_figure(figure, _path(path))
        return figure

    def __reduce__(self) -> tuple[type["TopicModel"], tuple[Lexicon, Walks]]:
        return TopicModel, (self._lexicon, self._walks)

    def __repr__(self) -> str:
        return f"<TopicModel: {len(self._walks.proportions)} topics>"

    @cached_property
    def _reader(self) -> "_Reader":
        return _Reader(self._lexicon)

    def _words(self, text: Text) -> Array:
        """[3, word] the entry, start and end of each word that the walks reach."""
        found = []
        for tokens, candidates in self._reader.batches([text]):
            _, nodes = content_words(self._lexicon, tokens, candidates, len(self._walks.sense_row))
            readings, offsets = candidates.node_offsets[nodes], candidates.reading_token_offsets
            first = candidates.reading_tokens[offsets[readings]]
            last = candidates.reading_tokens[offsets[readings + 1] - 1]
            found.append([candidates.node_entry[nodes], tokens.start[first], tokens.end[last]])
        return np.concatenate(found, axis=1)

    def _mixture(self, entries: Array) -> Array:
        mixture: Array = self._walks.infer(self._lexicon, entries, np.array([0, len(entries)]))[0]
        return mixture

    def _ranked(self, senses: Array, probabilities: Array) -> tuple[RankedSense, ...]:
        return tuple(
            RankedSense(self._lexicon, int(senses[at]), probability=float(probabilities[at]))
            for at in np.argsort(-probabilities, kind="stable")
        )


def fit_unlabelled(
    lexicon: Lexicon,
    entries: list[Array],
    settings: Settings,
    sweeps: int,
    checkpoint: Path | None = None,
) -> Walks:
    """The paper's model of documents that are given as their nouns' entries."""
    hierarchy, corpus = Hierarchy.of(lexicon, 1), Corpus.of(lexicon, entries)
    alpha = hierarchy.transitions(corpus.frequency(hierarchy.leaves))
    sampler = Sampler(hierarchy, alpha, corpus, settings)
    sampler.run(sweeps, checkpoint)
    return estimate(lexicon, sampler, labelled=False)


class _Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._parser = Parser()
        self._finder = CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def batches(self, texts: Iterable[Text]) -> Iterator[tuple[Tokens, Candidates]]:
        return ((tokens, self._finder.find(tokens)) for tokens in self._parser.batches(texts))


def _path(path: _Path) -> Path:
    """A string may start with `~`, as a tagger's `topic_model` may."""
    return Path(os.path.expanduser(path) if isinstance(path, str) else path)


def _texts(documents: object) -> Iterator[Text]:
    if isinstance(documents, os.PathLike):
        documents = [documents]
    if isinstance(documents, str | bytes) or not isinstance(documents, Iterable):
        raise InputError(
            f"topics need several documents, not one {type(documents).__name__}; "
            "give a list of texts, or a pathlib.Path"
        )
    for document in documents:
        if isinstance(document, os.PathLike):
            yield from corpora.read(document)
        else:
            yield as_text(document)


def _nouns(lexicon: Lexicon, texts: Iterable[Text]) -> list[Array]:
    """The entries of the nouns of each part that has any."""
    nouns = int(lexicon.sense_offsets[np.count_nonzero(lexicon.entry_pos == 0)])
    entries: list[Array] = []
    with tqdm(desc="parsing", unit=" tokens", unit_scale=True, disable=None) as progress:
        for tokens, candidates in _Reader(lexicon).batches(texts):
            offsets, nodes = content_words(lexicon, tokens, candidates, nouns)
            entries += np.split(candidates.node_entry[nodes], offsets[1:-1])
            progress.update(len(tokens))
    if not entries:
        raise InputError("there are no documents to fit topics to; give some texts or files")
    entries = [document for document in entries if len(document)]
    if not entries:
        raise InputError("the documents hold no noun that WordNet knows; give English prose")
    if len(entries) == 1:
        _log.warning("topics come from how documents differ, and there is only one")
    return entries
