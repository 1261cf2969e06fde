import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd.parsing.view import plain_view, sentence_case

CLEAN = (
    '"We don\'t keep a dog," she said at the café. '
    "The hurricane that devastated the region left my mother-in-law without a roof."
)
VARIANTS = {
    "hard-wrapped": textwrap.fill(CLEAN, 18),
    "windows": textwrap.fill(CLEAN, 25).replace("\n", "\r\n"),
    "tabs and spaces": CLEAN.replace(" a ", "\ta   ").replace(" the ", " \u00a0the\u2009"),
    "typographic": CLEAN.replace('"W', "“W").replace('" ', "” ").replace("'", "’"),
    "soft hyphens": CLEAN.replace("rri", "r\u00adri").replace("devas", "devas\u00ad\n"),
    "zero width": "\ufeff" + CLEAN.replace("dog", "d\u200bog").replace(" left", " \u200eleft"),
    "controls": CLEAN.replace(" she", "\x00 she").replace("roof", "\x1b[1;32mroof\x1b[0m"),
    "combining": unicodedata.normalize("NFD", CLEAN),
    "full width": CLEAN.replace("dog", "ｄｏｇ"),
}


@pytest.mark.parametrize("text", VARIANTS.values(), ids=VARIANTS)
def test_text_as_people_have_it_parses_like_clean_text(batches, text):
    (clean,), (odd,) = batches(CLEAN), batches(text)
    assert odd.forms == clean.forms
    for column in ("form", "tag", "dep", "head", "sentence_offsets"):
        assert getattr(odd, column).tolist() == getattr(clean, column).tolist()


def test_offsets_cover_accents_and_invisible_characters(spell):
    assert spell("A cafe\u0301 by the r\u00adiver") == [
        ["A", "cafe\u0301", "by", "the", "r\u00adiver"]
    ]


@pytest.mark.parametrize("recase", [str.upper, str.title])
def test_capitals_do_not_make_words_names(parse, recase):
    text = "Heavy storms flood small towns along the river."
    assert [token[1:] for token in parse(recase(text))[0]] == [t[1:] for t in parse(text)[0]]


def test_forms_keep_their_case(batches):
    assert batches("DON'T FEED MR. BAKER")[0].forms == ["DO", "N'T", "FEED", "MR.", "BAKER"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("I MET MR. BAKER IN THE U.S.", "I met Mr. Baker in the U.S."),
        ("Why NASA Needs a New Rocket", "Why NASA needs a new rocket"),
        ("She met John Baker at NASA.", "She met John Baker at NASA."),
        ("It said DO NOT OPEN THE DOOR in red.", "It said Do not open the door in red."),
    ],
)
def test_sentence_case(text, shown):
    assert sentence_case(text) == shown


@pytest.mark.parametrize(
    "decorated", ["The dog😀 barked 🎉🎉.", "# The **dog** _barked_.", "The dog\udc80 barked."]
)
def test_emoji_and_markup_are_tokens_that_the_parser_does_not_see(parse, decorated):
    (sentence,) = parse(decorated)
    assert [token[:3] for token in sentence if token[1] != "NFP"] == [
        token[:3] for token in parse("The dog barked.")[0]
    ]
    assert "".join(token[0] for token in sentence) == decorated.replace(" ", "")


@given(st.text(st.characters(exclude_categories=())))
def test_views_keep_the_length(text):
    assert len(sentence_case(plain_view(text))) == len(text)
