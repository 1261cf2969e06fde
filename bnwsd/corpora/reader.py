"""Reading any input: its format is recognised, and its bad records are raised or reported."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bnwsd.corpora.conllu import ROW, conllu_texts
from bnwsd.corpora.records import json_texts, table_texts
from bnwsd.corpora.source import Source, codec_name, files, open_source, suffix_of
from bnwsd.corpora.xml_formats import xml_texts
from bnwsd.errors import InputError, OptionError
from bnwsd.text import Text

INPUT_FORMATS = ("text", "jsonl", "csv", "conllu", "xml")

_BY_SUFFIX = {
    ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "csv",
    ".conllu": "conllu", ".xml": "xml",
}  # fmt: skip
_MARKUP = re.compile(
    r"\s*+(?:<!--(?s:.*?)-->\s*+)?<(?:\?xml|!doctype|(?:corpus|contextfile|lexelt|html)[\s>])",
    re.IGNORECASE,
)
_WIDE_MARKUP = (b"\xff\xfe<\0", b"\xfe\xff\0<")  # XML in UTF-16 says so itself.
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_HEADER = re.compile(r'"?[\w.-]*+"?(?:[,;\t]"?[\w.-]*+"?)++')
_HOPELESS = 100  # Bad records at the start of a file, after which the file itself is to blame.


@dataclass(frozen=True, slots=True)
class Reader:
    """How to read inputs.

    Attributes:
        input_format: One of `INPUT_FORMATS`; by default, each file's is recognised.
        encoding: By default UTF-8, or what an XML file declares.
        text_field: The field or column of a record that holds its text; by default `text`.
        id_field: The one that names it; by default `id` if there is one, or else its place.
    """

    input_format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None

    def __post_init__(self) -> None:
        if self.input_format not in (None, *INPUT_FORMATS):
            allowed = ", ".join(INPUT_FORMATS)
            raise OptionError(f"input_format must be one of {allowed}, not {self.input_format!r}")
        object.__setattr__(self, "encoding", codec_name(self.encoding))

    def file(
        self,
        path: str,
        on_bad_record: Callable[[InputError], object] | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[Text]:
        """The texts of one file, as in `read`. `progress` is told each number of bytes read."""
        with open_source(path, self.encoding, progress) as source:
            yield from sift(self.records(source), on_bad_record)

    def format_of(self, source: Source) -> str:
        """An input's format: as given, or by its first lines, or else by its suffix."""
        opening, suffix = source.opening, suffix_of(source.name)
        is_markup = _MARKUP.match(opening) or source.head.startswith(_WIDE_MARKUP)
        if source.is_binary and not is_markup:
            raise source.undecodable()
        if self.input_format or is_markup:
            return self.input_format or "xml"
        if _JSON.match(opening):
            return "jsonl"
        lines = [line for line in map(str.strip, opening.splitlines()) if line and line[0] != "#"]
        if lines and ROW.fullmatch(lines[0]) and suffix not in (".csv", ".tsv"):
            return "conllu"
        if suffix in _BY_SUFFIX:
            return _BY_SUFFIX[suffix]
        if len(lines) > 1 and self._is_header(lines[0]):
            return "csv"
        return "csv" if (self.text_field or self.id_field) and suffix != ".txt" else "text"

    def records(self, source: Source) -> Iterable[Text | InputError]:
        """An open input's texts, with an error in place of each bad record."""
        match self.format_of(source):
            case "xml":
                return xml_texts(source)
            case "conllu":
                return conllu_texts(source)
            case "jsonl":
                return json_texts(source, self.text_field or "text", self.id_field)
            case "csv":
                return table_texts(source, self.text_field or "text", self.id_field)
        return [Text(source.text(), source.name)]

    def _is_header(self, line: str) -> bool:
        names = re.findall(r'[^,;\t"]+', line.casefold())
        return bool(_HEADER.fullmatch(line)) and (self.text_field or "text").casefold() in names


def read(
    path: str | os.PathLike[str],
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    on_bad_record: Callable[[InputError], object] | None = None,
) -> Iterator[Text]:
    """Lazily, the texts of a file (gzipped or not), of a folder, or of standard input as `-`.

    The options are those of `Reader`. With `on_bad_record`, a bad record's error goes to that
    function and reading continues.

    Raises:
        InputError: An input is missing, binary, malformed or past a limit.
    """
    reader = Reader(input_format, encoding, text_field, id_field)
    return (text for file in files(path) for text in reader.file(file, on_bad_record))


def read_semcor(folder: str | os.PathLike[str]) -> Iterator[Text]:
    """SemCor's documents, in the order of their ids, such as `br-a01`."""
    paths = semcor_files(folder)
    if not paths:
        raise InputError(f"{folder} holds no SemCor files, such as br-a01.xml; name its folder")
    return (text for path in paths for text in Reader("xml").file(path))


def semcor_files(folder: str | os.PathLike[str]) -> list[str]:
    """The documents in a folder that may also hold SemCor's licence and notes."""
    paths = (path for path in files(folder) if re.match(r"br-[a-r]\d\d", Path(path).name))
    return sorted(paths, key=os.path.basename)


def sift(
    records: Iterable[Text | InputError], on_bad_record: Callable[[InputError], object] | None
) -> Iterator[Text]:
    """The good records. A file with none is one error, not an error for each record."""
    early: list[InputError] | None = []
    for record in records:
        if isinstance(record, Text):
            for error in early or ():
                assert on_bad_record is not None
                on_bad_record(error)
            early = None
            yield record
        elif on_bad_record is None:
            raise record
        elif early is None:
            on_bad_record(record)
        else:
            early.append(record)
            if len(early) == _HOPELESS:
                break
    if early:
        raise early[0]
