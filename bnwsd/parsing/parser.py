"""The parser: texts in, batches of parsed tokens out."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

import numpy as np

from bnwsd.arrays import Array, offsets_of, spread
from bnwsd.batch import DEP, TAG, Part, Tokens
from bnwsd.errors import InputError
from bnwsd.parsing.inputs import as_text, given_syntax
from bnwsd.parsing.parts import cut_parts, is_short
from bnwsd.parsing.pipeline import Pipeline
from bnwsd.parsing.syntax import Syntax, as_trees
from bnwsd.parsing.words import Words, find_words
from bnwsd.text import Text

BATCH_TOKENS = 10_000
"""A batch ends with the part that takes it past this size, unless a `Parser` is given another."""

_PART_COST = 8  # Counted as tokens, so that a stream of empty texts also yields batches.


class Parser:
    """Tokenises, tags and parses whatever a text does not give. Threads may share one."""

    def __init__(self, batch_tokens: int = BATCH_TOKENS) -> None:
        self._pipeline, self._batch_tokens = Pipeline(), batch_tokens

    def batches(self, texts: Iterable[Text]) -> Iterator[Tokens]:
        """The parts of the texts, lazily and in order. Every text has at least one."""
        batch: list[Words] = []
        size = 0
        for text in texts:
            for words in self._parts(as_text(text)):
                batch.append(words)
                size += len(words.forms) + _PART_COST
                if size >= self._batch_tokens:
                    yield self._parsed(batch)
                    batch, size = [], 0
        if batch:
            yield self._parsed(batch)

    def _parts(self, text: Text) -> Iterator[Words]:
        given, targets = given_syntax(text), _target_spans(text)
        sentences = None if text.sentences is None else np.array(sorted(text.sentences), np.int64)
        if sentences is None and given is not None and given.head.min(initial=0) >= 0:
            sentences = given.start[given.tree_starts()]
        if is_short(text):
            whole = Part(text, 0, len(text.text))
            yield find_words(whole, given, sentences, targets, self._pipeline)
            return
        unbroken = [np.array([targets[2], np.maximum.accumulate(targets[1])])]
        if given is not None:
            unbroken.append(np.array([given.start, given.end]))
        for part in cut_parts(text, sentences, unbroken):
            bounds = (part.start, part.end)
            yield find_words(
                part,
                None if given is None else given.between(*bounds),
                None if sentences is None else sentences[slice(*sentences.searchsorted(bounds))],
                targets[:, slice(*targets[2].searchsorted(bounds))],
                self._pipeline,
            )

    def _parsed(self, batch: list[Words]) -> Tokens:
        offsets = offsets_of([len(words.forms) for words in batch])
        syntax = _joined([words.syntax for words in batch], offsets)
        opens = np.concatenate([words.opens for words in batch])
        if not syntax.is_complete:
            syntax = syntax.filled(*self._predict(batch, opens))
        starts = (opens == 1) | ((opens == 0) & syntax.tree_starts())
        sentence_offsets = np.append(np.flatnonzero(starts), len(syntax))
        dep, head = as_trees(syntax.dep, syntax.head, sentence_offsets)
        spelled = list(chain.from_iterable([words.forms for words in batch]))
        index = dict(zip(dict.fromkeys(spelled), count()))
        form = np.fromiter(map(index.__getitem__, spelled), np.int64, len(spelled))
        return Tokens(
            parts=tuple(words.part for words in batch),
            part_offsets=np.searchsorted(sentence_offsets, offsets),
            sentence_offsets=sentence_offsets,
            forms=list(index),
            form=form,
            start=syntax.start,
            end=syntax.end,
            tag=syntax.tag,
            dep=dep,
            head=head,
        )

    def _predict(self, batch: list[Words], opens: Array) -> tuple[Array, Array, Array]:
        """Each token's tag, dependency and head. One that is not shown hangs on its neighbour."""
        index = np.arange(len(opens))
        is_shown = np.concatenate([words.shown for words in batch])
        first = np.maximum.accumulate(np.where(opens == 1, index, 0))
        leading = np.maximum.accumulate(np.where(is_shown, index, -1)) < first
        has_next = np.append(opens[1:] != 1, False)
        head = np.where(leading, index + has_next, index - 1)
        tag, dep = np.full(len(index), TAG["NFP"]), np.full(len(index), DEP["punct"])
        if len(shown := np.flatnonzero(is_shown)):
            pieces = [piece for words in batch for piece in words.pieces]
            tag[shown], dep[shown], heads = self._pipeline.parse(pieces)
            head[shown] = shown[heads]
        return tag, dep, head


def _target_spans(text: Text) -> Array:
    """[3, span] the start and end of each span of a target, and that target's start, sorted."""
    if not text.targets:
        return np.empty((3, 0), np.int64)
    rows = [(*span, target.parts[0][0]) for target in text.targets for span in target.parts]
    spans = np.array(rows, np.int64).reshape(-1, 3).T
    if ((spans[0] < 0) | (spans[0] > spans[1]) | (spans[1] > len(text.text))).any():
        raise InputError(
            f"a target of {text.id or 'the text'} lies outside it; give character offsets"
        )
    return spans[:, np.argsort(spans[2], kind="stable")]


def _joined(parts: list[Syntax], offsets: Array) -> Syntax:
    columns = [(part.start, part.end, part.tag, part.dep, part.head) for part in parts]
    start, end, tag, dep, head = map(np.concatenate, zip(*columns, strict=True))
    return Syntax(start, end, tag, dep, head + spread(offsets[:-1], offsets) * (head >= 0))
