"""Reading texts and corpora, and writing their tags."""

import os
from collections.abc import Iterator
from pathlib import Path

from bnwsd.corpora.safe_xml import stream_elements
from bnwsd.corpora.semcor import semcor_text
from bnwsd.corpora.senseval import all_words_text, lexical_sample_text
from bnwsd.text import Text


def read(path: str | os.PathLike[str]) -> Iterator[Text]:
    """The texts in a file."""
    name = os.fspath(path)
    wanted = frozenset({"text", "context", "instance"})
    for element, ancestors in stream_elements([Path(path).read_bytes()], name, wanted):
        if element.name == "context":
            yield semcor_text(element, name)
        elif element.name == "text":
            yield all_words_text(element, name)
        else:
            yield lexical_sample_text(element, ancestors[-1], name)


def read_semcor(folder: str | os.PathLike[str]) -> Iterator[Text]:
    """SemCor's documents, sorted by id."""
    for path in sorted(Path(folder).rglob("br-*"), key=lambda path: path.name):
        yield from read(path)
