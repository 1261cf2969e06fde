"""Turning a solved batch into documents, sentences and words."""

from collections import deque
from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from typing import Any, TypeVar

import numpy as np

from bnwsd.analysis import Analysis
from bnwsd.arrays import Array, gather, rows_of
from bnwsd.batch import token_spans
from bnwsd.inference.network import Solution
from bnwsd.options import Options
from bnwsd.results import Document, Sentence, Word
from bnwsd.solved import Networks
from bnwsd.text import POS, Span

_Item = TypeVar("_Item")


def documents(networks: Networks, solution: Solution, options: Options) -> Sequence[Document]:
    """A document for each part of the batch."""
    tokens, candidates, lexicon = networks.tokens, networks.candidates, networks.lexicon
    nodes = _reported(networks, solution, options.min_probability)
    best = solution.best[nodes]
    readings = candidates.state_reading[best]
    entries = candidates.reading_entry[readings]
    offsets, index = gather(candidates.reading_token_offsets, readings)
    spelled = candidates.reading_tokens[index]
    first, last = spelled[offsets[:-1]], spelled[offsets[1:] - 1]

    starts, ends = tokens.start[first].tolist(), tokens.end[last].tolist()
    split: list[tuple[Span, ...] | None] = [None] * len(nodes)
    for word in np.flatnonzero(last - first >= np.diff(offsets)).tolist():
        split[word] = token_spans(tokens, candidates.tokens_of(readings[word]))
    bounds, owners = tokens.sentence_offsets, tokens.part[candidates.node_token[nodes]]
    part_nodes = np.searchsorted(candidates.node_token, bounds[tokens.part_offsets])
    sources = [part.text for part in tokens.parts]
    analyses = [Analysis(options, networks, solution, part) for part in range(len(sources))]

    def texts(owners: Array, starts: list[int], ends: list[int]) -> list[str]:
        spans = zip(owners.tolist(), starts, ends, strict=True)
        return [sources[owner].text[start:end] for owner, start, end in spans]

    targets = zip(owners.tolist(), candidates.node_target[nodes].tolist(), strict=True)
    words = _instances(
        Word,
        start=starts,
        end=ends,
        text=texts(owners, starts, ends),
        lemma=_picked(lexicon.entry_lemmas, entries),
        pos=_picked(POS, lexicon.entry_pos[entries]),
        sense_key=lexicon.keys(candidates.state_sense[best]),
        probability=solution.marginals[best].tolist(),
        _split=split,
        target=[(sources[at].targets or ())[n] if n >= 0 else None for at, n in targets],
        _analysis=_picked(analyses, owners),
        _node=(nodes - part_nodes[owners]).tolist(),
    )

    word_offsets = np.searchsorted(candidates.node_token[nodes], bounds)
    starts, ends = tokens.start[bounds[:-1]].tolist(), tokens.end[bounds[1:] - 1].tolist()
    owners = rows_of(tokens.part_offsets)
    sentences = _instances(
        Sentence,
        start=starts,
        end=ends,
        text=texts(owners, starts, ends),
        words=_rows(words, word_offsets),
        _analysis=_picked(analyses, owners),
        _index=(np.arange(len(owners)) - tokens.part_offsets[owners]).tolist(),
    )
    return _instances(
        Document,
        source=sources,
        start=[part.start for part in tokens.parts],
        end=[part.end for part in tokens.parts],
        sentences=_rows(sentences, tokens.part_offsets),
        words=_rows(words, word_offsets[tokens.part_offsets]),
    )


def joined(parts: Sequence[Document]) -> Document:
    """One document from all the parts of a text."""
    if len(parts) == 1:
        return parts[0]
    sentences = tuple(chain.from_iterable(part.sentences for part in parts))
    words = tuple(chain.from_iterable(part.words for part in parts))
    return Document(parts[0].source, parts[0].start, parts[-1].end, sentences, words)


def _reported(networks: Networks, solution: Solution, min_probability: float) -> Array:
    """The nodes that become words: the targets, or else all that no chosen multiword covers."""
    tokens, candidates = networks.tokens, networks.candidates
    chosen = candidates.state_reading[solution.best]
    covering = candidates.reading_tokens[gather(candidates.reading_token_offsets, chosen)[1]]
    alone = np.bincount(covering, minlength=len(tokens))[candidates.node_token] == 1
    is_multiword = np.diff(candidates.reading_token_offsets)[chosen] > 1
    has_targets = np.array([part.text.targets is not None for part in tokens.parts])
    wanted = np.where(
        has_targets[tokens.part[candidates.node_token]],
        candidates.node_target >= 0,
        alone | is_multiword,
    )
    return np.flatnonzero(wanted & (solution.marginals[solution.best] >= min_probability))


def _instances(kind: type[_Item], **columns: Sequence[Any]) -> tuple[_Item, ...]:
    """Instances of a frozen class, filled a slot at a time: thrice as quick as calling it."""
    items = tuple(map(object.__new__, repeat(kind, len(columns["start"]))))
    for name, values in columns.items():
        deque(map(getattr(kind, name).__set__, items, values), maxlen=0)
    return items


def _picked(items: Sequence[_Item], indices: Array) -> list[_Item]:
    return [items[index] for index in indices.tolist()]


def _rows(items: tuple[_Item, ...], offsets: Array) -> list[tuple[_Item, ...]]:
    return [items[low:high] for low, high in pairwise(offsets.tolist())]
