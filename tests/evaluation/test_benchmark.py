import pytest

from bnwsd.errors import InputError
from bnwsd.evaluation.answers import file_answers, first_sense_answers
from bnwsd.evaluation.benchmark import load_benchmark
from bnwsd.evaluation.outcomes import judge
from bnwsd.scoring import score_files


def lemmas(benchmark, mask):
    return [i.target.lemma for i, chosen in zip(benchmark.instances, mask, strict=True) if chosen]


def test_subsets_follow_the_right_senses(example):
    kinds, parts = example.kinds_of_sense(), example.parts_of_speech()
    assert lemmas(example, kinds["not first sense"]) == ["bass", "bank", "deposit"]
    assert lemmas(example, kinds["not in SemCor"]) == ["bass"]
    assert lemmas(example, parts["verbs"]) == ["stand", "raise", "deposit"]
    assert list(example.data_sets()) == ["evaluation"]
    assert example.lemma_source() == "gold"


def test_prefixed_ids_name_their_data_sets(lexicon, data, gold, edited):
    prefixes = [("d000", "rivers.d000"), ("d001", "money.d001")]
    union = load_benchmark(lexicon, edited(data, *prefixes), edited(gold, *prefixes))
    assert lemmas(union, union.data_sets()["money"])[:2] == ["bank", "raise"]


def test_the_first_sense_baseline_misses_exactly_the_other_senses(example):
    answers = first_sense_answers(example, {})
    assert answers["d001.s000.t000"].weights == {"bank%1:17:01::": 1}
    assert lemmas(example, judge(example, answers).correct == 0) == ["bass", "bank", "deposit"]


def test_another_systems_answers_earn_what_the_scorer_gives(example, gold, edited):
    answers = edited(
        gold,
        ("bank%1:14:00::", "bank%1:14:00:: bank%1:17:01::"),
        ("bank%1:17:01::\nd000", "bank%1:17:00::\nd000"),
        ("d000.s000.t000 stand%2:35:00::\n", ""),
    )
    outcomes = judge(example, file_answers(example, answers))
    assert outcomes.tally().f1 == score_files(answers, gold).f1 == 2 * 9.5 / 23
    assert outcomes.supersense.sum() == 10.5


def test_a_satellite_written_as_a_head_adjective_is_the_same_sense(lexicon, data, gold, edited):
    benchmark = load_benchmark(lexicon, data, edited(gold, ("muddy%5", "muddy%3")))
    assert judge(benchmark, file_answers(benchmark, gold)).tally().f1 == 1


def test_old_keys_are_counted_until_a_key_map_translates_them(lexicon, data, gold, edited):
    old = edited(gold, ("river%1:17:00::", "river%1:17:77::"), ("check%1:21:00::", "U"))
    before = load_benchmark(lexicon, data, old)
    assert before.unknown_keys() == ["river%1:17:77::"]
    assert judge(before, first_sense_answers(before, {})).tally().recall == 7 / 12
    key_map = old.with_name("map")
    key_map.write_bytes("\ufeffriver%1:17:77::\triver%1:17:00::\r\n".encode())
    after = load_benchmark(lexicon, data, old, key_map)
    assert after.unknown_keys() == []
    assert judge(after, first_sense_answers(after, {})).tally().recall == 8 / 12


@pytest.mark.parametrize(
    ("key", "key_map", "message"),
    [
        ("other.t1 bank%1:14:00::", None, "share no instance ids"),
        ("d000 d000.s000.t000 3801", None, "--key-map"),
        ("d000.s000.t000 stand%2:35:00::", "3801 stand%2:35:00::\n3802", "map, line 2"),
        ("d000.s000.t000 stand%2:35:00::", "3801 0.75", "map, line 1"),
        ("d000.s000.t000 stand%2:35:00::", "\n", "map is empty"),
    ],
)
def test_unusable_keys_are_refused(lexicon, data, tmp_path, key, key_map, message):
    (tmp_path / "key").write_text(key)
    (tmp_path / "map").write_text(key_map or "")
    with pytest.raises(InputError, match=message):
        load_benchmark(lexicon, data, tmp_path / "key", key_map and tmp_path / "map")


def test_a_text_without_instances_is_refused(lexicon, gold):
    with pytest.raises(InputError, match="marks no instances"):
        load_benchmark(lexicon, gold, gold)
