import pytest

import bnwsd


@pytest.fixture(scope="session")
def nlp():
    nlp = bnwsd.load_parser(exclude=["ner"])
    nlp.add_pipe("bnwsd", config={"preset": "fast"})
    return nlp
