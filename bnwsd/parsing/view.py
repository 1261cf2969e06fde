"""The text as the parser should see it. A view has the length of its text, so offsets hold."""

import functools
import re
import string
import unicodedata

INVISIBLE = "\0"
"""Stands for a character that neither spells a word nor ends one, such as a soft hyphen."""

ACCENT = "\1"
"""Stands for a combining mark, which belongs to the token before it."""

PICTURES = "\u2190-\u2bff\ufffc\ufffd\U0001f000-\U0001faff"
"""Emoji, arrows, boxes and replacement characters, as the inside of a character class."""

_PLAIN = {
    **dict.fromkeys("‘’‚‛′ʼ´‹›", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("\u2010\u2011\u2212", "-"),
    **dict.fromkeys("\n\r\f\x85\u2028\u2029", "\n"),
}
# A terminal's colour code, or one character.
_UNUSUAL = re.compile(r"\x1b\[[0-9;]{0,20}m|[^\n -~]")
_BROKEN_WORD = re.compile(r"(?<=[A-Za-z][-\0]) *\n *(?=\w)(?!(?:and|or|to)\s)")

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_CLAUSE = re.compile(
    r"(?:[^.!?:\n]+|\n(?! *\n)|[.!?:](?=\w)|(?i:(?<=\b(?:mr|ms|dr))|(?<=\bmrs))\.)+"
)
_MINOR = "a|an|the|and|or|but|nor|as|at|by|for|from|in|into|of|on|over|to|up|vs|with|is|are"
_UNCAPITALISED = re.compile(rf"(?<![\w'\0\1-])(?!(?:{_MINOR})\b)[a-z]")
_CAPITALISED = re.compile(r"(?<![\w'\0\1])[A-Z][A-Za-z'\0\1]*(?![\d.])")
_SHOUTED = re.compile(r"(?<![\w'\0\1])[A-Z][A-Z'\0\1]*(?:[ \n-]+[A-Z][A-Z'\0\1]*){2,}(?!\w)")
_KEPT_CAPITAL = re.compile(
    r"\b(?i:mrs?|ms|dr)\b\.?\s*[a-z]"  # A title, and the name after it.
    r"|^[ -/:-@\n]*(?!(?:mrs?|ms|dr)\b)[a-z]"  # The first letter.
    r"|\bi\b|\b[a-z](?:\.[a-z]\b)+"  # "I", and initials.
)
_TITLE_CAPITAL = re.compile(r"\b[A-Z](?=[a-z\0\1]| [A-Z])")


def plain_view(text: str) -> str:
    """The text with one kind of space, line end, quote and hyphen, and without accents."""
    if text.isascii() and text.isprintable():
        return text
    view = _UNUSUAL.sub(lambda match: _plain(match[0]), text.replace("\r\n", " \n"))
    if "\n" not in view:
        return view
    return _BROKEN_WORD.sub(lambda match: INVISIBLE * len(match[0]), view)


def sentence_case(view: str) -> str:
    """A plain view with ALL CAPS and Title Case undone, since the parser takes both for names."""
    return _CLAUSE.sub(lambda match: _recased(match[0]), view)


def visible(spelling: str) -> str:
    """A slice of a view, less the characters that stand for nothing."""
    return " ".join(spelling.replace(INVISIBLE, "").replace(ACCENT, "").split())


@functools.lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if len(character) > 1:
        return INVISIBLE * len(character)
    category = unicodedata.category(character)
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isspace():
        return " "
    if category in ("Cc", "Cf"):
        return INVISIBLE if category == "Cf" else " "
    if category[0] == "M":
        return ACCENT
    if category == "Cs":
        return "\ufffd"
    base = [c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)]
    is_ascii = len(base) == 1 and " " < base[0] <= "~"
    return base[0] if is_ascii and category not in ("No", "Sm") else character


def _recased(clause: str) -> str:
    if _UNCAPITALISED.search(clause):
        return _SHOUTED.sub(lambda match: _lowered(match[0]), clause)
    if clause.isupper():
        return _lowered(clause) if len(clause.split()) > 1 or len(clause.strip()) > 5 else clause
    if len(_CAPITALISED.findall(clause)) < 3:
        return clause
    lowered = _TITLE_CAPITAL.sub(lambda match: match[0].lower(), clause)
    return _KEPT_CAPITAL.sub(lambda match: match[0].title(), lowered)


def _lowered(words: str) -> str:
    return _KEPT_CAPITAL.sub(lambda match: match[0].title(), words.translate(_LOWER))
