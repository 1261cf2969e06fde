import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bnwsd import arrays

ROWS = st.lists(st.lists(st.integers(-9, 9), max_size=4), max_size=6)
FILLED = st.lists(st.lists(st.integers(-9, 9), min_size=1, max_size=4), max_size=6)


def flat(rows):
    values = np.array([value for row in rows for value in row], float)
    return values, arrays.offsets_of([len(row) for row in rows])


@given(ROWS)
def test_row_sums_allow_empty_rows(rows):
    assert arrays.row_sums(*flat(rows)).tolist() == [sum(row) for row in rows]


@given(ROWS)
def test_gather_selects_rows_in_any_order(rows):
    values, offsets = flat(rows)
    chosen, index = arrays.gather(offsets, np.arange(len(rows))[::-1])
    expected, expected_offsets = flat(rows[::-1])
    assert (values[index].tolist(), chosen.tolist()) == (list(expected), list(expected_offsets))


@given(FILLED)
def test_argmax_and_softmax_work_row_by_row(rows):
    values, offsets = flat(rows)
    best = arrays.row_argmax(values, offsets) - offsets[:-1]
    assert best.tolist() == [row.index(max(row)) for row in rows]
    assert np.allclose(arrays.row_sums(np.exp(arrays.log_normalise(values, offsets)), offsets), 1)


def test_strings_survive_packing():
    strings = ["café", "", "a b"]
    assert arrays.unpack_strings(arrays.pack_strings(strings)) == strings
