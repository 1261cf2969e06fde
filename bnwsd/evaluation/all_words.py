"""A unified corpus stripped back to SENSEVAL-2's all-words format, and scored from there."""

from __future__ import annotations

import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape, quoteattr

from bnwsd import corpora
from bnwsd.scoring import Score, read_key, score_files

if TYPE_CHECKING:
    from bnwsd.tagger import Tagger


def score_as_all_words(tagger: Tagger, data: Path, gold: Path) -> Score:
    """Rewrite a corpus and its key, then read, tag, write and score as a participant would."""
    with tempfile.TemporaryDirectory() as folder:
        task, key, answers = (Path(folder, name) for name in ("task.xml", "key", "answers"))
        task.write_text("\n".join(all_words_lines(data)), "utf-8")
        texts = list(corpora.read(task))
        right = read_key(gold)
        targets = (target for text in texts for target in text.targets or ())
        key.write_text(
            "".join(f"{t.item} {t.id} {' '.join(right[t.id])}\n" for t in targets if t.id in right),
            "utf-8",
        )
        with answers.open("w", encoding="utf-8") as stream:
            corpora.write(tagger.pipe(texts), stream, "senseval")
        return score_files(answers, key)


def all_words_lines(data: Path) -> Iterator[str]:
    """The corpus with a token to a line, and no lemmas, parts of speech or sentence marks.

    An instance of several words becomes its first word as the head, and the rest as satellites.
    """
    yield from ('<?xml version="1.0"?>', '<corpus lang="en">')
    for text in ET.parse(data).iter("text"):
        yield f"<text id={quoteattr(text.attrib['id'])}>"
        for token in text.iterfind("sentence/*"):
            words = escape(token.text or "").split()
            yield from _head(token.attrib["id"], words) if token.tag == "instance" else words
        yield "</text>"
    yield "</corpus>"


def _head(name: str, words: list[str]) -> Iterator[str]:
    satellites = {f"{name}.{number}": word for number, word in enumerate(words[1:], 1)}
    listed = f" sats={quoteattr(' '.join(satellites))}" if satellites else ""
    yield f"<head id={quoteattr(name)}{listed}>{words[0]}</head>"
    for satellite, word in satellites.items():
        yield f"<sat id={quoteattr(satellite)}>{word}</sat>"
