"""Evidence from the words in a sense's structural context: P(M | W, W_parents) as a ratio.

Each *cue* (the word's form, its neighbours, its governor, its dependents) has a weight for a
sense, and for the classes that the sense shares with others. The score is the sum of the weights.
"""

import zlib
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.batch import DEP, DEPS, TAGS, Candidates, Tokens
from bnwsd.hashed import HashedTable, hashed
from bnwsd.hierarchy import Hierarchy
from bnwsd.terms import CONTEXT

WEIGHT_STEP = 1 / 64
"""Weights are stored as whole multiples of this."""

_OPEN_TAGS = np.isin(TAGS, ("CD", "NNP", "NNPS"))
_FRAME_DEPS = "dobj dative ccomp xcomp acomp attr oprd prt nsubjpass expl".split()
_FRAME_BIT = np.array([1 << _FRAME_DEPS.index(dep) if dep in _FRAME_DEPS else 0 for dep in DEPS])
_NO_TOKEN = -1


@dataclass(frozen=True, slots=True)
class ContextEvidence:
    """The weights of cues, under the XOR of a cue's hash and a class's."""

    hierarchy: Hierarchy
    weights: HashedTable
    name: str = CONTEXT

    def score(self, tokens: Tokens, candidates: Candidates) -> Array:
        """[state] the summed weights; zero for a reading with one sense."""
        offsets, cues = node_cues(tokens, candidates)
        states = np.flatnonzero(np.diff(candidates.reading_offsets)[candidates.state_reading] > 1)
        nodes = candidates.state_node[states]
        classes = self.hierarchy.class_hashes(candidates.state_sense[states])
        scores = np.zeros(len(candidates.state_sense))
        scores[states] = self.weights.cross_sums(classes, cues, offsets[nodes], offsets[nodes + 1])
        return scores * WEIGHT_STEP


def node_cues(tokens: Tokens, candidates: Candidates) -> tuple[Array, Array]:
    """The hashes of each node's cues, and the [node + 1] offsets that cut them."""
    at, head, dep = candidates.node_token, tokens.head, tokens.dep
    node = np.full(len(tokens), -1)
    node[at] = np.arange(len(at))
    spelling = tokens.spelled(lambda f: zlib.crc32(f.lower().encode(errors="replace")), node < 0)
    # A word stands for itself: a content word by its entry, a name or a number by its tag.
    word = np.where(_OPEN_TAGS[tokens.tag], tokens.tag, spelling)
    word[at] = candidates.node_entry + len(TAGS)

    sentence = tokens.sentence[at]
    first, end = tokens.sentence_offsets[sentence], tokens.sentence_offsets[sentence + 1]

    def beside(values: Array, step: int) -> Array:
        inside = (first <= at + step) & (at + step < end)
        return np.where(inside, values.take(at + step, mode="clip"), _NO_TOKEN)

    before, after = beside(word, -1), beside(word, 1)
    capital = np.array([form[:1].isupper() for form in tokens.forms], bool)[tokens.form[at]]
    frame = np.zeros(len(tokens), np.int64)
    np.bitwise_or.at(frame, head, _FRAME_BIT[dep])
    governor = np.where(head[at] == at, _NO_TOKEN, word[head[at]])
    own = [
        (tokens.tag[at], capital & (at > first)),
        (before,),
        (after,),
        (beside(word, -2), before),
        (after, beside(word, 2)),
        (beside(tokens.tag, -1), beside(tokens.tag, 1)),
        (dep[at], frame[at]),
        (dep[at], governor),
    ]
    owners = [np.arange(len(at))] * len(own)
    cues = [hashed(salt, *columns) for salt, columns in enumerate(own)]

    dependent = np.flatnonzero(
        (node[head] >= 0) & (head != np.arange(len(tokens))) & (dep != DEP["punct"])
    )
    objects = np.flatnonzero(dep == DEP["pobj"])
    preposition, above = word[head[objects]], head[head[objects]]
    shared = [
        (node[head[dependent]], (dep[dependent],)),
        (node[head[dependent]], (dep[dependent], word[dependent])),
        (node[above], (preposition, word[objects])),
        (node[objects], (preposition, word[above])),
    ]
    for salt, (nodes, columns) in enumerate(shared, len(own)):
        owners.append(nodes[nodes >= 0])
        cues.append(hashed(salt, *columns)[nodes >= 0])
    owner = np.concatenate(owners)
    order = np.argsort(owner, kind="stable")
    return offsets_of(np.bincount(owner, minlength=len(at))), np.concatenate(cues)[order]
