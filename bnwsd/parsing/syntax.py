"""Tokens with what is known of their syntax, and the repair of that into one tree a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, rows_of
from bnwsd.batch import DEP, TAG
from bnwsd.text import Token

UNKNOWN = -1


@dataclass(frozen=True, slots=True)
class Syntax:
    """[token] arrays as in `Tokens`, where a tag, dependency or head may be `UNKNOWN`."""

    start: Array
    end: Array
    tag: Array
    dep: Array
    head: Array

    @classmethod
    def of_spans(cls, start: Array, end: Array) -> "Syntax":
        """Tokens of which nothing else is known."""
        return cls(start, end, *np.full((3, len(start)), UNKNOWN))

    @classmethod
    def of_tokens(cls, tokens: Sequence[Token]) -> "Syntax":
        """What a source gives. A head that is no token makes a root."""
        rows = [
            (
                token.start,
                token.end,
                TAG.get(token.tag or "", UNKNOWN),
                UNKNOWN if token.dep is None else DEP.get(token.dep, 0),
                UNKNOWN if token.head is None else token.head,
            )
            for token in tokens
        ]
        start, end, tag, dep, head = np.array(rows, np.int64).reshape(-1, 5).T
        return cls(start, end, tag, dep, np.where(head < len(rows), head, np.arange(len(rows))))

    def __len__(self) -> int:
        return len(self.start)

    @property
    def is_complete(self) -> bool:
        """Whether the parser has nothing to add."""
        return bool((self.tag | self.dep | self.head).min(initial=0) >= 0)

    def between(self, start: int, end: int) -> "Syntax":
        """The tokens that start in a stretch of text. A head outside it makes a root."""
        low, high = np.searchsorted(self.start, (start, end))
        rows = slice(low, high)
        head = self.head[rows]
        inside = np.where((low <= head) & (head < high), head - low, np.arange(high - low))
        head = np.where(head < 0, UNKNOWN, inside)
        return Syntax(self.start[rows], self.end[rows], self.tag[rows], self.dep[rows], head)

    def keeping(self, kept: Array) -> "Syntax":
        """The tokens that a mask selects. The dependants of any other pass to its head."""
        if kept.all():
            return self
        known = np.where(self.head < 0, np.arange(len(self)), self.head)
        head = _follow(np.where(kept, np.arange(len(self)), known))[known]
        index = np.cumsum(kept) - 1
        head = np.where(self.head < 0, UNKNOWN, np.where(kept[head], index[head], index))
        return Syntax(self.start[kept], self.end[kept], self.tag[kept], self.dep[kept], head[kept])

    def cut_at(self, edges: Array) -> "Syntax":
        """Cut tokens at these offsets. A token's first piece keeps its place in the tree."""
        if not len(self):
            return self
        holder = np.searchsorted(self.start, edges) - 1
        cuts = np.unique(edges[(holder >= 0) & (edges < self.end[holder])])
        start, end = (np.sort(np.concatenate([bound, cuts])) for bound in (self.start, self.end))
        source = np.searchsorted(self.start, start, "right") - 1
        first = np.searchsorted(start, self.start)
        is_first = start == self.start[source]
        head = np.where(is_first, first[self.head[source]], first[source])
        dep = np.where(is_first, self.dep[source], np.minimum(self.dep[source], 0))
        head[self.head[source] < 0] = UNKNOWN
        return Syntax(start, end, self.tag[source], dep, head)

    def filled(self, tag: Array, dep: Array, head: Array) -> "Syntax":
        """These values wherever none is known."""
        pairs = ((self.tag, tag), (self.dep, dep), (self.head, head))
        return Syntax(self.start, self.end, *(np.where(own < 0, new, own) for own, new in pairs))

    def tree_starts(self) -> Array:
        """[token] whether no arc joins it or a later token to an earlier one."""
        index = np.arange(len(self))
        reach = np.minimum(index, self.head)
        np.minimum.at(reach, self.head, index)
        return np.asarray(np.minimum.accumulate(reach[::-1])[::-1] == index)


def as_trees(dep: Array, head: Array, sentence_offsets: Array) -> tuple[Array, Array]:
    """The labels and heads with one root a sentence, no arc between sentences and no cycle."""
    index, sentence = np.arange(len(head)), rows_of(sentence_offsets)
    head = np.where(sentence[head] == sentence, head, index)
    top = _follow(head)
    for token in np.unique(top[head[top] != top]).tolist():
        ancestor = head[token]
        while ancestor != token and head[ancestor] != ancestor:
            ancestor = head[ancestor]
        if ancestor == token:
            head[token] = token
    roots = np.flatnonzero(head == index)
    size = np.bincount(_follow(head), minlength=len(head))[roots]
    by_size = roots[np.lexsort((-size, sentence[roots]))]
    main = by_size[np.searchsorted(sentence[by_size], np.arange(len(sentence_offsets) - 1))]
    head[roots] = main[sentence[roots]]
    return np.where(head == index, DEP["ROOT"], np.where(dep == DEP["ROOT"], 0, dep)), head


def _follow(pointer: Array) -> Array:
    """Where each chain of pointers ends: at a fixed point, or somewhere on a cycle."""
    for _ in range(len(pointer).bit_length()):
        pointer = pointer[pointer]
    return pointer
