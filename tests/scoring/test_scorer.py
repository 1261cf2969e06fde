import pytest

from bnwsd.errors import InputError, OptionError

MAP = """\
fish
pike 2 fish
pike.young 4 pike 2 fish
rod
trout 2 fish
"""
RIVER, MONEY, TILT = "bank%1:17:01::", "bank%1:14:00::", "bank%2:38:00::"


@pytest.mark.parametrize(
    ("answer", "correct", "attempted"),
    [
        ("pike", 1, 1),
        ("rod", 0, 1),
        ("pike rod", 1 / 2, 1),
        ("pike pike rod", 2 / 3, 1),
        ("pike/0.9 rod", 1 / 2, 1),
        ("pike/0.2 rod/0.3", 0.2, 0.5),
        ("pike/6 rod/2", 0.75, 1),
        ("pike/1e-1", 0.1, 0.1),
        ("pike/0", 0, 0),
        ("U/0.5 pike/0.5", 1, 1),
        ("rod !! pike", 0, 1),
        ("pike!!sure", 1, 1),
    ],
)
def test_weights_share_one_attempt(score, answer, correct, attempted):
    result = score(f"w w.1 {answer}", "w w.1 pike U")
    assert (result.correct, result.attempted) == pytest.approx((correct, attempted))


@pytest.mark.parametrize(
    ("answer", "key", "coarse", "mixed"),
    [
        ("pike.young", "fish", 1, 1),
        ("fish", "pike", 1, 1 / 2),
        ("fish", "pike.young", 1, 1 / 8),
        ("fish", "pike.young trout", 1, 5 / 8),
        ("fish", "pike pike.young trout", 1, 1),
        ("trout", "pike", 1, 0),
        ("pike/0.4 trout/0.4 rod/0.2", "pike.young", 0.8, 0.1),
        ("unlisted", "unlisted", 1, 1),
        ("rod", "pike", 0, 0),
    ],
)
def test_grains_follow_the_sense_map(score, answer, key, coarse, mixed):
    files = (f"w w.1 {answer}", f"w w.1 {key}", MAP)
    assert score(*files, grain="coarse").correct == pytest.approx(coarse)
    assert score(*files, grain="mixed").correct == pytest.approx(mixed)


def test_minimal_counts_tags_after_coarse_merging(score):
    files = ("w w.1 pike\nw w.2 rod", "w w.1 pike trout\nw w.2 rod pike\nw w.3 rod", MAP)
    assert [instance.id for instance in score(*files, minimal=True).instances] == ["w.3"]
    coarse = score(*files, minimal=True, grain="coarse")
    assert (coarse.correct, coarse.attempted, coarse.total, coarse.warnings) == (1, 1, 2, ())


def test_nothing_left_to_score_is_zero(score):
    result = score("w w.1 pike", "w w.1 pike trout", minimal=True)
    assert (result.precision, result.recall, result.f1) == (0, 0, 0)
    assert "attempted: 0.00 %" in result.summary()


def test_an_unsorted_sense_map_gives_scorer2s_score_and_names_the_whole_one(score):
    files = ("w w.1 9\nw w.2 pike", "w w.1 1\nw w.2 fish", "9 2 1\n2 2 1\n3\n4\npike 2 fish\n")
    official = score(*files, grain="coarse")
    assert official.precision == 0.5
    assert "--whole-map uses them all, for precision 1.000" in official.warnings[0]
    whole = score(*files, grain="coarse", whole_map=True)
    assert (whole.precision, whole.warnings) == (1, ())


def test_a_sorted_sense_map_loses_nothing_to_scorer2s_lookup(score):
    tags = sorted(f"{start}{n}" for start in ("", "a", "ab", "ac", "Z") for n in range(30))
    answers, key = ("".join(f"w w.{t} {tag or t}\n" for t in tags) for tag in ("", "top"))
    sense_map = "".join(f"{tag} 150 top\n" for tag in tags)
    assert score(answers, key, sense_map, grain="coarse").correct == 150


def test_a_grain_without_its_map_is_reported(score):
    absent = score("w w.1 pike", "w w.1 trout", grain="coarse")
    assert (absent.grain, absent.correct) == ("fine", 0)
    assert "needs a sense map" in absent.warnings[0]
    assert "lists none of the tags" in score("w w.1 a", "w w.1 a", MAP, grain="mixed").warnings[0]


def test_the_first_senseval_answer_wins_and_the_rest_are_named(score):
    result = score("w w.1 rod\nw w.1 pike\n\nw w.9 pike", "w w.1 pike")
    assert (result.correct, result.attempted) == (0, 1)
    repeat, unknown = result.warnings
    assert "answers, line 2: 'w w.1' is already on line 1" in repeat
    assert "answers, line 4: 'w w.9' is not in the key" in unknown


def test_items_keep_equal_instance_ids_apart(score):
    result = score("v 1 pike\nw 1 pike\nw 2 rod", "v 1 rod\nw 1 pike\nw 2 rod")
    assert [instance.correct for instance in result.instances] == [0, 1, 1]


def test_unified_answers_merge_as_sets(score):
    answers = f"t1 {RIVER} {RIVER}\nt2 {MONEY}\nt1 {MONEY} {TILT}"
    result = score(answers, f"t1 {RIVER}\nt2 {MONEY}\nt3 {TILT}\nt1 {MONEY}")
    assert (result.correct, result.attempted, result.total) == pytest.approx((5 / 3, 2, 3))
    assert result.summary() == "P=\t83.3%\nR=\t55.6%\nF1=\t66.7%\n"
    assert result.warnings == ()


def test_unified_percentages_round_ties_up(score):
    key = "".join(f"t{n} {RIVER}\n" for n in range(16))
    assert "R=\t6.3%" in score(f"t0 {RIVER}", key).summary()


def test_one_format_is_scored_against_the_other(score):
    senseval, unified = f"d t1 {RIVER}/0.75 {MONEY}/0.25\nd t2 {TILT}", f"t1 {RIVER}\nt2 {MONEY}"
    assert score(senseval, unified).summary().endswith("F1=\t37.5%\n")
    assert "precision: 0.500 (1.00 correct" in score(unified, senseval).summary()


def test_ids_that_only_items_tell_apart_cannot_cross_formats(score):
    with pytest.raises(InputError, match=r"key, line 2: the id '1' is also on line 1"):
        score(f"1 {RIVER}", f"bank.n 1 {RIVER}\nbank.v 1 {TILT}")


def test_files_without_common_ids_are_refused(score):
    with pytest.raises(InputError, match=r"share no instance ids.*'d0\.t1'.*'set\.d0\.t1'"):
        score(f"d0.t1 {RIVER}", f"set.d0.t1 {RIVER}")


@pytest.mark.parametrize("line", ["pike 2", "pike two fish", "pike 0 fish", "pike fish 2"])
def test_a_malformed_sense_map_line_is_named(score, line):
    with pytest.raises(InputError, match="map, line 2: expected `tag"):
        score("w w.1 pike", "w w.1 pike", f"fish\n{line}\n")


@pytest.mark.parametrize(
    "option", [{"grain": "rough"}, {"file_format": "csv"}, {"encoding": "rot13"}]
)
def test_unknown_options_are_refused(score, option):
    with pytest.raises(OptionError, match=next(iter(option.values()))):
        score("w w.1 pike", "w w.1 pike", **option)
