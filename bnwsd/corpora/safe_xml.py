"""Streaming XML that opens no other file and expands no entity beyond a few characters."""

import html.entities
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from bnwsd.corpora.source import MAX_CHARACTERS, too_long
from bnwsd.errors import InputError

MAX_DEPTH = 100
MAX_ENTITY = 32
MAX_ELEMENTS = 3_000_000
"""The most elements in one text."""

_ROOTS = ("corpus", "contextfile", "lexelt")
_UNITS = ("text", "context", "instance", "answer")

# What SENSEVAL's DTDs declare. They stand in for whichever DTD a file names.
_SENSEVAL_ENTITIES = {
    "agrave": "`", "bsol": "\\", "circ": "^", "dollar": "$", "lowbar": "_", "lsqb": "[",
    "percnt": "%", "rsqb": "]", "verbar": "|",
}  # fmt: skip
_DTD = "".join(f'<!ENTITY {name} "&#{ord(sign)};">' for name, sign in _SENSEVAL_ENTITIES.items())


@dataclass(slots=True)
class Element:
    """An element, with the line that it starts on and its text and children in order."""

    name: str
    attributes: dict[str, str]
    line: int
    content: list["Element | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        """All the text inside."""
        if len(self.content) == 1 and isinstance(self.content[0], str):
            return self.content[0]
        return "".join(item if isinstance(item, str) else item.text for item in self.content)

    def children(self, name: str) -> list["Element"]:
        """The children with this name."""
        return [item for item in self.content if isinstance(item, Element) and item.name == name]


def stream_elements(
    chunks: Iterable[bytes], name: str, encoding: str | None = None
) -> Iterator[tuple[Element, Element]]:
    """Yield each text, lexical-sample instance or answer whole, with its parent, which is empty.

    Raises:
        InputError: The XML is broken, or declares an entity that is more than an abbreviation.
    """
    reader = _Reader(name, encoding)
    for chunk in chunks:
        yield from reader.feed(chunk, last=False)
    yield from reader.feed(b"", last=True)


class _Reader:
    def __init__(self, name: str, encoding: str | None) -> None:
        self._name = name
        self._ancestors: list[Element] = []
        self._open: list[Element] = []
        self._finished: list[tuple[Element, Element]] = []
        self._bytes = self._elements = 0
        self._parser = parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        # Defaults from a DTD would be copied into every element, as an entity bomb is.
        parser.specified_attributes = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.UseForeignDTD(True)
        parser.ExternalEntityRefHandler = self._supply_dtd
        parser.EntityDeclHandler = self._check_entity
        parser.SkippedEntityHandler = self._undeclared_entity
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text

    def feed(self, chunk: bytes, *, last: bool) -> list[tuple[Element, Element]]:
        self._bytes += len(chunk)
        if self._bytes > MAX_CHARACTERS:
            raise too_long(f"{self._name}, line {self._parser.CurrentLineNumber}")
        try:
            self._parser.Parse(chunk, last)
        except InputError:
            raise
        except expat.ExpatError as error:
            raise self._error(
                f"broken XML at column {error.offset + 1} ({expat.ErrorString(error.code)}); "
                "mend it there, or give --encoding if the file is not in the one that it declares"
            ) from error
        except (LookupError, ValueError) as error:
            raise self._error(f"cannot decode it as declared ({error}); give --encoding") from error
        finished, self._finished = self._finished, []
        return finished

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) + len(self._ancestors) >= MAX_DEPTH:
            raise self._error(f"elements nest more than {MAX_DEPTH} deep; no corpus does that")
        if not self._ancestors and name not in _ROOTS:
            raise self._error(
                f"<{name[:40]}> opens no SENSEVAL, SemEval or SemCor corpus; "
                "extract its text first, or tag it as it is with --input-format text"
            )
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise self._error(f"one text has over {MAX_ELEMENTS:,} elements; split it into several")
        element = Element(name, attributes, self._parser.CurrentLineNumber)
        if self._open:
            self._open[-1].content.append(element)
        (self._open if self._open or name in _UNITS else self._ancestors).append(element)

    def _end(self, _name: str) -> None:
        if len(self._open) == 1:
            self._finished.append((self._open[0], self._ancestors[-1]))
            self._bytes = self._elements = 0
        (self._open or self._ancestors).pop()

    def _text(self, text: str) -> None:
        if self._open:
            self._open[-1].content.append(text)

    def _supply_dtd(self, context: str | None, *_location: str | None) -> int:
        return self._parser.ExternalEntityParserCreate(context, "utf-8").Parse(_DTD, True)

    def _check_entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter or len(value) > MAX_ENTITY or {"&", "<"} & set(value):
            raise self._error(
                f"the entity {name!r} is external, nested or over {MAX_ENTITY} characters long, "
                "which is unsafe to expand; write its text in its place"
            )

    def _undeclared_entity(self, name: str, _is_parameter: bool) -> None:
        if f"{name};" not in html.entities.html5:
            raise self._error(f"unknown entity &{name}; write its text in its place")
        self._text(html.entities.html5[f"{name};"])

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self._name}, line {self._parser.CurrentLineNumber}: {problem}")
