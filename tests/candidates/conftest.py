from itertools import pairwise

import numpy as np
import pytest

from bnwsd import store
from bnwsd.batch import REASONS
from bnwsd.candidates import CandidateFinder
from bnwsd.parsing import Parser, as_text
from bnwsd.text import POS


def check(candidates, tokens, lexicon):
    """Assert everything that `Candidates` promises."""
    assert (np.diff(candidates.node_token) > 0).all()
    assert np.flatnonzero(candidates.token_reason == 0).tolist() == candidates.node_token.tolist()
    entries = candidates.reading_entry.tolist()
    assert candidates.state_sense.tolist() == [s for e in entries for s in lexicon.senses(e)]
    owner = {}
    for node, (low, high) in enumerate(pairwise(candidates.node_offsets)):
        probability = np.exp(candidates.reading_log_probability[low:high])
        assert probability.sum() == pytest.approx(1)
        assert (np.diff(probability) <= 0).all()
        for first, last in pairwise(candidates.reading_token_offsets[low : high + 1]):
            members = candidates.reading_tokens[first:last].tolist()
            assert members == sorted(set(members))
            assert candidates.node_token[node] in members
            if len(members) > 1:
                assert all(owner.setdefault(member, node) == node for member in members)
                assert len(set(tokens.sentence[members])) == 1


class Found:
    """One short text's candidates, by the spelling of its tokens."""

    def __init__(self, tokens, candidates, lexicon):
        self.tokens, self.candidates, self.lexicon = tokens, candidates, lexicon
        text = tokens.parts[0].text.text
        self.words = [text[a:b] for a, b in zip(tokens.start, tokens.end, strict=True)]

    def readings(self, node):
        """Each reading's name, as in `bank.n`, and its words."""
        found, offsets = {}, self.candidates.reading_token_offsets
        for reading in range(*self.candidates.node_offsets[node : node + 2]):
            entry = self.candidates.reading_entry[reading]
            members = self.candidates.reading_tokens[offsets[reading] : offsets[reading + 1]]
            name = f"{self.lexicon.entry_lemmas[entry]}.{POS[self.lexicon.entry_pos[entry]]}"
            found[name] = [self.words[member] for member in members]
        return found

    @property
    def best(self):
        """The most probable reading of each node."""
        nodes = range(len(self.candidates))
        return dict(next(iter(self.readings(node).items())) for node in nodes)

    def at(self, word):
        """The readings of the node on a word's last occurrence."""
        return self.readings(self.candidates.node_token.tolist().index(self._last(word)))

    def reason(self, word):
        return REASONS[self.candidates.token_reason[self._last(word)]]

    def target(self, index):
        return self.readings(self.candidates.node_target.tolist().index(index))

    def _last(self, word):
        return len(self.words) - 1 - self.words[::-1].index(word)


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture(scope="session")
def finder(lexicon):
    return CandidateFinder(lexicon, store.SHIPPED / "readings.npz")


@pytest.fixture(scope="session")
def find(parser, finder, lexicon):
    def find(source):
        (tokens,) = parser.batches([as_text(source)])
        candidates = finder.find(tokens)
        check(candidates, tokens, lexicon)
        return Found(tokens, candidates, lexicon)

    return find
