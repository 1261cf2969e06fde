"""Writing tagged documents as they stream by.

Every format but `html` is a header and then lines that depend on one text alone, so the outputs
of separate batches of texts can be joined end to end.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from json.encoder import encode_basestring
from typing import TextIO
from urllib.parse import quote

from bnwsd.corpora.conllu_writer import conllu_lines
from bnwsd.corpora.labels import instance_id
from bnwsd.errors import OptionError
from bnwsd.results import Document, Sentence, Word
from bnwsd.text import Span
from bnwsd.visible import visible

OUTPUT_FORMATS = ("table", "jsonl", "tsv", "conllu", "key", "senseval", "html")

UNNAMED = ("", "text", "stdin")
"""The ids of texts that need no heading in a table."""

MAX_CONTEXT = 1000
"""A sentence with more characters is given in pieces, so that JSON Lines grow linearly."""

_TABLE_ROW = "{:<18} {:<30} {:>11}  {}\n"
_TSV_COLUMNS = "doc start end text lemma pos sense_key probability id alternatives definition"
_HEADERS = {
    "table": _TABLE_ROW.format("word", "sense", "probability", "definition"),
    "tsv": _TSV_COLUMNS.replace(" ", "\t") + "\n",
}
_NOT_IN_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029]")
_NOT_IN_AN_ID = re.compile(r"[\s\x00-\x1f\x7f-\x9f]|!(?=!)")

# By sense key, and so no larger than WordNet.
_definitions: dict[str, str] = {}


def write(
    documents: Iterable[Document], stream: TextIO, output_format: str = "jsonl", *, top_k: int = 1
) -> None:
    """Write the documents of `Tagger.pipe` or `Tagger.stream`, whose `top_k` is given."""
    stream.write(header(output_format))
    write_body(documents, stream, output_format, top_k)


def header(output_format: str) -> str:
    """What a format has before its first document."""
    if output_format not in OUTPUT_FORMATS:
        allowed = ", ".join(OUTPUT_FORMATS)
        raise OptionError(f"the format must be one of {allowed}, not {output_format!r}")
    return _HEADERS.get(output_format, "")


def write_body(
    documents: Iterable[Document], stream: TextIO, output_format: str, top_k: int
) -> None:
    """Write documents without the format's `header`."""
    if output_format == "html":
        from bnwsd.views.page import write_page

        write_page(documents, stream)
    elif output_format == "conllu":
        stream.writelines(conllu_lines(documents, top_k > 1))
    else:
        lines = _LINES[output_format]
        stream.writelines("".join(lines(document, top_k > 1)) for document in documents)


def table_row(word: str, key: str, probability: float, definition: str) -> str:
    """A line of the table."""
    return _TABLE_ROW.format(visible(word), key, f"{probability:.4f}", definition)


def _table(document: Document, ranked: bool) -> Iterator[str]:
    if document.start == 0 and document.id not in UNNAMED:
        yield f"\n# {visible(document.id)}\n"
    for word in document.words:
        spelling = word.text
        if len(word.parts) > 1 or not spelling.isalpha():
            spelling = " ".join(" ".join(document.text[a:b] for a, b in word.parts).split())
        yield table_row(spelling, word.sense_key, word.probability, _definition(word))
        for sense in word.alternatives[1:] if ranked else ():
            yield table_row("", sense.key, sense.probability, sense.definition)


def _jsonl(document: Document, ranked: bool) -> Iterator[str]:
    """The fields of `Word.to_dict`, spelt out here since `json.dumps` takes four times as long."""
    name = _json(document.id)
    for sentence in document.sentences:
        for (start, end), words in _contexts(sentence):
            context = f'"sentence_start": {start}, "sentence": {_json(document.text[start:end])}'
            for word in words:
                more = ""
                if len(word.parts) > 1:
                    more += f'"parts": {[list(part) for part in word.parts]}, '
                if word.target is not None:
                    more += f'"id": {_json(word.target.id)}, '
                if ranked:
                    senses = (_scored(sense.key, sense.probability) for sense in word.alternatives)
                    more += '"alternatives": [{' + "}, {".join(senses) + "}], "
                yield (
                    f'{{"doc": {name}, "start": {word.start}, "end": {word.end}, '
                    f'"text": {_json(word.text)}, "lemma": "{word.lemma}", "pos": "{word.pos}", '
                    f"{_scored(word.sense_key, word.probability)}, {more}{context}}}\n"
                )


def _tsv(document: Document, ranked: bool) -> Iterator[str]:
    name = _cell(document.id)
    for word in document.words:
        instance = _cell(word.target.id) if word.target else ""
        alternatives = _weighted(word) if ranked else ""
        yield (
            f"{name}\t{word.start}\t{word.end}\t{_cell(word.text)}\t{word.lemma}\t{word.pos}\t"
            f"{word.sense_key}\t{word.probability:.4f}\t{instance}\t{alternatives}\t"
            f"{_cell(_definition(word))}\n"
        )


def _key(document: Document, _ranked: bool) -> Iterator[str]:
    """Only the chosen sense: the unified scorer would share the credit among several."""
    return (f"{_instance(document, word)} {word.sense_key}\n" for word in document.words)


def _senseval(document: Document, ranked: bool) -> Iterator[str]:
    for word in document.words:
        item = _identifier((word.target and word.target.item) or document.id or "text")
        answer = _weighted(word) if ranked else word.sense_key
        yield f"{item} {_instance(document, word)} {answer}\n"


_LINES: dict[str, Callable[[Document, bool], Iterator[str]]] = {
    "table": _table,
    "jsonl": _jsonl,
    "tsv": _tsv,
    "key": _key,
    "senseval": _senseval,
}


def _contexts(sentence: Sentence) -> Iterator[tuple[Span, tuple[Word, ...]]]:
    """The sentence's span with its words or, for a long one, each piece's."""
    words, first, start = sentence.words, 0, sentence.start
    for last in range(1, len(words) + 1):
        if last == len(words) or words[last].end - words[first].start > MAX_CONTEXT:
            piece = words[first:last]
            end = words[last].start if last < len(words) else sentence.end
            # A satellite can lie beyond its head's sentence.
            low, high = min([word.start for word in piece]), max([word.end for word in piece])
            span = max(min(start, low), low - MAX_CONTEXT), min(max(end, high), high + MAX_CONTEXT)
            yield span, piece
            first, start = last, end


def _definition(word: Word) -> str:
    if word.sense_key not in _definitions:
        _definitions[word.sense_key] = word.sense.definition
    return _definitions[word.sense_key]


def _scored(key: str, probability: float) -> str:
    return f'"sense_key": "{key}", "probability": {probability:.4f}'


def _weighted(word: Word) -> str:
    return " ".join(f"{sense.key}/{sense.probability:.4f}" for sense in word.alternatives)


def _json(text: str) -> str:
    quoted = encode_basestring(text)
    if quoted.isprintable():
        return quoted
    return _NOT_IN_A_LINE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _cell(text: str) -> str:
    """A cell that a spreadsheet shows as text, and that holds no tab or line break."""
    if text.isalpha():
        return text
    text = visible(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def _instance(document: Document, word: Word) -> str:
    if word.target is not None:
        return _identifier(word.target.id)
    return _identifier(instance_id(document.id or "text", word.start, word.end))


def _identifier(name: str) -> str:
    """One field of an answer line, where a space would end it and `!!` start a comment."""
    return _NOT_IN_AN_ID.sub(lambda found: quote(found[0]), name)
