"""Senses on spaCy's tokens, spans and documents.

Each part of a word has one entry in `Doc.user_data`, under the key that spaCy gives a token's
extension at that character. So spaCy serialises the entries, and shifts them when it joins or cuts
documents. Extensions read them by character, so they hold however the text is tokenised later.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from bnwsd.results import Word

if TYPE_CHECKING:
    from bnwsd.lexicon import RankedSense

_PREFIX = ("._.", "bnwsd")
_LONGEST_PART = 20
"""More tokens than any lemma of WordNet has, hyphens included."""


class _Entry(NamedTuple):
    """A part of a word. Only the first part holds the word's length; the others hold 0."""

    key: str
    probability: float
    part_length: int
    word_length: int


def register(*, force: bool) -> None:
    """Declare the extensions. Unless forced, a name that is taken is left to its owner."""
    getters: list[tuple[Any, str, Callable[..., Any]]] = [(Doc, "multiwords", _multiwords)]
    for kind, find in ((Token, _token_entry), (Span, _span_entry)):
        for name, read in (("sense_key", _key), ("sense_probability", _share), ("sense", _sense)):
            getters.append((kind, name, partial(_read, find, read)))
    for kind, name, getter in getters:
        if force or not kind.has_extension(name):
            kind.set_extension(name, getter=getter, force=True)


def annotate(doc: Doc, words: Iterable[Word]) -> None:
    """Give a document the senses of its words, in place of any that it had."""
    data: dict[Any, Any] = doc.user_data
    for key in [key for key in data if isinstance(key, tuple) and key[:2] == _PREFIX]:
        del data[key]
    for word in words:
        length = word.end - word.start
        for start, end in word.parts:
            entry = (word.sense_key, word.probability, end - start, length)
            data[*_PREFIX, start, None] = entry
            length = 0


def _entry_at(doc: Doc, start: int) -> _Entry | None:
    data: dict[Any, Any] = doc.user_data
    values = data.get((*_PREFIX, start, None))
    return None if values is None else _Entry(*values)


def _token_entry(token: Token) -> _Entry | None:
    """The entry of the word that a token spells, or is a piece of."""
    doc, end = token.doc, token.idx + len(token)
    for index in range(token.i, max(token.i - _LONGEST_PART, -1), -1):
        start = doc[index].idx
        if entry := _entry_at(doc, start):
            is_whole = index == token.i and len(token) == entry.word_length
            return entry if is_whole or end <= start + entry.part_length else None
    return None


def _span_entry(span: Span) -> _Entry | None:
    """The entry of the word that runs from a span's start to its end."""
    entry = _entry_at(span.doc, span.start_char) if len(span) else None
    return entry if entry and entry.word_length == span.end_char - span.start_char else None


def _multiwords(doc: Doc) -> list[Span]:
    spans = []
    for token in doc:
        entry = _entry_at(doc, token.idx)
        if entry and entry.word_length:
            span = doc.char_span(token.idx, token.idx + entry.word_length, label=entry.key)
            if span is not None and (len(span) > 1 or " " in span.text):
                spans.append(span)
    return spans


def _read(
    find: Callable[[Any], _Entry | None], read: Callable[[_Entry], Any], place: Token | Span
) -> Any:
    entry = find(place)
    return None if entry is None else read(entry)


def _key(entry: _Entry) -> str:
    return entry.key


def _share(entry: _Entry) -> float:
    return entry.probability


def _sense(entry: _Entry) -> "RankedSense":
    from bnwsd.lexicon import RankedSense, load_lexicon

    lexicon = load_lexicon()
    return RankedSense(lexicon, lexicon.find(entry.key), probability=entry.probability)
