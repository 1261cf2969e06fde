"""SemCor: the Brown texts that Princeton tagged with senses."""

import re
from collections.abc import Iterator

from bnwsd.corpora.labels import lemma_and_pos
from bnwsd.corpora.prose import Prose
from bnwsd.corpora.safe_xml import Element
from bnwsd.text import Target, Text, Token

_KINDS_OF_NAME = ("person", "group", "location")
_BACKWARDS = re.compile(r"-[1-9][0-9]?")
_BARE_VALUE = re.compile(r"""(?<=\s)(\w+)=([^\s"<>]+)(?=[\s>])""")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")


def as_xml(sgml: str) -> str:
    """SemCor as Princeton wrote it, in SGML without quotes, as XML."""
    return _BARE_AMPERSAND.sub("&amp;", _BARE_VALUE.sub(r'\1="\2"', sgml))


def semcor_text(context: Element, default_id: str) -> Text:
    """A `context` element, with a target for each word that has a sense."""
    name = context.attributes.get("filename", default_id)
    prose = Prose()
    tagged: list[tuple[str, list[int], tuple[str, ...]]] = []
    for number, sentence in enumerate(_sentences(context, prose)):
        prose.start_sentence()
        spelt = [(e, e.text.strip()) for e in sentence.content if isinstance(e, Element)]
        words = [word for word, spelling in spelt if spelling]
        indices = [prose.add(spelling) for _, spelling in spelt if spelling]
        parts = {at: [indices[at]] for at, word in enumerate(words) if "lexsn" in word.attributes}
        for at, word in enumerate(words):
            # `dc` leads from a later part of a split multiword back to the part that has the tag.
            if "dc" in word.attributes and _BACKWARDS.fullmatch(word.attributes["dc"]):
                parts.get(at + int(word.attributes["dc"]), []).append(indices[at])
        labelled = [(tokens, keys) for at, tokens in parts.items() if (keys := _keys(words[at]))]
        tagged += [(f"{name}.s{number:03}.t{n:03}", *word) for n, word in enumerate(labelled)]

    text, spans, sentences = prose.write()
    tokens = [Token(*span) for span in spans]
    targets = []
    for identifier, indices, keys in tagged:
        lemma, pos = lemma_and_pos(keys[0])
        tokens[indices[0]] = Token(*spans[indices[0]], lemma, pos)
        targets.append(Target(identifier, tuple(spans[i] for i in indices), lemma, pos, name, keys))
    return Text(text, name, tuple(tokens), sentences, tuple(targets))


def _sentences(element: Element, prose: Prose) -> Iterator[Element]:
    for child in element.content:
        if isinstance(child, Element) and child.name == "s":
            yield child
        elif isinstance(child, Element):
            prose.start_paragraph()
            yield from _sentences(child, prose)


def _keys(word: Element) -> tuple[str, ...]:
    """A word's senses, less those that WordNet has since lost, which are numbered 0."""
    attributes = word.attributes
    lemma = attributes.get("lemma")
    if not lemma or ("pn" in attributes and lemma in _KINDS_OF_NAME):
        return ()
    numbers = attributes.get("wnsn", "").split(";")
    return tuple(
        f"{lemma}%{sense}"
        for at, sense in enumerate(attributes["lexsn"].split(";"))
        if numbers[min(at, len(numbers) - 1)] != "0"
    )
