"""JSON Lines, CSV and TSV: one text in a field of each record.

A reader yields a bad record's error in its place, so that its caller can go on to the next.
"""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from bnwsd.corpora.source import MAX_CHARACTERS, MAX_ID, SURROGATE, Source, too_long
from bnwsd.errors import InputError
from bnwsd.text import Text

_TITLE_LINES = 50
_DELIMITERS = "\t,;|"
_LISTED_FIELDS = 12


def json_objects(source: Source) -> Iterator[tuple[int, dict[str, Any]] | InputError]:
    """Each line's number and object."""
    if source.opening.lstrip().startswith("["):
        raise InputError(
            f"{source.name} is one JSON array, not JSON Lines; convert it with jq -c '.[]'"
        )
    for number, line in enumerate(source.lines(), 1):
        # Files that were joined end to end each bring their byte-order mark.
        if line := line.strip().lstrip("\ufeff"):
            try:
                source.check(line, number)
                yield number, _json_object(line, source.place(number))
            except InputError as error:
                yield error


def json_texts(
    source: Source, text_field: str, id_field: str | None
) -> Iterator[Text | InputError]:
    """A text for each line of JSON."""
    for found in json_objects(source):
        yield (
            found if isinstance(found, InputError) else _text(source, *found, text_field, id_field)
        )


def table_texts(
    source: Source, text_field: str, id_field: str | None
) -> Iterator[Text | InputError]:
    """A text for each row under the header, which is the first line that names the text field."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = source.lines()
    top = list(islice(lines, _TITLE_LINES))
    if not any(map(str.strip, top)):
        return
    at, delimiter, header = _header(source, top, text_field)
    # A spreadsheet's owner does not tell "Text " from "text".
    asked = {_folded(name): name for name in (id_field or "id", text_field) if name not in header}
    names = [asked.get(_folded(name), name) for name in header]
    if names.count(text_field) > 1:
        raise InputError(f"{source.name}: two columns are named {text_field!r}; rename one")
    # Unless the header shows a space after each delimiter, offsets must count a cell's own.
    padded = f"{delimiter} " in top[at]
    for found in _rows(source, chain(top[at + 1 :], lines), at + 2, delimiter, padded):
        if isinstance(found, InputError):
            yield found
            continue
        number, row = found
        if any(cell.strip() for cell in row[len(header) :]):
            yield InputError(
                f"{source.place(number)}: {len(row)} cells under a header of {len(header)}; "
                f"put a cell that holds {delimiter!r} in double quotes"
            )
        elif row != header and any(map(str.strip, row)):
            yield _text(source, number, dict(zip(names, row, strict=False)), text_field, id_field)


def _json_object(line: str, place: str) -> dict[str, Any]:
    remedy = "JSON Lines has one whole object on each line, as `jq -c` writes them"
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg}: column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else error
        )
        raise InputError(f"{place}: not JSON ({cause}); {remedy}") from None
    if not isinstance(record, dict):
        raise InputError(f"{place}: not a JSON object; {remedy}")
    return record


def _text(
    source: Source, line: int, record: Mapping[str, Any], text_field: str, id_field: str | None
) -> Text | InputError:
    place = source.place(line)
    for field, option in ((text_field, "--text-field"), (id_field, "--id-field")):
        if field is not None and field not in record:
            return InputError(f"{place}: no field {field!r} {_among(record)}; give {option}")
    text, name = record[text_field], record.get(id_field or "id")
    if not isinstance(text, str):
        return InputError(f"{place}: {text_field!r} is not a string; mend it, or give --text-field")
    name = "" if name is None else str(name).strip()
    if len(name) > MAX_ID:
        return InputError(f"{place}: the id is over {MAX_ID:,} characters; give --id-field")
    # JSON can spell half an emoji, as it does when a post was cut short.
    text, name = SURROGATE.sub("\ufffd", text), SURROGATE.sub("\ufffd", name)
    return Text(text, name or f"{source.name}:{line}")


def _header(source: Source, top: list[str], text_field: str) -> tuple[int, str, list[str]]:
    """The header's index, delimiter and cells."""
    likely: list[str] = []
    # Under a full row as wide as itself, a row is data in which some cell happens to say "text".
    full: set[tuple[str, int]] = set()
    for at, line in enumerate(top):
        if not line.strip():
            full.clear()
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if _folded(text_field) in map(_folded, cells) and (delimiter, len(cells)) not in full:
                return at, delimiter, cells
            if len(cells) > 1 and all(cells[1:]):
                full.add((delimiter, len(cells)))
            if len(likely) < min(len(cells), 2):
                likely = cells
    source.check("".join(top), 1)
    raise InputError(
        f"{source.name}: no column {text_field!r} {_among(likely)}; "
        "give --text-field, or add a header if the file has none"
    )


def _rows(
    source: Source, lines: Iterable[str], first: int, delimiter: str, padded: bool
) -> Iterator[tuple[int, list[str]] | InputError]:
    """Each row's first line number and cells."""
    taken: list[str] = []
    size = 0

    def take() -> Iterator[str]:
        nonlocal size
        for line in lines:
            size += len(line)
            if size > MAX_CHARACTERS:
                raise too_long(source.place(first))
            taken.append(line)
            yield line

    reader = csv.reader(take(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    while True:
        try:
            rows = [next(reader)]
        except StopIteration:
            return
        except csv.Error:
            # Many programs write tabs and never quote, so that a quote is just a character.
            rows = [line.rstrip("\r\n").split("\t") for line in taken if delimiter == "\t"]
            if not rows:
                yield InputError(
                    f"{source.name}, lines {first} to {first + len(taken) - 1}: a quote is not "
                    "closed at its cell's end; write a quote inside a quoted cell twice"
                )
        for number, row in enumerate(rows, first):
            try:
                source.check("".join(row), number)
                yield number, row
            except InputError as error:
                yield error
        first, size = first + len(taken), 0
        taken.clear()


def _folded(name: str) -> str:
    return name.strip().casefold()


def _among(names: Iterable[str]) -> str:
    return "among " + (
        ", ".join(repr(name[:30]) for name in islice(names, _LISTED_FIELDS)) or "none"
    )
