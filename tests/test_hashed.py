import numpy as np
import pytest

from bnwsd.compiled import interpreted
from bnwsd.hashed import HashedTable, hashed


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("size", [0, 1, 40, 3000])
def test_lookups_match_a_dict(size, plain):
    keys = hashed(0, np.arange(size) // 2)
    table = HashedTable.build(keys, np.ones(size, np.float32))
    wanted = np.append(hashed(0, np.arange(size)), np.uint32(2**32 - 1))
    with interpreted(plain):
        found, positions = table.get(wanted), table.positions(wanted)
    assert found.tolist() == [np.count_nonzero(keys == key) for key in wanted]
    assert ((positions >= 0) == (found > 0)).all()


def test_crowded_keys_are_all_found():
    keys = np.arange(100, dtype=np.uint32) << 16
    assert HashedTable.build(keys, np.arange(100.0)).get(keys).tolist() == list(range(100))


def test_narrow_values_saturate():
    table = HashedTable.build(np.array([7], np.uint32), np.array([100], np.int8))
    assert table.plus(table).get(np.array([7], np.uint32)).tolist() == [127]


def test_cross_sums_add_every_pairing():
    left, right = hashed(1, np.arange(4)).reshape(2, 2), hashed(2, np.arange(3))
    keys = (left.ravel()[:, None] ^ right).ravel()
    table = HashedTable.build(keys, np.arange(12, dtype=np.int8))
    sums = table.cross_sums(left, right, np.array([0, 2]), np.array([2, 3]))
    assert sums.tolist() == [0 + 1 + 3 + 4, 8 + 11]


@pytest.mark.parametrize("plain", [False, True])
def test_cross_sums_match_lookups_one_by_one(plain):
    left, right = hashed(1, np.arange(900)).reshape(-1, 3), hashed(2, np.arange(40))
    keys = left[:, :, None] ^ right
    table = HashedTable.build(keys.ravel()[::3], np.arange(keys.size // 3).astype(np.int8))
    starts, ends = np.sort(np.random.default_rng(0).integers(41, size=(2, len(left))), axis=0)
    values = table.get(keys.ravel()).reshape(keys.shape)
    with interpreted(plain):
        sums = table.cross_sums(left, right, starts, ends)
    assert sums.tolist() == [
        row[:, a:b].sum() for row, a, b in zip(values, starts, ends, strict=True)
    ]


def test_a_table_whose_buckets_point_past_its_keys_is_not_sound():
    table = HashedTable.build(hashed(0, np.arange(40)), np.ones(40))
    assert table.is_sound()
    assert not HashedTable(table.keys, table.values, table.buckets + np.uint32(99)).is_sound()


def test_hashes_never_change_because_stored_models_hold_them():
    assert hashed(3, np.array([1, -1]), np.array([True, False])).tolist() == [
        2489892318,
        2127143222,
    ]
