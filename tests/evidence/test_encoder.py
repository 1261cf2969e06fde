from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bnwsd import store
from bnwsd.arrays import spread
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import ModelError
from bnwsd.evidence.encoder import EncoderEvidence
from bnwsd.parsing import Parser, as_text

CASES = [
    ("We moored the canoe on the muddy bank of the river.", "bank", "bank%1:17:01::"),
    ("The bank refused to lend us the money.", "bank", "bank%1:14:00::"),
    ("After dinner he poured a glass of port from the decanter.", "port", "port%1:13:00::"),
    ("A crane lifted the steel girders onto the roof.", "crane", "crane%1:06:00::"),
    ("A crane waded through the marsh and spread its wings.", "crane", "crane%1:05:00::"),
    ("Click the left button of the mouse to open the file.", "mouse", "mouse%1:06:00::"),
]


@pytest.fixture(scope="module", params=["balanced", "accurate"])
def evidence(request, lexicon):
    return EncoderEvidence(lexicon, store.SHIPPED / f"{request.param}.npz", threads=1)


@pytest.fixture(scope="module")
def analyse(lexicon):
    parser, finder = Parser(), CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def analyse(*texts):
        (tokens,) = parser.batches(map(as_text, texts))
        return tokens, finder.find(tokens)

    return analyse


def best_key(lexicon, candidates, scores, noun):
    states = np.flatnonzero(lexicon.sense_entry[candidates.state_sense] == lexicon.entry(noun, 0))
    senses = candidates.state_sense[states]
    prior = 0.6 * np.log(lexicon.sense_count[senses] + 0.5)
    return lexicon.key(senses[(scores[states] + prior).argmax()])


@pytest.mark.parametrize(("text", "noun", "key"), CASES)
def test_context_outweighs_the_prior(lexicon, evidence, analyse, text, noun, key):
    tokens, candidates = analyse(text)
    assert best_key(lexicon, candidates, evidence.score(tokens, candidates), noun) == key


def test_a_sentence_scores_the_same_whatever_shares_its_batch(evidence, analyse):
    texts = [text for text, _, _ in CASES] + ["The judge refused to grant us the appeal."] * 30
    alone = {text: evidence.score(*analyse(text)) for text in set(texts)}
    together = evidence.score(*analyse(*texts))
    np.testing.assert_array_equal(together, np.concatenate([alone[text] for text in texts]))


def test_threads_share_one_encoder(evidence, analyse):
    batches = [analyse(text) for text, _, _ in CASES]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda batch: evidence.score(*batch), batches))
    for scores, batch in zip(found, batches, strict=True):
        np.testing.assert_array_equal(scores, evidence.score(*batch))


def test_the_number_of_threads_changes_no_score(lexicon, analyse):
    batch = analyse(*(text for text, _, _ in CASES))
    one, two = (EncoderEvidence(lexicon, store.SHIPPED / "balanced.npz", threads=n) for n in (1, 2))
    np.testing.assert_array_equal(one.score(*batch), two.score(*batch))


def test_a_word_past_the_first_window_is_still_read_in_context(lexicon, evidence, analyse):
    filler = "with Xqzvkj Wbrtqx and " * 20
    tokens, candidates = analyse(f"They went {filler}to see a crane wade in the marsh and preen")
    scores = evidence.score(tokens, candidates)
    assert best_key(lexicon, candidates, scores, "crane") == "crane%1:05:00::"


@pytest.mark.parametrize("text", ["", "of the", "photosynthesis"])
def test_text_with_nothing_to_decide_scores_zero(evidence, analyse, text):
    tokens, candidates = analyse(text)
    assert evidence.score(tokens, candidates).tolist() == [0] * len(candidates.state_sense)


def test_odd_characters_leave_every_ambiguous_reading_scored(evidence, analyse):
    tokens, candidates = analyse("The \u200b bank \x00 🙂 银行 [SEP] </s> lends " + "z" * 500)
    scores = evidence.score(tokens, candidates)
    ambiguous = spread(np.diff(candidates.reading_offsets) > 1, candidates.reading_offsets)
    assert np.isfinite(scores).all()
    np.testing.assert_array_equal(scores != 0, ambiguous)


def test_vectors_of_another_wordnet_are_refused(lexicon, tmp_path):
    arrays = {"vectors": np.zeros((3, 4), np.int8), "vectors.scales": np.ones(3)}
    store.save(tmp_path / "balanced.npz", "encoder", arrays, {})
    with pytest.raises(ModelError, match="sense vectors"):
        EncoderEvidence(lexicon, tmp_path / "balanced.npz")
