import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd import store
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import ModelError
from bnwsd.text import Target, Text

WORDS = (
    "take took place up off in front of the New York City Mr. BAKER ice cream 's U.S. be".split()
)
PIECE = st.sampled_from([*WORDS, *(f"{word} " for word in WORDS * 3), *" -/'._\n"])
ODD_TEXT = st.lists(PIECE | st.characters(exclude_categories=()), max_size=30).map("".join)


@pytest.mark.parametrize("text", ["", " ", "?!", "😀", "the"])
def test_a_text_without_content_has_no_nodes(find, text):
    assert len(find(text).candidates) == 0


def test_the_states_are_all_the_senses_of_a_reading(find, lexicon):
    keys = lexicon.keys(find("The geese").candidates.state_sense)
    assert keys == ["goose%1:05:00::", "goose%1:18:00::", "goose%1:13:00::"]


def test_a_documents_neighbours_do_not_change_its_candidates(parser, finder):
    texts = [Text("Mr. Newton ate ice"), Text("cream pleased Newton."), Text("Turn it off")]
    alone = [finder.find(next(parser.batches([text]))) for text in texts]
    together = finder.find(next(parser.batches(texts)))
    for column in ("reading_entry", "reading_log_probability", "token_reason"):
        expected = np.concatenate([getattr(candidates, column) for candidates in alone])
        assert getattr(together, column).tolist() == expected.tolist()


def test_weights_that_do_not_fit_are_refused(lexicon, tmp_path):
    store.save(tmp_path / "r.npz", "readings", {"weights": np.zeros(3), "names": np.zeros(3)}, {})
    with pytest.raises(ModelError, match="damaged"):
        CandidateFinder(lexicon, tmp_path / "r.npz")


@given(ODD_TEXT)
def test_any_text_gives_well_formed_candidates(find, finder, text):
    found = find(text)
    assert len(found.candidates.token_reason) == len(found.tokens)
    assert min(finder.entries(text), default=0) >= 0


@given(ODD_TEXT, st.integers(0, 40), st.integers(0, 12))
def test_any_span_may_be_a_target(find, text, start, length):
    span = (min(start, len(text)), min(start + length, len(text)))
    found = find(Text(text, sentences=(0,), targets=(Target("t", (span,)),)))
    for token in found.candidates.node_token[found.candidates.node_target == 0]:
        assert span[0] <= found.tokens.start[token] < found.tokens.end[token] <= span[1]
