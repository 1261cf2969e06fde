import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from bnwsd.batch import TAG
from bnwsd.errors import InputError, ResourceError
from bnwsd.parsing import Parser, as_text, inputs, load_parser, parts
from bnwsd.text import Target, Text, Token


@pytest.fixture(scope="module")
def nlp():
    return load_parser()


def parsed(*rows):
    """A text of one-letter words with the given (tag, dependency, head)."""
    tokens = (Token(2 * i, 2 * i + 1, None, None, *row) for i, row in enumerate(rows))
    return Text("x " * len(rows), tokens=tuple(tokens))


@pytest.mark.parametrize(
    "source", [b"dog", None, 3, ["dog", 3], [["dog"]], {"text": "dog"}, Text(b"dog")]
)
def test_what_is_no_text_is_refused(source):
    with pytest.raises(InputError, match="decode"):
        as_text(source)


def test_a_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(inputs, "MAX_CHARACTERS", 10)
    with pytest.raises(InputError, match=r"book\.txt has 11 characters, and the limit is 10"):
        as_text(Text("a" * 11, "book.txt"))


@pytest.mark.parametrize(
    "text",
    [
        Text("a dog", tokens=(Token(2, 5), Token(0, 1))),
        Text("a dog", tokens=(Token(0, 3), Token(2, 5))),
        Text("a dog", tokens=(Token(2, 9),)),
        Text("a dog", targets=(Target("t", ((2, 9),)),)),
    ],
)
def test_impossible_offsets_are_refused(batches, text):
    with pytest.raises(InputError, match="character offsets"):
        batches(text)


def test_given_tokens_are_kept_and_parse_like_running_text(parse):
    words = ["I", "ca", "n't", "see", "the", "dog", "'s", "bowl", "."]
    assert parse(words) == parse("I can't see the dog's bowl.")


def test_a_given_token_is_divided_only_at_spaces_and_underscores(spell):
    words = ["It", "took_place", "", "in", " ", "well-known", "New York"]
    assert spell(words) == [["It", "took", "place", "in", "well-known", "New", "York"]]


def test_given_sentences_are_the_only_sentences(spell):
    text = Text("It ran. We sat.\n\nThe dog barked.", sentences=(0, 21))
    assert spell(text) == [["It", "ran", ".", "We", "sat", ".", "The"], ["dog", "barked", "."]]


def test_the_edges_of_targets_are_edges_of_tokens(spell):
    text = Text("the doghouse fell", targets=(Target("t", ((4, 7),)),))
    assert spell(text) == [["the", "dog", "house", "fell"]]


def test_a_given_parse_is_used_and_its_trees_are_the_sentences(parse):
    text = parsed(("NN", "nsubj", 1), ("VBZ", "ROOT", 1), ("UH", "ROOT", 2), ("RB", "obl", 2))
    assert parse(text) == [
        [("x", "NN", "nsubj", 1), ("x", "VBZ", "ROOT", 1)],
        [("x", "UH", "ROOT", 0), ("x", "RB", "dep", 0)],
    ]


def test_the_parser_supplies_the_tags_that_a_given_parse_lacks(parse):
    tokens = (Token(0, 3, dep="ROOT", head=0), Token(4, 7, dep="appos", head=0))
    assert parse(Text("The dog", tokens=tokens)) == [
        [("The", "DT", "ROOT", 0), ("dog", "NN", "appos", 0)]
    ]


@given(st.lists(st.integers(0, 12), min_size=1, max_size=10), st.none() | st.just((0, 4, 9)))
def test_any_heads_become_trees(batches, heads, sentences):
    text = parsed(*(("NN", "dobj", head) for head in heads))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "PART_CHARACTERS", 8)
        found = batches(Text(text.text, tokens=text.tokens, sentences=sentences))
    assert sum(map(len, found)) == len(heads)


@given(
    st.lists(
        st.text(st.sampled_from("a_ \n*\u0301\u200b") | st.characters(), max_size=4), max_size=8
    )
)
def test_any_token_strings_are_parsed(batches, words):
    assert batches(words)[0].parts[0].text.text == " ".join(words)


def test_a_docs_parse_is_reused(nlp, monkeypatch):
    doc = nlp("The dog  barked.\n\nWe left the café.")
    doc[1].tag_ = "VBG"
    monkeypatch.setattr("bnwsd.parsing.pipeline.load_parser", None)
    (tokens,) = Parser().batches([as_text(doc)])
    words = [token for token in doc if not token.is_space]
    assert tokens.parts[0].text.text == doc.text
    assert tokens.start.tolist() == [token.idx for token in words]
    assert tokens.start[tokens.head].tolist() == [token.head.idx for token in words]
    assert tokens.tag[1] == TAG["VBG"]
    assert tokens.sentence_offsets.tolist() == [0, 4, 9]


def test_a_doc_without_a_parse_is_parsed(parse):
    text = "The dog barked.\nWe left."
    assert parse(spacy.blank("en")(text)) == parse(text)
    assert parse(spacy.blank("en")("")) == []


def test_a_span_is_a_text_of_its_own(nlp, spell):
    assert spell(list(nlp("The dog barked. We left.").sents)[1]) == [["We", "left", "."]]


def test_users_get_the_whole_pipeline(nlp):
    assert {"parser", "lemmatizer", "ner"} <= set(nlp.pipe_names)


def test_a_damaged_parser_names_its_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("bnwsd.resources.parser_folder", lambda: tmp_path)
    with pytest.raises(ResourceError, match="bnwsd download"):
        load_parser()
