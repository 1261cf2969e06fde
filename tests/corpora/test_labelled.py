import json

import pytest

from bnwsd import corpora
from bnwsd.errors import InputError


def labels(texts):
    return [
        (" ".join(text.text[a:b] for a, b in target.parts), *target.senses)
        for text in texts
        for target in text.targets
    ]


@pytest.fixture
def lines(samples):
    return [json.loads(line) for line in (samples / "corrected.jsonl").read_text().splitlines()]


@pytest.fixture
def corrected(save):
    return lambda lines: list(corpora.read_labelled(save("\n".join(map(json.dumps, lines)))))


@pytest.mark.parametrize(
    ("name", "key", "label"),
    [
        ("unified.xml", "unified.key", ("town hall", "town_hall%1:06:00::")),
        ("all-words.xml", "all-words.key", ("turn off", "turn_off%2:35:00::")),
        ("lexical-sample.xml", None, ("banks", "bank%1:17:01::")),
        ("semcor.xml", None, ("bank", "bank%1:14:00::", "bank%1:06:00::")),
        ("corrected.conllu", None, ("turn off", "turn_off%2:35:00::")),
        ("corrected.jsonl", None, ("turned off", "turn_off%2:35:00::")),
    ],
)
def test_every_labelled_format_gives_its_senses(samples, name, key, label):
    assert label in labels(corpora.read_labelled(samples / name, key and samples / key))


def test_only_the_instances_in_the_key_remain(samples, save):
    key = save("d000.s000.t000 storm%1:19:00::\n")
    assert labels(corpora.read_labelled(samples / "unified.xml", key)) == [
        ("storm", "storm%1:19:00::")
    ]


def test_lines_may_be_sorted_and_deleted(lines, corrected):
    (text,) = corrected([lines[2], lines[1]])
    assert text.text == "The bass was grilled with lemon. We turned the oven off."
    assert text.sentences == (0, 33)
    assert [label[0] for label in labels([text])] == ["grilled", "turned off"]


def test_a_corrected_key_alone_decides_the_lemma_and_part_of_speech(lines, corrected):
    changed = [
        lines[1] | {"sense_key": "grilled%5:00:00:cooked:00"},
        lines[0] | {"sense_key": None},
    ]
    (text,) = corrected(lines[:2] + changed)
    assert [(target.lemma, target.pos) for target in text.targets] == [("grilled", "a")]


def test_far_offsets_cost_no_memory(lines, corrected):
    far = lines[0] | {"sentence_start": 10**15, "start": 10**15 + 4, "end": 10**15 + 8}
    assert labels(corrected([far])) == [("bass", "bass%1:13:02::")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sense_key": "bass.n.04"}, "'bass.n.04' is not a sense key"),
        ({"sentence": None}, "the field 'sentence' is missing"),
        ({"sentence": "A bass was grilled."}, "the offsets do not mark `text`"),
        ({"end": 400}, "the offsets do not mark `text`"),
        ({"parts": [[4, "8"]]}, "the offsets do not mark `text`"),
    ],
)
def test_a_bad_correction_is_named_by_its_line(lines, corrected, change, message):
    with pytest.raises(InputError, match=f"input, line 2: {message}"):
        corrected([lines[1], lines[0] | change])


@pytest.mark.parametrize(
    ("name", "key", "message"),
    [
        ("unified.xml", None, "has no word with a sense"),
        ("unified.xml", "all-words.key", "share no instance id"),
        ("harbour.txt", None, "is in no labelled format"),
    ],
)
def test_input_without_labels_is_refused(samples, name, key, message):
    with pytest.raises(InputError, match=message):
        list(corpora.read_labelled(samples / name, key and samples / key))
