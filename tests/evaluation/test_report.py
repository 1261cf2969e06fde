import pytest

import bnwsd
from bnwsd import corpora
from bnwsd.errors import OptionError
from bnwsd.evaluation import evaluate
from bnwsd.evaluation.all_words import all_words_lines
from bnwsd.evaluation.answers import tagger_answers
from bnwsd.scoring import score_files


def test_the_score_is_that_of_tagging_then_scoring(fast, data, gold, tmp_path):
    with (tmp_path / "answers").open("w") as stream:
        corpora.write(fast.pipe(corpora.read(data)), stream, "key")
    evaluation = evaluate(fast, data, gold, compare=tmp_path / "answers")
    assert evaluation.score.f1 == score_files(tmp_path / "answers", gold).f1 >= 0.75
    assert evaluation.compared == evaluation.score
    assert (evaluation.against_compared.difference, evaluation.against_compared.p_value) == (0, 1)
    assert evaluation.first_sense.f1 == 0.75
    assert evaluation.first_sense.by_sense["not first sense"].correct == 0
    assert evaluation.candidate_coverage == 1
    assert evaluation.signature == f"{fast.signature}|lemmas:gold"


def test_raw_text_gets_its_multiwords_and_lemmas_from_the_tagger(fast, example):
    answers = tagger_answers(example, fast, raw=True)
    assert answers["d001.s000.t002"].weights == {"interest_rate%1:21:00::": 1}
    assert answers["d000.s000.t000"].entry == ("stand", "v")


def test_raw_evaluation_never_sees_the_corpus_lemmas(fast, data, gold, edited):
    misleading = edited(data, ('lemma="river"', 'lemma="customer"'))
    assert evaluate(fast, misleading, gold).candidate_coverage == 11 / 12
    raw = evaluate(fast, misleading, gold, raw=True)
    assert raw == evaluate(fast, data, gold, raw=True)
    assert raw.signature.endswith("lemmas:predicted|input:raw")


def test_a_corpus_without_lemmas_has_a_baseline_on_predicted_ones(fast, data, gold, tmp_path):
    stripped = "\n".join(all_words_lines(data))
    assert not any(mark in stripped for mark in ("lemma", "pos=", "<sentence"))
    (tmp_path / "task.xml").write_text(stripped)
    evaluation = evaluate(fast, tmp_path / "task.xml", gold)
    assert evaluation.first_sense.f1 == 0.75
    assert evaluation.score.by_pos["verbs"].total == 3
    assert evaluation.signature.endswith("lemmas:predicted")


def test_abstaining_costs_recall_but_leaves_the_baseline_alone(data, gold):
    evaluation = evaluate(bnwsd.load("fast", min_probability=0.999), data, gold)
    assert evaluation.score.precision == 1
    assert 0.25 <= evaluation.score.recall < 0.75
    assert evaluation.first_sense.recall == 0.75


def test_instances_that_cannot_be_answered_stay_in_the_total(fast, data, gold, edited):
    key = edited(gold, ("river%1:17:00::", "river%1:17:77::\nabsent.t1 river%1:17:00::"))
    evaluation = evaluate(fast, data, key)
    assert (evaluation.score.total, evaluation.score.attempted) == (13, 12)
    assert (evaluation.missing, evaluation.unanswerable) == (1, 1)
    assert evaluation.unknown_keys == ("river%1:17:77::",)


def test_a_negative_seed_is_refused(fast, data, gold):
    with pytest.raises(OptionError, match="seed"):
        evaluate(fast, data, gold, seed=-1)
