"""What a tagger reads: a text, with whatever its source already knows about it."""

import re
from dataclasses import dataclass

POS = ("n", "v", "a", "r")
"""WordNet's parts of speech. Arrays hold an index into this; `a` includes satellites."""

Span = tuple[int, int]
"""Character offsets into a text, as for slicing."""


@dataclass(frozen=True, slots=True)
class Token:
    """A token that the source gives, with any annotation that it has.

    Attributes:
        start: Offset of the first character. A token may hold spaces, as in "New York".
        end: Offset past the last character.
        lemma: The lemma, with underscores in a multiword.
        pos: One of `POS`, or "" where the source says that this is no content word.
        tag: The Penn Treebank tag, where the source is parsed.
        dep: The dependency label in the scheme of spaCy's English pipelines.
        head: Index of the head among the text's tokens; a root's own. None if not parsed.
    """

    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    tag: str | None = None
    dep: str | None = None
    head: int | None = None


@dataclass(frozen=True, slots=True)
class Target:
    """A word that a corpus asks about.

    Attributes:
        id: The instance id.
        parts: The word's spans in text order: several for a head with satellites.
        lemma: The lemma, where the corpus gives it.
        pos: One of `POS`, where the corpus gives it.
        item: The first column of a SENSEVAL answer: the text's id, or the lexical item.
        senses: The right sense keys, where the corpus is labelled.
    """

    id: str
    parts: tuple[Span, ...]
    lemma: str | None = None
    pos: str | None = None
    item: str | None = None
    senses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Text:
    """One document to tag.

    Attributes:
        text: The characters that every offset refers to.
        id: The path or id that output names it by.
        tokens: Given tokens, in order, or None to tokenise `text`.
        sentences: Offsets of the characters that start sentences, or None to find them.
        targets: The only words to report, in text order, or None to report all content words.
    """

    text: str
    id: str = ""
    tokens: tuple[Token, ...] | None = None
    sentences: tuple[int, ...] | None = None
    targets: tuple[Target, ...] | None = None

    def __repr__(self) -> str:
        return f"<Text {self.id!r}: {len(self.text):,} characters>"


def find_spelling(text: str, spelling: str) -> list[Span]:
    """Where a word or phrase stands whole in a text, in any case and with any white space."""
    words = spelling.replace("_", " ").split()
    pattern = r"(?<![^\W_])" + r"[\s_]+".join(map(re.escape, words)) + r"(?![^\W_])"
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)] if words else []
