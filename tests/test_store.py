import json
import zipfile

import numpy as np
import pytest

from bnwsd import ModelError, store
from bnwsd.atomic import replacing


@pytest.fixture
def path(tmp_path):
    store.save(tmp_path / "a.npz", "toy", {"values": np.arange(5000)}, {"size": 3})
    return tmp_path / "a.npz"


def test_round_trip_is_read_only_and_reproducible(path):
    stored, first = store.load(path, "toy"), path.read_bytes()
    assert (stored.arrays["values"][-1], stored.record["size"]) == (4999, 3)
    assert not stored.arrays["values"].flags.writeable
    store.save(path, "toy", stored.arrays, {"size": 3})
    assert path.read_bytes() == first


def test_fingerprint_follows_the_contents(path):
    before = store.fingerprint([path])
    store.save(path, "toy", {"values": np.arange(5000) * 2}, {"size": 3})
    assert store.fingerprint([path]) != before


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:20000] + b"\xff" + data[20001:],
        lambda data: b"version https://git-lfs.example/spec/v1\n",
    ],
)
def test_damage_is_named(path, harm):
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(ModelError, match=r"a\.npz is damaged"):
        store.load(path, "toy")


def test_other_kinds_and_missing_fields_are_named(path):
    with pytest.raises(ModelError, match="holds toy parameters"):
        store.load(path, "network")
    with pytest.raises(ModelError, match="it has no 'weights'"):
        store.load(path, "toy").arrays["weights"]


def test_a_newer_format_asks_for_an_upgrade(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("record.json", json.dumps({"format": store.FORMAT + 1}))
    with pytest.raises(ModelError, match="upgrade bnwsd"):
        store.load(path, "toy")


def test_pickled_arrays_are_refused(path):
    with zipfile.ZipFile(path, "a") as archive, archive.open("code.npy", "w") as member:
        np.lib.format.write_array(member, np.array([{}], object))
    with pytest.raises(ModelError, match="damaged"):
        store.load(path, "toy")


def test_a_failed_write_leaves_the_old_file(path):
    def write():
        with replacing(path) as temporary:
            temporary.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert list(path.parent.iterdir()) == [path]
    assert store.load(path, "toy").record["size"] == 3
