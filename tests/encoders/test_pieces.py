import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd import encoders
from bnwsd.arrays import offsets_of
from bnwsd.encoders.pieces import POOLED, WINDOW, Speller, lay_out
from bnwsd.encoders.preparation import TOKENIZER


class Numbers:
    """Spells "7x3" as the pieces 700, 701 and 702."""

    opening, closing = -1, -2

    def spell(self, form):
        token, size = map(int, form.split("x"))
        return [100 * token + piece for piece in range(size)]


@pytest.fixture(scope="module")
def speller():
    return Speller(encoders.fetch("balanced") / TOKENIZER)


def laid_out(sentences, words):
    """`sentences` holds each token's number of pieces, and `words` each word's tokens."""
    sizes = [size for sentence in sentences for size in sentence]
    return lay_out(
        Numbers(),
        [f"{token}x{size}" for token, size in enumerate(sizes)],
        np.arange(len(sizes)),
        offsets_of([len(sentence) for sentence in sentences]),
        offsets_of([len(word) for word in words]),
        np.concatenate(words),
    )


def pooled_pieces(windows):
    found = {}
    for batch in windows.batches(200):
        group = windows.group(batch)
        np.testing.assert_allclose(group.shares.sum(axis=1), 1, rtol=1e-6)
        for word, pooled, shares in zip(group.words, group.pooled, group.shares, strict=True):
            found[word] = group.pieces.ravel()[pooled[shares > 0]].tolist()
    return [found[word] for word in range(len(found))]


def test_only_sentences_with_a_word_get_a_window():
    windows = laid_out([[1, 2], [1], [1, 1, 1]], [[1], [3, 5]])
    assert windows.pieces.tolist() == [-1, 0, 100, 101, -2, -1, 300, 400, 500, -2]
    assert pooled_pieces(windows) == [[100, 101], [300, 500]]


@given(st.lists(st.lists(st.integers(1, 20), min_size=1, max_size=80), min_size=1, max_size=4))
def test_every_word_is_read_at_its_own_pieces(sentences):
    sizes = [size for sentence in sentences for size in sentence]
    windows = laid_out(sentences, [[token] for token in range(len(sizes))])
    assert np.diff(windows.offsets).max() <= WINDOW
    assert pooled_pieces(windows) == [
        [100 * token + piece for piece in range(min(size, POOLED))]
        for token, size in enumerate(sizes)
    ]


def test_a_long_sentence_keeps_context_on_both_sides_at_linear_cost():
    windows = laid_out([[1] * 5000], [[token] for token in range(5000)])
    inner = windows.positions[24:-24, 0]
    assert inner.min() > 24
    assert inner.max() < WINDOW - 1 - 24
    assert len(windows.pieces) < 2 * 5000


def test_a_multiword_that_outruns_its_window_is_read_at_its_start():
    assert pooled_pieces(laid_out([[1] * 400], [[0, 399]])) == [[0]]


@given(st.text(st.characters(exclude_categories=())))
def test_any_spelling_has_a_piece(speller, form):
    assert speller.spell(form)


def test_treebank_spellings_read_as_plain_text(speller):
    assert speller.spell("``") == speller.spell('"')
    assert speller.spell("New_York") == speller.spell("new") + speller.spell("york")
