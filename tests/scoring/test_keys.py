import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bnwsd.errors import InputError
from bnwsd.scoring import read_key
from bnwsd.scoring.lines import MAX_LINE

RIVER, MONEY, SPEED = "bank%1:17:01::", "bank%1:14:00::", "km/h%1:28:00::"
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "padded": lambda text: text.replace(" ", " \xa0 ").replace("\n", " \n "),
    "bom": lambda text: "\ufeff" + text,
    "joined files": lambda text: text.replace("\n", "\n\ufeff"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "unsorted": lambda text: "".join(reversed(text.splitlines(keepends=True))),
}


@pytest.mark.parametrize("item", ["", "d0 "])
@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(write, item, save):
    text = f"{item}t1 {RIVER} {MONEY}\n{item}t2 U\n{item}t3 {SPEED}\n"
    expected = {"t1": (RIVER, MONEY), "t2": ("U",), "t3": (SPEED,)}
    assert read_key(write("key", save(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"t1 {RIVER} {MONEY}", {"t1": (RIVER, MONEY)}),
        (f"t1 U {RIVER}", {"t1": ("U", RIVER)}),
        (f"d t1 {RIVER}/0.6 {SPEED}/0.4 !! unsure", {"t1": (RIVER, SPEED)}),
        (f"go.v g1 3801\nbank.n b1 {RIVER}", {"g1": ("3801",), "b1": (RIVER,)}),
        ("go.v g1 3801", {"g1": ("3801",)}),
        (
            "t1 bn:1n\nt2 bn:1n bn:2n\nt3 U",
            {"t1": ("bn:1n",), "t2": ("bn:1n", "bn:2n"), "t3": ("U",)},
        ),
        (f"d t1 {RIVER}\nd t1 {MONEY} {RIVER}", {"t1": (RIVER, MONEY)}),
    ],
)
def test_the_format_is_recognised(write, text, expected):
    assert read_key(write("key", text)) == expected


def test_an_ambiguous_file_asks_for_its_format(score):
    lines = "t1 a b\nt2 a c\n"
    with pytest.raises(InputError, match="--format senseval or --format unified"):
        score(lines, lines)
    instances = score(lines, lines, file_format="unified").instances
    assert {each.id: each.key for each in instances} == {"t1": ("a", "b"), "t2": ("a", "c")}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"d t1 {RIVER}\n\nd t2", 3),
        ("d t1 a\nd t2", 2),
        (f"t1 {RIVER}\nt2", 2),
        (f"t1,{RIVER}", 1),
        (f"id sense\nt1 {RIVER}", 1),
        (f"t1 {RIVER}\nd t2 {RIVER}\nt3 {RIVER}", 2),
        (f"d t1 {RIVER}\nt2 {RIVER} {MONEY}\nd t3 {RIVER}", 2),
        *((f"d t1 a/{weight}", 1) for weight in ("", "x", "-1", "nan", "inf", "0,5", "50%")),
        ("d t1 /0.5", 1),
        ("d t1 a\nd t2 " + "a" * MAX_LINE, 2),
        (b"d t1 a\nd t2 caf\xe9", 2),
        ("d t1 a".encode("utf-16-le"), 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_line_is_named(write, text, line):
    with pytest.raises(InputError, match=f"key, line {line}: "):
        read_key(write("key", text))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_can_be_named(write, encoding):
    path = write("key", "d t1 café".encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        read_key(path)
    assert read_key(path, encoding=encoding) == {"t1": ("café",)}


def test_empty_and_missing_files_are_refused(write, tmp_path):
    with pytest.raises(InputError, match="is empty"):
        read_key(write("key", "\n!! nothing\n"))
    for path in (tmp_path, tmp_path / "absent"):
        with pytest.raises(InputError, match="cannot read"):
            read_key(path)


FIELDS = st.sampled_from(["d", "t1", "t2", "U", "2", "!!", RIVER, SPEED, "a/0.3", "d/1e300", "/"])
FILES = st.lists(st.lists(FIELDS | st.text(max_size=2), max_size=5).map(" ".join), max_size=4)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines=FILES, grain=st.sampled_from(["fine", "coarse", "mixed"]))
def test_any_file_is_refused_or_earns_all_it_attempts_against_itself(score, lines, grain):
    text = "\n".join(["d t0 2", *lines])
    try:
        result = score(text, text, "2 3 d\n", grain=grain)
    except InputError:
        return
    assert result.correct == pytest.approx(result.attempted)
    assert 0 < result.attempted <= result.total
