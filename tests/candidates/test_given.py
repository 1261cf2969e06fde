import pytest

from bnwsd.parsing import parts
from bnwsd.text import Target, Text, Token


def span(text, word):
    return text.index(word), text.index(word) + len(word)


def asking(text, *words, **given):
    return Text(text, targets=(Target("t", tuple(span(text, word) for word in words), **given),))


@pytest.mark.parametrize(
    ("given", "readings"),
    [
        ({"lemma": "saw", "pos": "n"}, {"saw.n"}),
        ({"lemma": "Saw"}, {"saw.n", "saw.v"}),
        ({"pos": "n"}, {"saw.n"}),
        ({"lemma": "zorble", "pos": "n"}, {"saw.n"}),
        ({"lemma": "see", "pos": "r"}, {"see.v"}),
    ],
)
def test_a_given_lemma_or_part_of_speech_is_obeyed(find, given, readings):
    assert set(find(asking("We saw it.", "saw", **given)).target(0)) <= readings


@pytest.mark.parametrize(
    ("text", "word", "reading"),
    [
        ("We did not go.", "not", "not.r"),
        ("She has left.", "has", "have.v"),
        ("Mr. Baker left.", "Baker", "baker.n"),
        ("We saw 3 dogs.", "3", "3.a"),
        ("The grand jury met.", "jury", "jury.n"),
        ("The grand jury met.", "grand", "grand.a"),
        ("The grand jury met.", "grand jury", "grand_jury.n"),
        ("A purple jury met.", "purple jury", "jury.n"),
    ],
)
def test_a_target_gets_a_node_on_exactly_its_words(find, text, word, reading):
    found = find(asking(text, word))
    assert found.target(0)[reading] == word.split()
    assert word == "grand jury" or "grand_jury.n" not in found.best


def test_a_target_has_its_satellites_and_the_other_words_are_nodes_too(find):
    found = find(asking("She gave the old plan up.", "gave", "up"))
    assert found.target(0) == {"give_up.v": ["gave", "up"]}
    assert list(found.best) == ["give_up.v", "old.a", "plan.n"]


def test_a_target_within_a_target_keeps_its_node(find):
    targets = (Target("a", ((2, 12),)), Target("b", ((8, 12),)))
    found = find(Text("A grand jury met.", targets=targets))
    assert (list(found.target(0)), list(found.target(1))) == (["grand_jury.n"], ["jury.n"])


def test_a_target_that_wordnet_lacks_has_no_node(find):
    assert find(asking("We zorbled it.", "zorbled", lemma="zorble")).best == {}


def test_annotated_tokens_fix_readings_but_not_what_is_a_content_word(find):
    text = "We will saw oak near took_place"
    rows = [("We", "we", ""), ("will", "will", "v"), ("saw", "saw", "v"), ("oak", "oak", "")]
    rows += [("near", "near", ""), ("took_place", "take_place", "v")]
    tokens = tuple(Token(*span(text, word), lemma, pos) for word, lemma, pos in rows)
    assert find(Text(text, tokens=tokens)).best == {
        "saw.v": ["saw"],
        "take_place.v": ["took", "place"],
    }


def test_targets_keep_their_numbers_in_later_parts(parser, finder, monkeypatch):
    monkeypatch.setattr(parts, "PART_CHARACTERS", 60)
    targets = tuple(Target(str(at), ((at + 4, at + 7),)) for at in range(0, 320, 16))
    (tokens,) = parser.batches([Text("The dog barked. " * 20, targets=targets)])
    numbers = finder.find(tokens).node_target
    assert len(tokens.parts) > 4
    assert numbers[numbers >= 0].tolist() == list(range(20))
