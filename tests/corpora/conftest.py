from pathlib import Path

import pytest

from bnwsd import corpora


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file into an empty working folder, and return its name."""
    monkeypatch.chdir(tmp_path)

    def save(content, name="input"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def read(save):
    return lambda content, name="input", **options: list(
        corpora.read(save(content, name), **options)
    )
