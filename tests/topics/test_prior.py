import subprocess
import sys

import numpy as np
import pytest

import bnwsd.parsing.parts
from bnwsd import store
from bnwsd.candidates import CandidateFinder
from bnwsd.parsing import Parser
from bnwsd.text import Text
from bnwsd.topics.prior import TopicPrior

BIOLOGY = (
    "The tissue was stained, and the antibody bound to a protein in the serum. "
    "Enzymes in the gland release the hormone into the blood. We examined each cell. "
)
CRIME = (
    "The police arrested the suspect, and the sheriff drove him to the county jail. "
    "A jury heard the murder trial, and the judge sent him to prison. He sat in the cell. "
)
ORGANISM, ROOM = "cell%1:03:00::", "cell%1:06:01::"


@pytest.fixture(scope="module")
def read(lexicon):
    parser, finder = Parser(), CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def read(*texts, parser=parser):
        return [(tokens, finder.find(tokens)) for tokens in parser.batches(map(Text, texts))]

    return read


@pytest.fixture(scope="module")
def prior(lexicon):
    return TopicPrior(lexicon, store.SHIPPED / "topics.npz")


def log_odds(lexicon, prior, batch, key, other):
    ratio, senses = prior.observe(*batch).log_ratio, batch[1].state_sense
    return ratio[senses == lexicon.find(key)][0] - ratio[senses == lexicon.find(other)][0]


def test_the_shipped_topics_tell_the_senses_of_cell_apart(lexicon, prior, read):
    assert log_odds(lexicon, prior, read(BIOLOGY)[0], ORGANISM, ROOM) > 1
    assert log_odds(lexicon, prior, read(CRIME)[0], ORGANISM, ROOM) < -0.5


def test_share_undoes_the_sum_over_topics(prior, read):
    ((tokens, candidates),) = read(BIOLOGY)
    topics = prior.observe(tokens, candidates)
    share = prior.share(candidates.state_sense, topics.mixtures[0])
    assert topics.covered.all()
    assert share @ topics.mixtures[0] == pytest.approx(1)
    # Each row is r_k over the same sum whatever the mixture, so another mixture recovers r_0.
    first = np.eye(share.shape[1])[0]
    assert prior.share(candidates.state_sense, first) == pytest.approx(share / share[:, :1])


def test_a_document_is_the_same_in_any_batch(prior, read):
    alone = prior.observe(*read(CRIME)[0])
    shared = prior.observe(*read(BIOLOGY, "", CRIME)[0], alone.carried)
    assert np.array_equal(shared.mixtures[2], alone.mixtures[0])
    assert np.array_equal(shared.log_ratio[-len(alone.log_ratio) :], alone.log_ratio)
    assert np.array_equal(shared.mixtures[0], prior.observe(*read(BIOLOGY)[0]).mixtures[0])


def test_later_parts_hear_earlier_ones_however_they_are_batched(prior, read, monkeypatch):
    monkeypatch.setattr(bnwsd.parsing.parts, "PART_CHARACTERS", 200)
    text = BIOLOGY * 2 + CRIME
    (batch,) = read(text)
    together = prior.observe(*batch).mixtures
    apart, carried = [], None
    for batch in read(text, parser=Parser(batch_tokens=1)):
        topics = prior.observe(*batch, carried)
        apart.append(topics.mixtures[0])
        carried = topics.carried
    assert len(apart) > 2
    assert np.array_equal(together, apart)
    biology = together[0].argmax()
    assert together[-1, biology] > 2 * prior.observe(*batch).mixtures[0, biology]


@pytest.mark.parametrize("text", ["", "Oh!"])
def test_a_batch_without_nodes(prior, read, text):
    topics = prior.observe(*read(text)[0])
    assert topics.mixtures.sum() == pytest.approx(1)
    assert topics.log_ratio.shape == topics.covered.shape == (0,)


def test_a_users_model_covers_nouns_and_favours_its_domain(lexicon, colts, read, tmp_path):
    colts.save(tmp_path / "colts.npz")
    prior = TopicPrior(lexicon, tmp_path / "colts.npz")
    (batch,) = read("They quickly sold the pistol, a rifle and the colt.")
    topics, senses = prior.observe(*batch), batch[1].state_sense
    is_noun = lexicon.entry_pos[lexicon.sense_entry[senses]] == 0
    assert topics.covered.tolist() == [False, False, True, True, True]
    assert not topics.log_ratio[~is_noun].any()
    assert np.all(prior.share(senses, topics.mixtures[0])[~is_noun] == 1)
    assert log_odds(lexicon, prior, batch, "colt%1:06:00::", "colt%1:05:02::") > 0.2
    # The corpus has no "horse", but it is full of its hyponyms.
    assert log_odds(lexicon, prior, read("A horse.")[0], "horse%1:05:00::", "horse%1:14:00::") > 1


def test_the_prior_loads_no_sampler():
    code = "import sys, bnwsd.topics.prior; print({'numba', 'tqdm'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
