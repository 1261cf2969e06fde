"""Turning a corpus's tokens back into the text that a person would have typed."""

import re
from dataclasses import dataclass, field

from bnwsd.text import Span

_RESTORED = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "`": "'", "&amp;": "&",
}  # fmt: skip
_OPENING = frozenset("([{$£€#“‘/")
_CLOSING = re.compile(r"[,.;:?!%)\]}”’/…]+|n['’]t|['’](?:s|re|ve|ll|d|m)", re.IGNORECASE)
_INNER_UNDERSCORE = re.compile(r"(?<=[^_])_(?=[^_])")
_SPLIT_APOSTROPHE = re.compile(r" ' | (?='s\b|n't\b)")
_SENTENCE_END = re.compile(r"""[.?!…]["'”’)\]]*$""")
_FUSED = {("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")}


@dataclass
class Prose:
    """Collects Penn Treebank tokens and the places where sentences and paragraphs start."""

    tokens: list[str] = field(default_factory=list)
    _sentences: set[int] = field(default_factory=set)
    _paragraphs: set[int] = field(default_factory=set)
    _joined: set[int] = field(default_factory=set)

    def add(self, token: str, *, joined: bool = False) -> int:
        """Add a token that is not empty, and return its index. `joined` forbids a space before."""
        if joined:
            self._joined.add(len(self.tokens))
        self.tokens.append(token)
        return len(self.tokens) - 1

    def start_sentence(self) -> None:
        """Let the next token start a sentence."""
        self._sentences.add(len(self.tokens))

    def start_paragraph(self) -> None:
        """Let the next token start a paragraph."""
        self._paragraphs.add(len(self.tokens))

    def write(self) -> tuple[str, list[Span], tuple[int, ...] | None]:
        """The text, each token's span, and the sentences' starts if any were marked."""
        pieces: list[str] = []
        spans: list[Span] = []
        end, opened = 0, True
        quotes = _Quotes(paired="''" in self.tokens)
        for index, token in enumerate(self.tokens):
            word = _spelling(token)
            if index in self._paragraphs:
                quotes.forget()
            opens = quotes.opens(token, after_opening=opened or index in self._sentences)
            closes = opens is False or _CLOSING.fullmatch(word) is not None
            if index == 0:
                gap = ""
            elif index in self._paragraphs:
                gap = "\n\n"
            elif index in self._sentences:
                # A heading has no full stop, so only a blank line shows where it ends.
                ended = _SENTENCE_END.search("".join(pieces[-8:]))
                gap = "" if opens is False else " " if ended or closes else "\n\n"
            elif opened or closes or index in self._joined:
                gap = ""
            else:
                gap = "" if (pieces[-1].lower(), word) in _FUSED else " "
            pieces += (gap, word)
            spans.append((end + len(gap), end + len(gap) + len(word)))
            end, opened = spans[-1][1], bool(opens) or word in _OPENING
        marked = sorted({0} | self._sentences)
        starts = tuple(spans[index][0] for index in marked if index < len(spans))
        return "".join(pieces), spans, starts if self._sentences else None


@dataclass
class _Quotes:
    """Tells opening quotes from closing ones.

    Attributes:
        paired: Whether the source closes with `''`. Some corpora write two grave accents for both.
    """

    paired: bool
    _inside: bool = False

    def opens(self, token: str, *, after_opening: bool) -> bool | None:
        """Whether a token opens a quotation, or None if it is no quote."""
        if token == "`":
            return True
        if token == "'":
            return after_opening
        if token not in ("``", "''", '"'):
            return None
        self._inside = token != "''" and ((token == "``" and self.paired) or not self._inside)
        return self._inside

    def forget(self) -> None:
        self._inside = False


def _spelling(token: str) -> str:
    if token.isalpha():
        return token
    word = _INNER_UNDERSCORE.sub(" ", _RESTORED.get(token, token)).replace("\\/", "/")
    return _SPLIT_APOSTROPHE.sub(lambda found: found[0].strip(), word)
