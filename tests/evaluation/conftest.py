import pytest

from bnwsd.evaluation.benchmark import load_benchmark


@pytest.fixture(scope="session")
def data(samples):
    return samples / "evaluation.xml"


@pytest.fixture(scope="session")
def gold(samples):
    return samples / "evaluation.key"


@pytest.fixture(scope="session")
def example(lexicon, data, gold):
    return load_benchmark(lexicon, data, gold)


@pytest.fixture
def edited(tmp_path):
    """Copy a file with some of its text replaced."""

    def edited(path, *replacements, name=None):
        text = path.read_text("utf-8")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        copy = tmp_path / (name or path.name)
        copy.write_text(text, "utf-8")
        return copy

    return edited
