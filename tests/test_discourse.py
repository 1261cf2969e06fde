import pytest

import bnwsd

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"
FISHING = "We fished from the muddy bank of the river. "
LOAN = "The bank approved my loan. "
VAGUE = "Then we left the bank."
FILLER = "It was so, and so it was, and that was that.\n\n" * 3000


@pytest.fixture(scope="module")
def taggers():
    return {
        mode: bnwsd.load("fast", topics=False, discourse=mode) for mode in ("off", "soft", "hard")
    }


def banks(tagger, text, **keywords):
    return [word for word in tagger.tag(text, **keywords).words if word.lemma == "bank"]


def chance(word, key):
    return next(sense.probability for sense in word.senses if sense.key == key)


def test_off_leaves_no_evidence_from_other_sentences(taggers):
    alone, after = banks(taggers["off"], VAGUE)[0], banks(taggers["off"], LOAN * 2 + VAGUE)[-1]
    assert chance(after, MONEY) == pytest.approx(chance(alone, MONEY))


def test_soft_follows_the_other_occurrences(taggers):
    assert banks(taggers["soft"], FISHING * 3 + VAGUE)[-1].sense_key == RIVER
    assert banks(taggers["soft"], LOAN * 3 + VAGUE)[-1].sense_key == MONEY


def test_soft_yields_to_clear_local_evidence(taggers):
    assert banks(taggers["soft"], LOAN * 20 + FISHING)[-1].sense_key == RIVER


def test_hard_gives_a_lemma_one_sense(taggers):
    assert {word.sense_key for word in banks(taggers["hard"], LOAN * 3 + FISHING)} == {MONEY}


@pytest.mark.parametrize("mode", ["soft", "hard"])
def test_a_lone_occurrence_keeps_its_probability(taggers, mode):
    expected = banks(taggers["off"], VAGUE)[0].probability
    assert banks(taggers[mode], VAGUE)[0].probability == pytest.approx(expected)


def test_hard_follows_a_fixed_sense_but_overrules_none(taggers):
    text = FISHING + LOAN * 3
    assert {w.sense_key for w in banks(taggers["hard"], text, senses={(25, 29): RIVER})} == {RIVER}
    both = banks(taggers["hard"], text, senses={"bank": MONEY, (25, 29): RIVER})
    assert [word.sense_key for word in both] == [RIVER, MONEY, MONEY, MONEY]


def test_context_crosses_the_parts_of_a_long_document_and_stops_at_its_end(fast):
    texts = [LOAN * 3 + FILLER + VAGUE, VAGUE]
    assert len(list(fast.stream(texts))) > 2
    changes = [{"topics": False, "discourse": mode} for mode in ("off", "soft", "hard")]
    off, soft, hard = ([doc.words[-1] for doc in docs] for docs in fast.variants(texts, changes))
    assert chance(soft[0], MONEY) > chance(off[0], MONEY) + 0.1
    assert (hard[0].sense_key, hard[0].probability) == (MONEY, pytest.approx(1))
    assert chance(soft[1], MONEY) == pytest.approx(chance(off[1], MONEY))
