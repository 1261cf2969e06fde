"""The XML of the SENSEVAL and SemEval tasks, and of the unified evaluation framework."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import groupby

from bnwsd.corpora.prose import Prose
from bnwsd.corpora.safe_xml import Element
from bnwsd.errors import InputError
from bnwsd.text import Span, Target, Text, Token

_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "S": "a"}
_POS_BY_INITIAL = {"N": "n", "V": "v", "A": "a", "J": "a", "R": "r"}
_PENN_OR_LETTER = re.compile(r"[NVAJR]|(?:NN|NP|VB|VV|VH|JJ|RB)[A-Z]{0,2}")
_TRACE = re.compile(r"\*(?:[A-Z?]+\*(?:-\d+)?|-\d+)")  # The Treebank's unspoken words.
_TARGETS = ("instance", "head")
_WORDS = (*_TARGETS, "wf", "sat")
_REACH = 100  # In tokens. A satellite further off belongs to another head and shares its id.
_ITEM = re.compile(r"(.+)[.-]([nvar])")


def all_words_text(element: Element, source: str) -> Text:
    """A `text` element, with a target for each `instance` or `head`."""
    name = element.attributes.get("id", source)
    passage = _Passage(source)
    passage.read(element)
    text, spans, sentences = passage.prose.write()
    targets = []
    for index, word in passage.words.items():
        if word.name in _TARGETS:
            parts = tuple(spans[token] for token in passage.parts(index))
            targets.append(Target(_id(word, source), parts, _lemma(word), _pos(word) or None, name))
    targets.sort(key=lambda target: target.parts[0])
    return Text(text, name, passage.tokens(spans), sentences, tuple(targets))


def lexical_sample_text(instance: Element, lexelt: Element, source: str) -> Text:
    """An `instance` element, with its first head as the one target."""
    name = _id(instance, source)
    passage = _Passage(source)
    for context in instance.children("context"):
        passage.read(context)
    heads = [index for index, word in passage.words.items() if word.name == "head"]
    if not heads:
        raise InputError(
            f"{source}, line {instance.line}: instance {name!r} has no <head> in a <context>; "
            "mark the word to tag"
        )
    item = lexelt.attributes.get("item", "").strip()
    named = _ITEM.fullmatch(item)
    lemma, pos = named.groups() if named else (item, _pos(lexelt))
    text, spans, sentences = passage.prose.write()
    parts = tuple(spans[token] for token in passage.parts(heads[0]))
    senses = tuple(
        answer.attributes["senseid"]
        for answer in instance.children("answer")
        if "senseid" in answer.attributes
    )
    # With satellites, the word is a multiword that the item does not name: "call" + "for".
    lemma = "_".join(lemma.lower().split()) if len(parts) == 1 else ""
    target = Target(name, parts, lemma or None, pos or None, item or name, senses)
    return Text(text, name, None, sentences, (target,))


@dataclass
class _Passage:
    """Running text in which some words are elements.

    Attributes:
        source: The file's name.
        words: The marked words, by their index among the tokens.
    """

    source: str
    prose: Prose = field(default_factory=Prose)
    words: dict[int, Element] = field(default_factory=dict)
    _satellites: dict[str, list[int]] = field(default_factory=dict)
    _crowded: int = 0
    _touching: bool = False

    def read(self, element: Element) -> None:
        for is_text, items in groupby(element.content, lambda item: isinstance(item, str)):
            if is_text:
                self._read_unmarked("".join(map(str, items)))
                continue
            for item in items:
                assert isinstance(item, Element)
                self._read_element(item)

    def parts(self, head: int) -> list[int]:
        """A head's token and its satellites'. An id may be missing, or name several tokens."""
        tokens = {head}
        for name in self.words[head].attributes.get("sats", "").split():
            if candidates := self._satellites.get(name):
                at = bisect_left(candidates, head)
                tokens.add(min(candidates[max(at - 1, 0) : at + 1], key=lambda t: abs(t - head)))
        return sorted(token for token in tokens if abs(token - head) <= _REACH)

    def tokens(self, spans: list[Span]) -> tuple[Token, ...] | None:
        """The tokens, or None for prose, which shows by having many words to a line."""
        if 2 * self._crowded > len(spans) - len(self.words):
            return None
        return tuple(
            Token(*span, _lemma(word), _pos(word)) if (word := self.words.get(at)) else Token(*span)
            for at, span in enumerate(spans)
        )

    def _read_element(self, element: Element) -> None:
        if element.name in _WORDS:
            if token := " ".join(element.text.split()):
                joined = self._touching and element.name != "wf"
                index = self.prose.add(token, joined=joined)
                self.words[index] = element
                self._satellites.setdefault(element.attributes.get("id", ""), []).append(index)
                self._touching = False
            elif element.name in _TARGETS:
                raise InputError(
                    f"{self.source}, line {element.line}: <{element.name}> is empty; "
                    "put the word to tag inside it"
                )
            return
        if element.name in ("s", "sentence"):
            self.prose.start_sentence()
        elif element.name == "p":
            self.prose.start_paragraph()
        self.read(element)

    def _read_unmarked(self, text: str) -> None:
        joined = not text[:1].isspace()
        for line in text.split("\n"):
            tokens = line.split()
            self._crowded += len(tokens) if len(tokens) > 1 else 0
            for token in tokens:
                if not _TRACE.fullmatch(token):
                    self.prose.add(token, joined=joined)
                joined = False
        self._touching = not text[-1:].isspace()


def _id(element: Element, source: str) -> str:
    name = element.attributes.get("id", "").strip()
    if not name:
        raise InputError(
            f"{source}, line {element.line}: <{element.name}> has no id; give each one its own"
        )
    return name


def _lemma(word: Element) -> str | None:
    return "_".join(word.attributes.get("lemma", "").lower().split()) or None


def _pos(word: Element) -> str | None:
    tag = word.attributes.get("pos", "").strip().upper()
    if tag in ("", "UNK"):
        return None
    return _POS_BY_INITIAL[tag[0]] if _PENN_OR_LETTER.fullmatch(tag) else _POS.get(tag, "")
