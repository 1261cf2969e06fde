"""Telling the kinds of XML corpus apart, element by element."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bnwsd.corpora.safe_xml import Element, stream_elements
from bnwsd.corpora.semcor import as_xml, semcor_text
from bnwsd.corpora.senseval import all_words_text, lexical_sample_text
from bnwsd.corpora.source import MAX_ID, Source
from bnwsd.errors import InputError
from bnwsd.text import Text

_SGML = re.compile(r"""\s*<contextfile\s+concordance=[^"']""")


def xml_texts(source: Source) -> Iterator[Text | InputError]:
    """The texts of a SENSEVAL, SemEval, unified or SemCor file, or a bad one's error."""
    # All-words files give their answers last, so the texts that have heads wait for the end.
    waiting: list[Text] = []
    answers: dict[str, dict[str, None]] = {}
    seen = False
    for element, parent in _elements(source):
        seen = True
        if element.name == "answer":
            if "senseid" in element.attributes:
                head = element.attributes.get("head", "")
                answers.setdefault(head, {})[element.attributes["senseid"]] = None
            continue
        try:
            text = _text(element, parent, source.name)
        except InputError as error:
            yield error
            continue
        if waiting or (element.name == "text" and _has_heads(element)):
            waiting.append(text)
        else:
            yield text
    if not seen:
        raise InputError(
            f"{source.name}: a corpus with no <text>, <lexelt> or <context> in it; "
            "extract its text first, or tag it as it is with --input-format text"
        )
    for text in waiting:
        targets = (
            replace(target, senses=tuple(answers.get(target.id, target.senses)))
            for target in text.targets or ()
        )
        yield replace(text, targets=tuple(targets))


def _elements(source: Source) -> Iterator[tuple[Element, Element]]:
    sgml = _SGML.match(source.opening)
    if not (sgml or source.encoding):
        return stream_elements(source.chunks(), source.name)
    pieces = [as_xml(source.text())] if sgml else source.passages()
    chunks = (piece.encode("utf-8", "surrogatepass") for piece in pieces)
    return stream_elements(chunks, source.name, "utf-8")


def _text(element: Element, parent: Element, source: str) -> Text:
    names = (*map(element.attributes.get, ("id", "filename")), parent.attributes.get("item"))
    if any(len(name or "") > MAX_ID for name in names):
        raise InputError(
            f"{source}, line {element.line}: the id is over {MAX_ID:,} characters; shorten it"
        )
    if element.name == "context":
        return semcor_text(element, source)
    if element.name == "text":
        return all_words_text(element, source)
    if parent.name != "lexelt":
        raise InputError(
            f"{source}, line {element.line}: <instance> stands in <{parent.name}>; "
            "it belongs in a <text> or a <lexelt>"
        )
    return lexical_sample_text(element, parent, source)


def _has_heads(element: Element) -> bool:
    children = (item for item in element.content if isinstance(item, Element))
    return element.name == "head" or any(map(_has_heads, children))
