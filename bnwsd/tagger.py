"""The tagger: one object that loads a model and answers for text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from bnwsd import store
from bnwsd.batch import Candidates, Tokens
from bnwsd.candidates import CandidateFinder
from bnwsd.compiled import interpreted
from bnwsd.corrections import Corrections
from bnwsd.documents import documents, joined
from bnwsd.errors import InputError, OptionError, WordError
from bnwsd.lexicon import load_lexicon
from bnwsd.model import model_folder, part_path
from bnwsd.observer import Observer, load_model
from bnwsd.options import Options
from bnwsd.overlap import overlapped
from bnwsd.parsing import Parser, as_text
from bnwsd.queries import Locator, Place
from bnwsd.signature import signature
from bnwsd.solver import Solver, preferences
from bnwsd.text import Text

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from bnwsd.explanation import Explanation
    from bnwsd.lexicon import RankedSense, Sense
    from bnwsd.results import Document, Word

    Input = str | Text | Sequence[str] | Doc

_INTERPRETED_TOKENS = 150
"""Up to this many tokens, interpreting the kernels is quicker than loading numba."""


def load(preset: str = "balanced", **options: Any) -> Tagger:
    """Load a tagger, fetching WordNet, the parser and the preset's encoder on first need.

    Args:
        preset: `fast`, `balanced` or `accurate`.
        **options: Any other field of `Options`.
    """
    known = [field.name for field in fields(Options)]
    if unknown := [name for name in options if name not in known]:
        raise OptionError(f"there is no option {unknown[0]!r}; choose from {', '.join(known)}")
    return Tagger(Options(preset, **options))


class Tagger:
    """Gives each content word its WordNet sense. Threads may share one, and it can be pickled.

    A text is a string, a list of tokens, a spaCy `Doc` or a `Text`.

    Attributes:
        options: How it tags.
        lexicon: WordNet 3.0.
        signature: The release, the parameters and the options that affect results, in one line.
    """

    def __init__(self, options: Options) -> None:
        folder = model_folder(options.model)
        self.options = options = options.portable()
        self.lexicon = lexicon = load_lexicon()
        readings = part_path(folder, "readings")
        self._model = load_model(lexicon, folder, options)
        self._model.parameters.weights_for(options)
        self._finder = CandidateFinder(lexicon, readings)
        self._parser = Parser()
        self._preferred = preferences(lexicon, options)
        self._tokens_seen = 0
        self.signature = signature(options, store.fingerprint([readings, *self._model.paths]))

    def __reduce__(self) -> tuple[type[Tagger], tuple[Options]]:
        return Tagger, (self.options,)

    def __repr__(self) -> str:
        return f"<Tagger {self.signature}>"

    def tag(self, text: Input, senses: Mapping[Place, str | Sense] | None = None) -> Document:
        """Tag one text.

        Args:
            text: The text.
            senses: Sense keys that you know to be right, each under a tagged `Word`, a span, or
                a spelling for all its occurrences. The network passes them on to the neighbours.
        """
        if not senses:
            return next(self.pipe([text]))
        batches = list(self._parser.batches([as_text(text)]))
        corrections = Corrections.fixing(self._locator(batches), self.lexicon, senses)
        return joined([part for (part,) in self._run(batches, [self.options], corrections)])

    def pipe(self, texts: Iterable[Input]) -> Iterator[Document]:
        """Tag many texts, lazily and in order. This is much faster than `tag` on short ones."""
        return _whole(self.stream(texts))

    def stream(self, texts: Iterable[Input]) -> Iterator[Document]:
        """As `pipe`, but a long text comes in parts, so that memory stays bounded."""
        return (part for (part,) in self._run(self._batches(texts), [self.options]))

    def variants(
        self, texts: Iterable[Input], changes: Sequence[Mapping[str, Any]]
    ) -> list[list[Document]]:
        """Tag the texts under each change of `edges`, `topics` and `discourse`, parsing once."""
        if any(change.keys() - {"edges", "topics", "discourse"} for change in changes):
            raise OptionError("a variant can change only edges, topics and discourse")
        variants = [replace(self.options, **change) for change in changes]
        if not self.options.topics and any(variant.topics for variant in variants):
            raise OptionError("load the tagger with topics to have a variant with them")
        parts = list(self._run(self._batches(texts), variants))
        return [list(_whole(part[index] for part in parts)) for index in range(len(variants))]

    def disambiguate(
        self, text: Input, word: Place, pos: str | None = None, occurrence: int | None = None
    ) -> tuple[RankedSense, ...]:
        """All the senses of one word's lemma and part of speech, the chosen one first.

        Args:
            text: The text.
            word: The word in any inflection, its (start, end) span, or the tagged `Word`.
            pos: `n`, `v`, `a` or `r`; by default, the one that it has in context.
            occurrence: Which occurrence of the word, from 1; by default, the first that is a
                content word, in `pos` if any is.

        Raises:
            WordError: The word is not in the text, or not in WordNet.
        """
        return self._word(text, word, pos, occurrence, as_tagged=False).senses

    def explain(
        self, text: Input, word: Place, pos: str | None = None, occurrence: int | None = None
    ) -> Explanation:
        """Why `tag` gives a word its sense. The arguments are those of `disambiguate`."""
        return self._word(text, word, pos, occurrence, as_tagged=pos is None).explain()

    def _word(
        self, text: Input, word: Place, pos: str | None, occurrence: int | None, as_tagged: bool
    ) -> Word:
        """A word as `tag` reports it, if so wanted and it does; else read as the user asks."""
        batches = list(self._parser.batches([as_text(text)]))
        target = self._locator(batches).target(word, pos, occurrence)
        options, (start, end) = replace(self.options, min_probability=0.0), target.parts[0]
        for corrections in [None] * as_tagged + [Corrections([target], only=True)]:
            for (part,) in self._run(batches, [options], corrections):
                for found in part.words:
                    if any(a < end and start < b for a, b in found.parts):
                        return found
        raise WordError(f"{word!r} is not in WordNet")

    def _batches(self, texts: Iterable[Input]) -> Iterator[Tokens]:
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise InputError(f"expected several texts, not one {type(texts).__name__}; use `tag`")
        return self._parser.batches(map(as_text, texts))

    def _locator(self, batches: list[Tokens]) -> Locator:
        with self._kernels(sum(map(len, batches))):
            return Locator(self.lexicon, self._finder, batches)

    def _run(
        self,
        batches: Iterable[Tokens],
        variants: Sequence[Options],
        corrections: Corrections | None = None,
    ) -> Iterator[tuple[Document, ...]]:
        """For each part of the batches, its document under each variant of the options."""
        solvers = [Solver(self._model.parameters, options, self._preferred) for options in variants]
        observer = Observer(self._model, {name for solver in solvers for name in solver.weights})

        def tagged(parsed: Tokens) -> list[Iterator[Document]]:
            with self._kernels(len(parsed)):
                tokens, candidates, fixed = self._nodes(parsed, corrections)
                terms, topics = observer.observe(tokens, candidates)
                return [
                    documents(*solver.solve(tokens, terms, topics, fixed), options)
                    for solver, options in zip(solvers, variants, strict=True)
                ]

        # The parser uses one core, so the encoder works on one batch while it parses the next.
        is_parallel = self._model.sources and self.options.threads != 1
        for results in overlapped(tagged, batches) if is_parallel else map(tagged, batches):
            yield from zip(*results, strict=True)

    def _nodes(
        self, tokens: Tokens, corrections: Corrections | None
    ) -> tuple[Tokens, Candidates, dict[int, int]]:
        if corrections is None:
            return tokens, self._finder.find(tokens), {}
        return corrections.apply(self._finder, self.lexicon, tokens)

    def _kernels(self, tokens: int) -> AbstractContextManager[None]:
        self._tokens_seen += tokens
        return interpreted(self._tokens_seen <= _INTERPRETED_TOKENS)


def _whole(parts: Iterable[Document]) -> Iterator[Document]:
    """Join each text's parts."""
    pending = []
    for part in parts:
        pending.append(part)
        if part.end == len(part.text):
            yield joined(pending)
            pending = []
