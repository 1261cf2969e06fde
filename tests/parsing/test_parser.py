import itertools
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwsd.parsing import Parser, parts, pipeline, sentences
from bnwsd.text import Target, Text

PIECES = [
    " ",
    "\n",
    "\r\n\r\n",
    ".",
    "-",
    "'",
    "_",
    "*",
    "dog",
    "THE",
    "Mr.",
    "\u0301",
    "\u00ad",
    "😀",
]
ODD_TEXT = st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=())).map("".join)


def test_a_sentence_is_tagged_and_parsed(parse):
    assert parse("The dog chased a cat.") == [
        [
            ("The", "DT", "det", 1),
            ("dog", "NN", "nsubj", 2),
            ("chased", "VBD", "ROOT", 2),
            ("a", "DT", "det", 4),
            ("cat", "NN", "dobj", 2),
            (".", ".", "punct", 2),
        ]
    ]


def test_every_text_has_a_part_in_order(batches):
    texts = ["", "One dog.", " \n ", "😀", "Two cats."]
    (tokens,) = batches(*texts)
    assert [(p.text.text, p.start, p.end) for p in tokens.parts] == [(t, 0, len(t)) for t in texts]
    assert tokens.part_offsets.tolist() == [0, 0, 1, 1, 2, 3]


@pytest.mark.parametrize("text", ["", "A dog barked."])
def test_batches_are_lazy(parser, text):
    texts = itertools.repeat(Text(text))
    assert len(next(Parser(batch_tokens=4000).batches(texts)).parts) < 1000
    assert len(next(parser.batches(texts)).parts) <= 1250


def test_a_batch_ends_with_the_part_that_fills_it():
    batches = Parser(batch_tokens=30).batches([Text("The dog barked.")] * 7)
    assert [len(tokens.parts) for tokens in batches] == [3, 3, 1]


def test_spacy_is_loaded_only_to_parse():
    program = (
        "import sys; from bnwsd.parsing import Parser; from bnwsd.text import Text, Token;"
        "given = Text('dog', tokens=(Token(0, 3, tag='NN', dep='ROOT', head=0),));"
        "assert len(next(Parser().batches([Text(' '), given]))) == 1;"
        "assert 'spacy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_blank_line_ends_a_sentence(spell):
    assert spell("the big\r\n \r\ndog barked") == [["the", "big"], ["dog", "barked"]]


def test_a_long_sentence_stays_whole(spell):
    text = "The farmer said, " + "the old dog chased a cat, it ran up the tree, " * 30 + "and left."
    assert [len(sentence) for sentence in spell(text)] == [397]


def test_text_without_punctuation_is_cut_into_workable_sentences(spell):
    found = spell("apple pear plum " * 500)
    assert sum(map(len, found)) == 1500
    assert max(map(len, found)) <= sentences.MAX_SENTENCE


@pytest.mark.parametrize("unit", ["a", "(", "a-"])
def test_a_giant_word_is_cut(spell, unit):
    words = [word for sentence in spell(unit * 1000) for word in sentence]
    assert "".join(words) == unit * 1000
    assert max(map(len, words)) <= 100


@pytest.mark.parametrize("separator", ["\n\n", " ", "\r\n"])
def test_a_long_document_is_tiled_by_parts_that_end_with_sentences(batches, monkeypatch, separator):
    monkeypatch.setattr(parts, "PART_CHARACTERS", 200)
    text = f"Mr. Hill walked the old dog home.{separator}" * 30
    found = [part for tokens in batches(text) for part in tokens.parts]
    assert [part.start for part in found] == [0, *(part.end for part in found[:-1])]
    assert found[-1].is_last
    assert all(text[p.start : p.end].rstrip().endswith("home.") for p in found)
    assert all(p.end - p.start <= 200 for p in found)


def test_no_part_ends_inside_a_target(batches, monkeypatch):
    monkeypatch.setattr(parts, "PART_CHARACTERS", 50)
    text = "turn the lamp off " * 20
    targets = tuple(Target(str(at), ((at, at + 4), (at + 14, at + 17))) for at in range(0, 360, 18))
    ends = [p.end for tokens in batches(Text(text, targets=targets)) for p in tokens.parts]
    assert len(ends) > 5
    assert all(end % 18 in (0, 17) for end in ends)


def test_neither_neighbours_nor_threads_change_a_parse(batches):
    texts = [f"The {noun} near the bank left early." for noun in ("dog", "crane", "pitcher")] * 3
    alone = [batches(text)[0].dep.tolist() for text in texts]
    assert batches(*texts)[0].dep.tolist() == [dep for deps in alone for dep in deps]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: batches(text)[0].dep.tolist(), texts)) == alone


def test_the_vocabulary_is_bounded(monkeypatch):
    monkeypatch.setattr(pipeline, "_MAX_SPELLINGS", 1)
    loads, load = [], pipeline.load_parser
    monkeypatch.setattr(pipeline, "load_parser", lambda **o: loads.append(o) or load(**o))
    parser = Parser()
    first, second = (next(parser.batches([Text("I can't go.")])) for _ in range(2))
    assert len(loads) == 2
    assert first.tag.tolist() == second.tag.tolist()


@given(ODD_TEXT)
def test_tokens_cover_every_letter_and_digit_of_any_text(batches, text):
    (tokens,) = batches(text)
    covered = np.zeros(len(text), bool)
    for start, end in zip(tokens.start, tokens.end, strict=True):
        assert text[start:end] == text[start:end].strip()
        covered[start:end] = True
    left = [character for character, inside in zip(text, covered, strict=True) if not inside]
    assert not [c for c in left if unicodedata.category(c)[0] in "LNPS"]
