import itertools

import pytest

from bnwsd.overlap import overlapped


@pytest.mark.parametrize("size", [0, 1, 5])
def test_results_come_in_order(size):
    assert list(overlapped(str, range(size))) == list(map(str, range(size)))


def test_it_reads_one_item_ahead():
    items = itertools.count()
    assert next(overlapped(str, items)) == "0"
    assert next(items) == 2


def test_results_before_a_failure_are_not_lost():
    results = overlapped(str, (1 // n for n in (1, 1, 0)))
    assert [next(results), next(results)] == ["1", "1"]
    with pytest.raises(ZeroDivisionError):
        next(results)
