import numpy as np
import pytest

import bnwsd
from bnwsd import store

ARRAYS = {
    "readings": "weights names index_keys index_offsets index_entries",
    "vectors": "vectors",
    "network": """synset_class sense_counts cue_keys cue_values cue_buckets pair_keys pair_values
        pair_buckets pair_totals matrices consistency""",
    "topics": "proportions codes shift sense_row sense_share",
}


@pytest.mark.parametrize(
    ("part", "name"), [(part, name) for part, names in ARRAYS.items() for name in names.split()]
)
def test_an_array_of_the_wrong_shape_never_reaches_a_kernel(tmp_path, part, name):
    for other in ARRAYS.keys() - {part}:
        (tmp_path / f"{other}.npz").symlink_to(store.SHIPPED / f"{other}.npz")
    stored = store.load(store.SHIPPED / f"{part}.npz", part)
    for axis in range(stored.arrays[name].ndim):
        arrays = {**stored.arrays, name: np.delete(stored.arrays[name], -1, axis)}
        store.save(tmp_path / f"{part}.npz", part, arrays, stored.record)
        with pytest.raises(bnwsd.ModelError, match=rf"{part}\.npz is damaged"):
            bnwsd.load("fast", model=tmp_path)
