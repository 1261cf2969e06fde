from itertools import pairwise

import numpy as np
import pytest

from bnwsd.batch import DEPS, TAGS
from bnwsd.parsing import Parser, as_text


def check(tokens):
    """Assert everything that `Tokens` promises."""
    index = np.arange(len(tokens))
    assert (np.diff(tokens.sentence_offsets) > 0).all()
    assert tokens.sentence_offsets[[0, -1]].tolist() == [0, len(tokens)]
    assert len(tokens.part_offsets) == len(tokens.parts) + 1
    assert (tokens.sentence[tokens.head] == tokens.sentence).all()
    root = tokens.head
    for _ in range(len(tokens).bit_length()):
        root = root[root]
    assert (tokens.head[root] == root).all()
    assert (tokens.head == index).sum() == len(tokens.sentence_offsets) - 1
    assert all(tokens.forms)
    assert min(tokens.tag.min(initial=0), tokens.dep.min(initial=0)) >= 0
    for number, part in enumerate(tokens.parts):
        start, end = tokens.start[tokens.part == number], tokens.end[tokens.part == number]
        edges = [part.start, *np.column_stack([start, end]).ravel(), part.end]
        assert (np.diff(edges) >= 0).all()
        assert (end > start).all()


@pytest.fixture(scope="session")
def parser():
    return Parser()


@pytest.fixture(scope="session")
def batches(parser):
    def batches(*sources):
        found = list(parser.batches(map(as_text, sources)))
        for tokens in found:
            check(tokens)
        return found

    return batches


@pytest.fixture(scope="session")
def parse(batches):
    """A source's sentences, as (original spelling, tag, dependency, head in the sentence)."""

    def parse(source):
        return [
            [
                (
                    tokens.parts[0].text.text[tokens.start[at] : tokens.end[at]],
                    TAGS[tokens.tag[at]],
                    DEPS[tokens.dep[at]],
                    int(tokens.head[at] - low),
                )
                for at in range(low, high)
            ]
            for tokens in batches(source)
            for low, high in pairwise(tokens.sentence_offsets)
        ]

    return parse


@pytest.fixture(scope="session")
def spell(parse):
    return lambda source: [[token[0] for token in sentence] for sentence in parse(source)]
