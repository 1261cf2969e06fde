from pathlib import Path

import pytest
from hypothesis import settings

import bnwsd
from bnwsd.lexicon import load_lexicon

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()


@pytest.fixture(scope="session")
def fast():
    return bnwsd.load("fast")


@pytest.fixture(scope="session")
def balanced():
    return bnwsd.load("balanced")


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "data" / "samples"
