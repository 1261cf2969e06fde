import os
import subprocess
import sys

import numpy as np
import pytest

from bnwsd import encoders, store
from bnwsd.encoders.pieces import lay_out
from bnwsd.encoders.preparation import MODEL, prepare
from bnwsd.encoders.pretrained import FILES, PRETRAINED
from bnwsd.encoders.runtime import open_session, run
from bnwsd.errors import ResourceError

BALANCED = store.SHIPPED / "balanced.npz"


@pytest.fixture(scope="module")
def pretrained():
    return PRETRAINED["balanced"].download()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BNWSD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def python(code, **settings):
    command = [sys.executable, "-c", code]
    environment = os.environ | settings
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_float_graph_from_a_folder_agrees_with_the_int8_one(pretrained, tmp_path, monkeypatch):
    encoder = encoders.Encoder(BALANCED, None, gpu=False)
    monkeypatch.setenv("BNWSD_HOME", str(tmp_path))
    model = prepare(BALANCED, pretrained, int8=False) / MODEL
    forms = "The bank raised its interest rates .".split()
    tokens = np.arange(len(forms))
    windows = lay_out(encoder.speller, forms, tokens, np.array([0, 7]), np.arange(8), tokens)
    group = windows.group(np.array([0]))
    cosines = (run(open_session(model, 1), group) * encoder.queries(group)).sum(axis=1)
    assert cosines.min() > 0.98
    built = model.stat().st_mtime_ns
    assert (prepare(BALANCED, pretrained, int8=False) / MODEL).stat().st_mtime_ns == built


def test_a_warm_start_imports_nothing_that_builds_or_downloads():
    encoders.fetch("balanced")
    done = python(
        "import sys; from bnwsd import encoders; encoders.fetch('balanced');"
        "print({'huggingface_hub', 'onnx', 'safetensors', 'torch'} & set(sys.modules))"
    )
    assert done.stdout.strip() == "set()"


def test_with_no_network_and_no_cache_the_error_names_the_fast_preset(home):
    code = "from bnwsd import encoders; encoders.fetch('balanced')"
    done = python(code, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(home / "hub"))
    last = done.stderr.splitlines()[-1]
    assert "ResourceError: cannot fetch the encoder sentence-transformers/all-MiniLM" in last
    assert "--preset fast" in last


def test_a_folder_without_the_files_is_refused(home, tmp_path):
    with pytest.raises(ResourceError, match=r"takes a folder with config\.json"):
        prepare(BALANCED, tmp_path / "absent", int8=True)


@pytest.mark.parametrize("damaged", FILES)
def test_a_damaged_file_is_reported_and_nothing_is_cached(pretrained, home, tmp_path, damaged):
    for file in set(FILES) - {damaged}:
        (tmp_path / file).symlink_to(pretrained / file)
    (tmp_path / damaged).write_text("version 1, a pointer to a large file")
    with pytest.raises(ResourceError, match="cannot read the encoder in"):
        prepare(BALANCED, tmp_path, int8=True)
    assert not home.exists()


def test_another_model_of_the_same_shape_is_refused(pretrained, home, tmp_path):
    stored = store.load(BALANCED, "encoder")
    store.save(tmp_path / "other.npz", "encoder", {}, {**stored.record, "checksum": 1})
    with pytest.raises(ResourceError, match="holds another encoder"):
        prepare(tmp_path / "other.npz", pretrained, int8=True)


def test_a_damaged_cache_names_the_folder_to_remove(tmp_path, monkeypatch):
    prepared = encoders.fetch("balanced")
    monkeypatch.setenv("BNWSD_HOME", str(tmp_path))
    copy = tmp_path / "encoders" / prepared.name
    copy.mkdir(parents=True)
    for file in prepared.iterdir():
        (copy / file.name).write_bytes(b"cut short")
    with pytest.raises(ResourceError, match="remove that folder"):
        encoders.fetch("balanced")
