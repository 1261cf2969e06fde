import gzip
import io
import os
import random
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bnwsd import corpora
from bnwsd.corpora import source
from bnwsd.errors import InputError, OptionError

SAMPLES = "harbour.txt harbour.conllu reviews.jsonl reviews.csv all-words.xml unified.xml".split()
SAMPLES += ["lexical-sample.xml", "semcor.xml"]


def test_plain_text_keeps_its_line_ends_and_loses_its_mark(read):
    (text,) = read("\ufeffOne\r\ntwo\rthree “x” 🎣\n", "a.txt")
    assert (text.id, text.text, text.targets) == ("a.txt", "One\r\ntwo\rthree “x” 🎣\n", None)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_is_recognised_gzipped_and_nameless_on_standard_input(samples, monkeypatch, name):
    packed = gzip.compress((samples / name).read_bytes())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    piped = [(text.text, text.tokens, text.targets) for text in corpora.read("-")]
    assert piped == [
        (text.text, text.tokens, text.targets) for text in corpora.read(samples / name)
    ]


@pytest.mark.parametrize(
    "content",
    ["<3 my boat", "{Aside} he left.", "[1] A note.", "Text, images, video\nand more, too", "# Hi"],
)
def test_prose_that_resembles_a_format_is_prose(read, content):
    assert [text.text for text in read(content)] == [content]


def test_the_format_can_be_forced(read):
    assert read('{"text": "a"}', input_format="text")[0].text == '{"text": "a"}'
    with pytest.raises(OptionError, match="input_format must be one of"):
        read("a", input_format="pdf")


def test_a_folder_is_read_in_order_without_hidden_files_or_pipes(save):
    for name in ("in/b.txt", "in/a/z.txt", "in/.DS_Store", "in/.git/config"):
        save("Hello.", name)
    os.mkfifo("in/pipe")
    assert [text.id for text in corpora.read("in")] == ["in/a/z.txt", "in/b.txt"]


def test_a_link_to_a_folder_is_passed_over_with_a_warning(save, caplog):
    save("Hello.", "in/a.txt")
    save("Hello.", "elsewhere/b.txt")
    os.symlink("../elsewhere", "in/more")
    assert [text.id for text in corpora.read("in")] == ["in/a.txt"]
    assert "passing over 'in/more', a link to a folder" in caplog.text
    assert [text.id for text in corpora.read("in/more")] == ["in/more/b.txt"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_other_encodings_need_the_option(read, encoding):
    content = "Tea.\nThe café’s port.".encode(encoding)
    assert read(content, encoding=encoding)[0].text == "Tea.\nThe café’s port."
    with pytest.raises(InputError, match=r"^menu\.txt(, line 2)?: not UTF-8 .*--encoding"):
        read(content, "menu.txt")


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "base64", ""])
def test_an_unknown_encoding_is_refused(read, encoding):
    with pytest.raises(OptionError, match="is no encoding"):
        read("a", encoding=encoding)


@pytest.mark.parametrize("encoding", [None, "latin-1"])
def test_binary_files_are_refused_in_any_encoding(read, encoding):
    with pytest.raises(InputError, match="binary file"):
        read(random.Random(0).randbytes(5000), encoding=encoding)


def test_a_stray_nul_does_not_make_a_file_binary(read):
    assert read("The bank\0 is shut.")[0].text == "The bank\0 is shut."


def test_missing_empty_and_damaged_inputs_are_named(read):
    os.mkdir("empty")
    with pytest.raises(InputError, match=r"cannot read gone\.txt \(No such file"):
        corpora.read("gone.txt")
    with pytest.raises(InputError, match="empty holds no files"):
        corpora.read("empty")
    with pytest.raises(InputError, match=r"cut\.gz: damaged gzip file"):
        read(gzip.compress(b"The bank is shut.")[:-9], "cut.gz")


@pytest.mark.parametrize(
    "start", ["", '{"text": "', 'id,text\n1,"', "<corpus><text>", "1" + "\t_" * 9 + "\n"]
)
def test_input_past_the_limit_is_refused_without_reading_it_all(save, monkeypatch, start):
    for module in ("source", "records", "conllu", "safe_xml"):
        monkeypatch.setattr(f"bnwsd.corpora.{module}.MAX_CHARACTERS", 1000)
    path = save(start + "word " * 1_000_000)
    sizes = []
    with pytest.raises(InputError, match="over the limit of 1,000 characters"):
        list(corpora.Reader().file(path, progress=sizes.append))
    assert sum(sizes) < 2 * source._CHUNK


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=False))
def test_a_damaged_file_gives_sound_texts_or_an_input_error(samples, read, name, rng):
    content = bytearray((samples / name).read_bytes())
    for _ in range(3):
        at, start = rng.randrange(len(content)), rng.randrange(len(content))
        piece = rng.choice([content[start : start + 12], rng.randbytes(1), b"", b'"', b"\t", b"\n"])
        content[at : at + rng.randrange(4)] = piece
    try:
        texts = read(bytes(content), name, on_bad_record=str)
    except InputError:
        return
    for text in texts:
        spans = [(token.start, token.end) for token in text.tokens or ()]
        spans += [part for target in text.targets or () for part in target.parts]
        assert all(0 <= start < end <= len(text.text) for start, end in spans)
