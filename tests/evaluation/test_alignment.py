import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd.evaluation.alignment import align


@pytest.mark.parametrize(
    ("targets", "words", "expected"),
    [
        ([[(0, 4)], [(5, 9)]], [[(5, 9)]], {1: 0}),
        ([[(0, 13)]], [[(0, 8)], [(9, 13)]], {0: 0}),
        ([[(0, 3)], [(4, 12)]], [[(0, 12)]], {1: 0}),
        ([[(0, 4)], [(5, 9)]], [[(0, 9)]], {0: 0}),
        ([[(0, 4)], [(5, 7)]], [[(0, 4), (8, 11)], [(5, 7)]], {0: 0, 1: 1}),
        ([[(5, 7)]], [[(0, 4), (8, 11)]], {}),
        ([[(0, 4)]], [[(4, 8)]], {}),
    ],
    ids=["exact", "split", "merged", "tie", "phrasal verb", "in a gap", "touching"],
)
def test_the_greatest_overlap_wins(targets, words, expected):
    assert align(targets, words) == expected


SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 6)), unique=True, max_size=8).map(
    lambda spans: [[(start, start + length)] for start, length in spans]
)


@given(SPANS, SPANS)
def test_no_word_answers_twice_and_equal_spans_always_pair(targets, words):
    aligned = align(targets, words)
    assert len(set(aligned.values())) == len(aligned)
    assert all(aligned[t] == words.index(span) for t, span in enumerate(targets) if span in words)
