"""Turning a solved batch into documents, sentences and words."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from bnwsd.analysis import Analysis
from bnwsd.arrays import Array, gather
from bnwsd.batch import token_spans
from bnwsd.inference.network import Solution
from bnwsd.options import Options
from bnwsd.results import Document, Sentence, Word
from bnwsd.solved import Networks
from bnwsd.text import POS, Span


def documents(networks: Networks, solution: Solution, options: Options) -> list[Document]:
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
    parts: list[tuple[Span, ...]] = [(span,) for span in zip(starts, ends, strict=True)]
    for word in np.flatnonzero(last - first >= np.diff(offsets)).tolist():
        parts[word] = token_spans(tokens, candidates.tokens_of(readings[word]))
    lemmas = [lexicon.entry_lemmas[entry] for entry in entries.tolist()]
    pos = [POS[index] for index in lexicon.entry_pos[entries].tolist()]
    keys = lexicon.keys(candidates.state_sense[best])
    probabilities = solution.marginals[best].tolist()
    targets = candidates.node_target[nodes].tolist()

    bounds = tokens.sentence_offsets
    word_offsets = np.searchsorted(candidates.node_token[nodes], bounds).tolist()
    part_nodes = np.searchsorted(candidates.node_token, bounds[tokens.part_offsets])
    own_nodes = (nodes - part_nodes[tokens.part[candidates.node_token[nodes]]]).tolist()
    sentence_starts = tokens.start[bounds[:-1]].tolist()
    sentence_ends = tokens.end[bounds[1:] - 1].tolist()
    part_offsets = tokens.part_offsets.tolist()

    results = []
    for number, part in enumerate(tokens.parts):
        analysis = Analysis(options, networks, solution, number)
        text, given = part.text.text, part.text.targets
        own = range(part_offsets[number], part_offsets[number + 1])
        base = word_offsets[own.start]
        cut = slice(base, word_offsets[own.stop])
        words = tuple(
            map(
                Word,
                starts[cut],
                ends[cut],
                [text[start:end] for start, end in zip(starts[cut], ends[cut], strict=True)],
                lemmas[cut],
                pos[cut],
                keys[cut],
                probabilities[cut],
                parts[cut],
                repeat(None) if given is None else [given[target] for target in targets[cut]],
                repeat(analysis),
                own_nodes[cut],
            )
        )
        sentences = tuple(
            Sentence(
                sentence_starts[s],
                sentence_ends[s],
                text[sentence_starts[s] : sentence_ends[s]],
                words[word_offsets[s] - base : word_offsets[s + 1] - base],
                analysis,
                s - own.start,
            )
            for s in own
        )
        results.append(Document(part.text, part.start, part.end, sentences, words))
    return results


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
