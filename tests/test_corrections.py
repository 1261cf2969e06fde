import pytest

import bnwsd

WINE, HARBOUR = "port%1:13:00::", "port%1:15:00::"
TEXT = "They liked the old port."


def word(document, lemma):
    return next(word for word in document.words if word.lemma == lemma)


def chance(found, key):
    return next(sense.probability for sense in found.senses if sense.key == key)


def test_a_fixed_sense_informs_its_parent_and_its_child(fast):
    text = "They shipped the rich port."
    wine, harbour = (fast.tag(text, senses={"port": key}) for key in (WINE, HARBOUR))
    assert (word(wine, "port").sense_key, word(wine, "port").probability) == (WINE, 1)
    assert [w.text for w in wine.words] == ["shipped", "rich", "port"]
    wealthy = "rich%3:00:00::"
    assert chance(word(harbour, "rich"), wealthy) > chance(word(wine, "rich"), wealthy)
    assert word(harbour, "ship").probability != pytest.approx(word(wine, "ship").probability)
    assert wine.sentences[0].network().check_model()


def test_a_fixed_sense_may_change_the_reading(fast):
    assert word(fast.tag("Mr. Baker left.", senses={"Baker": "baker%1:18:00::"}), "baker")
    document = fast.tag("Turn the lamp off.", senses={"Turn": "turn_off%2:35:00::"})
    assert word(document, "turn_off").parts == ((0, 4), (14, 17))


def test_a_tagged_word_and_a_ranked_sense_serve_as_they_are(fast):
    port = word(fast.tag(TEXT), "port")
    other = fast.disambiguate(TEXT, port)[1]
    assert word(fast.tag(TEXT, senses={port: other}), "port").sense == other
    assert word(bnwsd.load("fast", restrict=[other]).tag(TEXT), "port").sense == other


def test_fixing_a_split_verb_keeps_the_words_between(fast):
    text = "Turn the lamp off."
    verb, lamp = fast.tag(text).words
    fixed = fast.tag(text, senses={verb: verb.sense_key, lamp: lamp.sense_key})
    assert [(w.parts, w.probability) for w in fixed.words] == [(verb.parts, 1), (lamp.parts, 1)]


def test_fixing_a_spelling_passes_over_function_words(fast):
    document = fast.tag("I can open the can.", senses={"can": "can%1:06:00::"})
    assert [w.start for w in document.words if w.lemma == "can"] == [15]


def test_a_fixed_sense_is_not_imposed_where_it_is_ruled_out():
    tagger = bnwsd.load("fast", restrict=[HARBOUR], discourse="hard")
    document = tagger.tag("The port was sweet. The port closed.", senses={(4, 8): WINE})
    assert [w.sense_key for w in document.words if w.lemma == "port"] == [WINE, HARBOUR]


def test_a_corpus_keeps_its_instances(fast):
    targets = (bnwsd.Target("a", ((15, 18),)), bnwsd.Target("b", ((19, 23),), senses=(HARBOUR,)))
    text = bnwsd.Text(TEXT, targets=targets)
    fixed = fast.tag(text, senses={"port": WINE, "liked": "like%2:37:05::"})
    assert [(w.target.id, w.lemma) for w in fixed.words] == [("a", "old"), ("b", "port")]
    assert fixed.words[1].sense_key == WINE
    assert fast.tag(text, senses={"old": "old%3:00:01::"}).words[1].probability < 1


@pytest.mark.parametrize(
    ("senses", "message"),
    [
        ({"port": "dog%1:05:00::"}, "not a sense of 'port'"),
        ({"port": "port.n.02"}, "not a WordNet 3.0 sense key"),
        ({"ship": WINE}, "not a word of the text"),
    ],
)
def test_an_impossible_correction_is_named(fast, senses, message):
    with pytest.raises(bnwsd.WordError, match=message):
        fast.tag(TEXT, senses=senses)


def test_restricting_a_lemma_leaves_others_alone(fast):
    document = bnwsd.load("fast", restrict=[WINE, "port%1:06:01::"]).tag(TEXT)
    assert chance(word(document, "port"), HARBOUR) == 0
    assert word(document, "like").sense_key == word(fast.tag(TEXT), "like").sense_key


def test_preferring_a_sense_multiplies_its_odds(fast):
    def odds(tagger):
        port = word(tagger.tag(TEXT), "port")
        return chance(port, WINE) / chance(port, HARBOUR)

    assert odds(bnwsd.load("fast", prefer={WINE: 50})) == pytest.approx(50 * odds(fast))


@pytest.mark.parametrize("order", [1, -1])
def test_a_phrase_overrules_a_word_and_a_span_overrules_both(fast, order):
    text, animal, food = "A hot dog, a dog and a hot dog.", "dog%1:05:00::", "hot_dog%1:13:01::"
    senses = dict([("dog", animal), ("hot dog", food), ((27, 30), "dog%1:18:01::")][::order])
    found = [w.sense_key for w in fast.tag(text, senses=senses).words if w.pos == "n"]
    assert found == [food, animal, "dog%1:18:01::"]


def test_every_part_of_a_long_corpus_is_corrected(fast):
    padded = TEXT.ljust(40_000) + "\n\n"
    starts = [19 + len(padded) * index for index in range(3)]
    targets = tuple(bnwsd.Target(str(start), ((start, start + 4),)) for start in starts)
    senses = {"port": WINE, targets[2].parts[0]: HARBOUR}
    words = fast.tag(bnwsd.Text(padded * 3, targets=targets), senses=senses).words
    assert [(w.target, w.sense_key, w.probability) for w in words] == [
        (target, key, 1) for target, key in zip(targets, (WINE, WINE, HARBOUR), strict=True)
    ]
