"""The candidate finder: from parsed tokens to sense nodes, their readings and their states."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bnwsd import store
from bnwsd.arrays import Array, gather, offsets_of, rows_of
from bnwsd.batch import Candidates, Tokens
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.given import Given
from bnwsd.candidates.index import Index
from bnwsd.candidates.loglinear import NO_ENTRY, WEIGHTS
from bnwsd.candidates.morphology import VERB
from bnwsd.candidates.multiwords import MultiwordChoices
from bnwsd.candidates.questions import pose
from bnwsd.candidates.spellings import Spellings
from bnwsd.candidates.words import INNER
from bnwsd.lexicon import Lexicon

KIND = "readings"

MIN_READING = 0.01
"""A less probable reading is dropped: each of its senses would cost time in the network."""

MIN_CONTENT = 0.4
"""A token gets a node if it is at least this probably a content word."""


class _Multiword(NamedTuple):
    head: int
    entry: int
    probability: float
    members: tuple[int, ...]


class CandidateFinder:
    """Finds the words that get a sense, and the senses that each may have. Thread-safe."""

    def __init__(self, lexicon: Lexicon, path: Path) -> None:
        arrays = store.load(path, KIND).arrays
        shapes = (arrays["weights"].shape, arrays["names"].shape)
        index = Index(lexicon, arrays)
        if shapes != ((WEIGHTS,), lexicon.entry_pos.shape) or not index.is_sound():
            raise store.damaged(path, "its arrays do not fit this WordNet and release")
        self._lexicon = lexicon
        self._weights = arrays["weights"].astype(np.float32)
        self._entries = Entries.of(lexicon, arrays["names"])
        self._spellings = Spellings(lexicon, index)

    def entries(self, spelling: str) -> list[int]:
        """The entries that a word or phrase, in any case and inflection, could be."""
        return [entry for entry, _ in self._spellings.of(spelling.strip()).analyses]

    def find(self, tokens: Tokens) -> Candidates:
        """The sense nodes of a batch."""
        questions = pose(tokens, self._spellings, self._entries)
        given, words = questions.given, questions.words
        multiwords = self._compatible(questions.multiwords, given)

        # A token is read by itself only in so far as it heads no multiword.
        alone, outside = np.ones((2, len(tokens)))
        for multiword in multiwords:
            alone[multiword.head] -= multiword.probability
            for member in multiword.members:
                outside[member] -= multiword.probability
        is_inner = (outside < MIN_READING) & (alone == 1)
        single = rows_of(words.choices.offsets)
        probability = words.choices.probabilities(self._weights) * (alone * ~is_inner)[single]

        token = np.append(single, [m.head for m in multiwords]).astype(np.int64)
        entry = np.append(words.choices.entry, [m.entry for m in multiwords]).astype(np.int64)
        probability = np.append(probability, [m.probability for m in multiwords])
        probability[entry == NO_ENTRY] = 0
        content = np.bincount(token, probability, len(tokens))[token]
        kept = np.flatnonzero((content >= MIN_CONTENT) & (probability >= MIN_READING * content))
        kept = kept[np.lexsort((-probability[kept], token[kept]))]

        reason = np.where(outside < 0.5, INNER, words.reason)
        return self._candidates(
            token[kept],
            entry[kept],
            probability[kept],
            _reading_tokens(kept, single, multiwords, given),
            given.target,
            reason,
        )

    def _compatible(self, found: MultiwordChoices, given: Given) -> list[_Multiword]:
        """The likely multiwords, less those that overlap a better one with another head.

        A longer match has the first claim on its head, and a shorter one shares what is left.
        """
        probability = found.choices.probabilities(self._weights)
        entry, match = found.choices.entry, rows_of(found.choices.offsets)
        wanted = given.pos[found.head]
        # A source's verb stays a verb, but its noun may head an adverb, as in "in fact".
        fits = (wanted < 0) | ((wanted == VERB) == (self._entries.pos[entry] == VERB))
        fits &= entry != NO_ENTRY
        whole = np.bincount(match, probability * fits)[match]
        size = np.array([len(m.members) for m in found.matches], np.int64)[match]
        options = np.flatnonzero(fits & (probability >= MIN_READING))
        rank = (-probability, match, -whole, -size * (whole > 0.5))
        options = options[np.lexsort([key[options] for key in rank])]

        owner: dict[int, int] = {}
        left: dict[int, float] = {}
        heads: dict[int, int] = {}
        available: dict[int, float] = {}
        accepted = []
        columns = (column[options].tolist() for column in (match, found.head, entry, probability))
        for group, head, option, p in zip(*columns, strict=True):
            members = found.matches[group].members
            # The entries of one match share the head of the most probable.
            head = heads.setdefault(group, head)
            if all(owner.get(member, head) == head for member in members):
                p *= available.setdefault(group, left.get(head, 1.0))
                if p >= MIN_READING:
                    left[head] = left.get(head, 1.0) - p
                    owner.update(dict.fromkeys(members, head))
                    accepted.append(_Multiword(head, option, p, members))
        return accepted

    def _candidates(
        self,
        token: Array,
        entry: Array,
        probability: Array,
        reading_tokens: tuple[Array, Array],
        target: Array,
        reason: Array,
    ) -> Candidates:
        node_token, readings = np.unique(token, return_counts=True)
        reading_offsets, state_sense = gather(self._lexicon.sense_offsets, entry)
        reason[node_token] = 0
        return Candidates(
            node_token=node_token,
            node_target=target[node_token],
            node_offsets=offsets_of(readings),
            reading_entry=entry,
            reading_log_probability=np.log(probability / np.bincount(token, probability)[token]),
            reading_token_offsets=reading_tokens[0],
            reading_tokens=reading_tokens[1],
            reading_offsets=reading_offsets,
            state_sense=state_sense,
            token_reason=reason,
        )


def _reading_tokens(
    kept: Array, single: Array, multiwords: list[_Multiword], given: Given
) -> tuple[Array, Array]:
    """The tokens of the kept readings, which count through the single words and then the rest."""
    size = len(given.target)
    groups = [*given.members.values(), *(multiword.members for multiword in multiwords)]
    offsets = offsets_of(
        np.append(np.ones(size, np.int64), np.fromiter(map(len, groups), np.int64))
    )
    members = np.append(np.arange(size), np.fromiter(chain.from_iterable(groups), np.int64))
    group = np.arange(size)
    group[list(given.members)] = size + np.arange(len(given.members))
    rows = np.append(group[single], np.arange(size + len(given.members), len(offsets) - 1))
    selected, index = gather(offsets, rows[kept])
    return selected, members[index]
