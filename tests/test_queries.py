import pytest

import bnwsd

TEXT = "The banks approved my loan. We fished from the muddy Bank of the river."


def keys(senses):
    return [sense.key for sense in senses]


@pytest.mark.parametrize("word", ["bank", "banks", "BANK", (4, 9), [5, 7]])
def test_a_word_is_found_in_any_inflection_or_by_span(fast, lexicon, word):
    senses = fast.disambiguate(TEXT, word)
    assert senses[0].key == "bank%1:14:00::"
    assert sorted(keys(senses)) == sorted(
        map(lexicon.key, lexicon.senses(lexicon.entry("bank", 0)))
    )
    assert sum(sense.probability for sense in senses) == pytest.approx(1)


def test_a_later_occurrence(fast):
    assert fast.disambiguate(TEXT, "bank", occurrence=2)[0].key == "bank%1:17:01::"


def test_the_part_of_speech_is_the_contexts_unless_given(fast):
    assert {sense.pos for sense in fast.disambiguate("They bank online.", "bank")} == {"v"}
    assert {sense.pos for sense in fast.disambiguate(TEXT, "bank", pos="verb")} == {"v"}


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("The geese flew south.", "goose", "goose"),
        ("The geese flew south.", "fly", "fly"),
        ("I saw a goose.", "geese", "goose"),
        ("The grand\njury met.", "grand jury", "grand_jury"),
        ("The grand jury met.", "jury", "jury"),
        ("The grand juries met.", "jury", "jury"),
        ("Turn the lamp off.", "turn off", "turn_off"),
        ("Turn the lamp off.", (0, 17), "turn_off"),
        ("Mr. Baker left.", "Baker", "baker"),
    ],
)
def test_irregular_forms_multiwords_and_their_parts(fast, text, word, lemma):
    assert {sense.lemma for sense in fast.disambiguate(text, word)} == {lemma}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tree"], "'tree' is not a word of the text"),
        (["ban"], "not a word of the text"),
        ([""], "not a word of the text"),
        (["the"], "'The' is not in WordNet"),
        (["bank", "r"], "WordNet has no adverb 'banks'"),
        (["bank", None, 3], "no occurrence 3 of 'bank', only 2"),
        ([(5, 500)], "span within the text's 71 characters"),
        (["bank", "x"], "pos must be one of n, v, a, r"),
        (["bank", None, 0], "whole number from 1"),
    ],
)
def test_a_question_without_an_answer_says_why(fast, arguments, message):
    with pytest.raises(bnwsd.BnwsdError, match=message):
        fast.disambiguate(TEXT, *arguments)


@pytest.mark.parametrize(
    ("text", "word", "pos", "expected"),
    [
        ("I see a rusty saw.", "saw", None, ("saw", "n")),
        ("They build a tall building.", "building", None, ("building", "n")),
        ("I can open the can.", "can", None, ("can", "n")),
        ("They plant trees where the plant stood.", "plant", "n", ("plant", "n")),
    ],
)
def test_the_word_as_typed_and_as_a_content_word_is_the_one_meant(fast, text, word, pos, expected):
    found = fast.explain(text, word, pos).word
    assert (found.lemma, found.pos, found.start) == (*expected, text.rindex(word))


def test_explain_is_about_the_word_as_tagged(fast):
    text = "The grand jury met."
    assert fast.explain(text, "jury").word == fast.tag(text).words[0]
