"""Labelled text to train on: a corpus with its answers, or our own output, corrected."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bnwsd.corpora.conllu import conllu_texts
from bnwsd.corpora.labels import labelled_target
from bnwsd.corpora.reader import Reader, semcor_files, sift
from bnwsd.corpora.records import json_objects
from bnwsd.corpora.source import Source, files, open_source
from bnwsd.errors import InputError
from bnwsd.scoring import read_key
from bnwsd.text import Span, Target, Text

_FIELDS = {"doc": str, "start": int, "end": int, "sentence": str, "sentence_start": int}


def read_labelled(
    path: str | os.PathLike[str],
    key: str | os.PathLike[str] | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Text]:
    """The texts of a file or folder that have labels, with only their labelled targets.

    Args:
        path: XML with inline answers, SemCor, CoNLL-U with `Sense=` in MISC, or JSON Lines as
            `bnwsd tag` writes them.
        key: A key file, whose answers take the place of any in the corpus.
        encoding: As in `Reader`.

    Raises:
        InputError: The input is malformed, or has no label at all.
    """
    reader = Reader(encoding=encoding)
    answers = None if key is None else read_key(key)
    paths = (os.path.isdir(path) and semcor_files(path)) or files(path)
    found = False
    for file in paths:
        if key is not None and os.path.realpath(file) == os.path.realpath(key):
            continue
        with open_source(file, reader.encoding) as source:
            for text in sift(_records(reader, source), None):
                if targets := _labelled(text.targets or (), answers):
                    found = True
                    yield replace(text, targets=targets)
    if not found and key is not None:
        raise InputError(f"{path} and {key} share no instance id; give this corpus's own key")
    if not found:
        raise InputError(f"{path} has no word with a sense; label some, or give its key file")


def _records(reader: Reader, source: Source) -> Iterable[Text | InputError]:
    match reader.format_of(source):
        case "xml":
            return reader.records(source)
        case "conllu":
            return conllu_texts(source, labelled=True)
        case "jsonl":
            return _corrected_texts(source)
    raise InputError(
        f"{source.name} is in no labelled format; give corpus XML, CoNLL-U, "
        "or the output of `bnwsd tag --format jsonl` with your corrections"
    )


def _labelled(
    targets: Iterable[Target], answers: Mapping[str, tuple[str, ...]] | None
) -> tuple[Target, ...]:
    if answers is not None:
        targets = (replace(target, senses=answers.get(target.id, ())) for target in targets)
    return tuple(target for target in targets if target.senses)


def _corrected_texts(source: Source) -> Iterator[Text]:
    """Each document, put together from the sentences of its lines, which may be in any order."""
    documents: dict[str, dict[tuple[int, str], dict[tuple[Span, ...], Target]]] = {}
    for found in json_objects(source):
        if isinstance(found, InputError):
            raise found
        place, record = source.place(found[0]), found[1]
        parts = _parts(record, place)
        sentences = documents.setdefault(record["doc"], {})
        words = sentences.setdefault((record["sentence_start"], record["sentence"]), {})
        words.pop(parts, None)  # Of two lines for one word, the later is the correction.
        if keys := record["sense_key"]:
            keys = keys if isinstance(keys, list) else [keys]
            words[parts] = labelled_target(record["doc"], parts, keys, place)
    for name, sentences in documents.items():
        starts, targets, length = [], [], 0
        for (start, sentence), words in sorted(sentences.items(), key=lambda item: item[0]):
            starts.append(length)
            for parts in sorted(words):
                moved = tuple((low - start + length, high - start + length) for low, high in parts)
                targets.append(replace(words[parts], parts=moved))
            length += len(sentence) + 1
        text = " ".join(sentence for _, sentence in sorted(sentences))
        yield Text(text, name, None, tuple(starts), tuple(targets))


def _parts(record: Mapping[str, Any], place: str) -> tuple[Span, ...]:
    """A line's spans, once they are known to lie in its sentence and to spell its `text`."""
    wrong = [name for name, kind in _FIELDS.items() if type(record.get(name)) is not kind]
    if wrong or "sense_key" not in record:
        raise InputError(
            f"{place}: the field {(wrong or ['sense_key'])[0]!r} is missing or of the wrong type; "
            "correct `sense_key` in the output of `bnwsd tag --format jsonl`, and keep the rest"
        )
    origin, sentence = record["sentence_start"], record["sentence"]
    parts = record.get("parts") or [[record["start"], record["end"]]]
    if isinstance(parts, list) and all(isinstance(p, list) and len(p) == 2 for p in parts):
        edges = [origin, *(edge for part in parts for edge in part), origin + len(sentence)]
        if (
            all(type(edge) is int for edge in edges)
            and edges == sorted(edges)
            and all(low < high for low, high in parts)
            and record.get("text") in (None, sentence[edges[1] - origin : edges[-2] - origin])
        ):
            return tuple((low, high) for low, high in parts)
    raise InputError(
        f"{place}: the offsets do not mark `text` in `sentence`; "
        "they count characters from the document's start, as `sentence_start` does"
    )
