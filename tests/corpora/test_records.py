import re

import pytest

from bnwsd import corpora
from bnwsd.errors import InputError

EXPECTED = [("1", "A bank, shut."), ("2", "A port.")]


def pairs(texts):
    return [(text.id, text.text) for text in texts]


def test_json_lines_and_csv_give_the_same_texts(samples):
    texts = list(corpora.read(samples / "reviews.jsonl"))
    assert texts == list(corpora.read(samples / "reviews.csv"))
    assert pairs(texts)[2] == ("r3", 'She said "play it again" and the band tuned the bass.')


@pytest.mark.parametrize(
    "content",
    [
        '\ufeffid,text\r\n1,"A bank, shut."\r\n\r\n,\r\n2,A port.',
        "sep=;\nid;text\n1;A bank, shut.\n2;A port.\n",
        "Reviews\nMarch, all shops\n\nID\t Text \t\n1\tA bank, shut.\t\n2\tA port.\t\n",
        'text, id\n"A bank, shut.", 1\ntext, id\nA port., 2\n',
        "id|text\r1|A bank, shut.\r2|A port.\r",
    ],
)
def test_tables_as_spreadsheets_save_them(read, content):
    assert pairs(read(content, "a.csv")) == EXPECTED


@pytest.mark.parametrize("content", ['{"n": 7, "body": "Hi"}', "n,body\n7,Hi\n"])
def test_fields_are_chosen_and_an_id_defaults_to_the_place(read, content):
    assert pairs(read(content, text_field="body", id_field="n")) == [("7", "Hi")]
    assert re.fullmatch("input:[12]", read(content, text_field="body")[0].id)
    with pytest.raises(InputError, match=r"no (field|column) 'text' among 'n', 'body'"):
        read(content, "a.csv", on_bad_record=print)
    with pytest.raises(InputError, match=r"no field 'key' .* give --id-field"):
        read(content, text_field="body", id_field="key")


def test_cells_may_be_long_and_hold_line_breaks(read):
    body = "One.\r\nTwo. " * 20_000
    assert pairs(read(f'text\n"{body}"\nThree, four.\n', "a.csv")) == [
        ("a.csv:2", body),
        ("a.csv:20003", "Three, four."),
    ]


def test_a_cells_leading_space_counts_in_its_offsets(read):
    assert read("id,text\n1,  A port.\n")[0].text == "  A port."


def test_a_row_that_says_text_is_no_header(read):
    with pytest.raises(InputError, match="no column 'text' among 'id', 'kind', 'body'"):
        read("id,kind,body\n1,text,Hello\n2,image,A cat\n", "a.csv")


def test_a_tsv_file_need_not_quote(read):
    texts = read('id\ttext\n1\t"No," he said.\n2\t"Open\n3\tShut.\n', "a.tsv")
    assert pairs(texts) == [("1", '"No," he said.'), ("2", '"Open'), ("3", "Shut.")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "cut', "not JSON (Unterminated string starting at: column 10)"),
        (b"[1]", "not a JSON object"),
        (b'{"text": null}', "'text' is not a string"),
        (b'{"body": "x"}', "no field 'text'"),
        (b'{"text": "caf\xe9"}', "not UTF-8 text"),
        (b'{"text": ' + b"[" * 100_000, "not JSON"),
        (b'{"text": "x", "n": ' + b"1" * 5000 + b"}", "not JSON"),
        (b'{"text": "x", "id": "' + b"i" * 1001 + b'"}', "the id is over 1,000"),
    ],
    ids=range(8),
)
def test_a_bad_json_line_is_named_and_the_others_are_kept(read, line, message):
    content = b'{"id": 1, "text": "A bank, shut."}\n' + line + b'\n{"id": 2, "text": "A port."}'
    problems = []
    assert pairs(read(content, on_bad_record=problems.append)) == EXPECTED
    assert [str(p)[: 15 + len(message)] for p in problems] == [f"input, line 2: {message}"]
    with pytest.raises(InputError, match="line 2"):
        read(content)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"9,Unquoted, comma", "line 3: 3 cells under a header of 2"),
        (b'9,"Shut "early" today"', "lines 3 to 3: a quote is not closed"),
        (b"9,caf\xe9", "line 3: not UTF-8 text"),
        (b"9", "line 3: no field 'text'"),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_kept(read, line, message):
    problems = []
    content = b'id,text\n1,"A bank, shut."\n' + line + b"\n2,A port.\n"
    assert pairs(read(content, on_bad_record=problems.append)) == EXPECTED
    assert [message in str(problem) for problem in problems] == [True]


def test_a_file_with_no_good_record_is_one_error(read):
    problems = []
    with pytest.raises(InputError, match="line 1: no field 'text'"):
        read('{"body": "x"}\n' * 500, on_bad_record=problems.append)
    assert problems == []


def test_ambiguous_files_are_refused(read):
    with pytest.raises(InputError, match="one JSON array"):
        read('[\n{"text": "a"},\n{"text": "b"}\n]', on_bad_record=print)
    with pytest.raises(InputError, match="two columns are named 'text'"):
        read("text,text\na,b\n")


def test_half_an_emoji_keeps_its_place(read):
    assert pairs(read('{"id": "\\ud83d", "text": "a \\ud83d b"}')) == [("\ufffd", "a \ufffd b")]
