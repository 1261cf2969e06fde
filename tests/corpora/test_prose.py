import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd.corpora.prose import Prose


def written(*sentences):
    prose = Prose()
    for sentence in sentences:
        prose.start_sentence()
        for token in sentence.split():
            prose.add(token)
    return prose.write()


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("I do n't know , Ann 's dog ca n't .", "I don't know, Ann's dog can't."),
        ("He said `` no '' -LRB- twice -RRB- .", 'He said "no" (twice).'),
        ("He said `` no `` and `` yes `` .", 'He said "no" and "yes".'),
        ('A " fair " price', 'A "fair" price'),
        ("the ` old ' boys ' club", "the 'old' boys' club"),
        ("It rose 5 % to $ 9 .", "It rose 5% to $9."),
        ("Mr._O_'_Neil took_part at Kelly_'s_Bar", "Mr. O'Neil took part at Kelly's Bar"),
        ("We can not mix 1\\/2 _ __", "We cannot mix 1/2 _ __"),
    ],
)
def test_tokens_become_what_a_person_types(tokens, text):
    assert written(tokens)[0] == text


def test_a_heading_is_set_off_by_a_blank_line():
    text, _, starts = written("Storm hits town", "`` It came . ''", "We ran .")
    assert text == 'Storm hits town\n\n"It came." We ran.'
    assert [text[start : start + 2] for start in starts] == ["St", '"I', "We"]


@given(st.lists(st.text("ab_'`\".,(-", min_size=1, max_size=4)))
def test_every_token_keeps_its_own_span(tokens):
    text, spans, _ = written(" ".join(tokens))
    edges = [edge for span in spans for edge in span]
    assert len(spans) == len(tokens)
    assert edges == sorted(edges)
    assert all(text[start:end].strip() for start, end in spans)
