"""Turning a solved batch into documents, sentences and words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np

from bnwsd.analysis import Analysis
from bnwsd.arrays import Array, gather
from bnwsd.batch import token_spans
from bnwsd.inference.network import Solution
from bnwsd.options import Options
from bnwsd.results import Document, Sentence, Word
from bnwsd.solved import Networks
from bnwsd.text import POS, Span

_SLOTS = {field.name: getattr(Word, field.name).__set__ for field in fields(Word)}


def documents(networks: Networks, solution: Solution, options: Options) -> Iterator[Document]:
    """A document for each part of the batch.

    Each is made when it is asked for: words that die young cost the garbage collector nothing.
    """
    tokens = networks.tokens
    nodes = _reported(networks, solution, options.min_probability)
    columns, bounds = _word_columns(networks, solution, nodes), tokens.sentence_offsets
    word_offsets = np.searchsorted(networks.candidates.node_token[nodes], bounds).tolist()
    starts, ends = tokens.start[bounds[:-1]].tolist(), tokens.end[bounds[1:] - 1].tolist()
    for number, (low, high) in enumerate(pairwise(tokens.part_offsets.tolist())):
        part, analysis = tokens.parts[number], Analysis(options, networks, solution, number)
        base = word_offsets[low]
        words = _words(columns, slice(base, word_offsets[high]), analysis)
        sentences = [
            Sentence(
                starts[s],
                ends[s],
                part.text.text[starts[s] : ends[s]],
                words[word_offsets[s] - base : word_offsets[s + 1] - base],
                analysis,
                s - low,
            )
            for s in range(low, high)
        ]
        yield Document(part.text, part.start, part.end, tuple(sentences), words)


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


def _word_columns(networks: Networks, solution: Solution, nodes: Array) -> dict[str, list[Any]]:
    """[node] each field of `Word` but its analysis, with None for the parts of an unsplit one."""
    tokens, candidates, lexicon = networks.tokens, networks.candidates, networks.lexicon
    best = solution.best[nodes]
    readings = candidates.state_reading[best]
    entries = candidates.reading_entry[readings]
    offsets, index = gather(candidates.reading_token_offsets, readings)
    spelled = candidates.reading_tokens[index]
    first, last = spelled[offsets[:-1]], spelled[offsets[1:] - 1]
    split: list[tuple[Span, ...] | None] = [None] * len(nodes)
    for word in np.flatnonzero(last - first >= np.diff(offsets)).tolist():
        split[word] = token_spans(tokens, candidates.tokens_of(readings[word]))

    parts = tokens.part[candidates.node_token[nodes]]
    part_nodes = candidates.node_token.searchsorted(tokens.sentence_offsets[tokens.part_offsets])
    texts = [part.text for part in tokens.parts]
    sources = [texts[part] for part in parts.tolist()]
    starts, ends = tokens.start[first].tolist(), tokens.end[last].tolist()
    targets = zip(sources, candidates.node_target[nodes].tolist(), strict=True)
    return {
        "start": starts,
        "end": ends,
        "text": [source.text[a:b] for source, a, b in zip(sources, starts, ends, strict=True)],
        "lemma": [lexicon.entry_lemmas[entry] for entry in entries.tolist()],
        "pos": [POS[pos] for pos in lexicon.entry_pos[entries].tolist()],
        "sense_key": lexicon.keys(candidates.state_sense[best]),
        "probability": solution.marginals[best].tolist(),
        "parts": split,
        "target": [(source.targets or ())[at] if at >= 0 else None for source, at in targets],
        "_node": (nodes - part_nodes[parts]).tolist(),
    }


def _words(columns: dict[str, list[Any]], rows: slice, analysis: Analysis) -> tuple[Word, ...]:
    """Filled a slot at a time, which is quicker than the frozen class's `__init__` and skips it."""
    own: dict[str, Iterable[Any]] = {name: column[rows] for name, column in columns.items()}
    spans = zip(own["parts"], own["start"], own["end"], strict=True)
    own["parts"] = [split or ((start, end),) for split, start, end in spans]
    own["_analysis"] = repeat(analysis)
    words = tuple(map(object.__new__, repeat(Word, rows.stop - rows.start)))
    for name, fill in _SLOTS.items():
        list(map(fill, words, own[name]))
    return words
