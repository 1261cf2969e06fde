"""The base forms that a word may have, by WordNet's exception lists and by suffix rules."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum

from bnwsd.candidates.closed import AUXILIARIES, NEVER_CONTENT
from bnwsd.lexicon import Lexicon
from bnwsd.parsing.view import plain_view, visible

NOUN, VERB, ADJECTIVE, ADVERB = range(4)


class Inflection(IntEnum):
    """How a spelling differs from its lemma. Stored weights depend on these numbers."""

    NONE = 0
    S = 1
    ED = 2
    ING = 3
    ER = 4
    EST = 5
    IRREGULAR = 6


Base = tuple[str, int, Inflection]
"""A possible lemma, which WordNet may lack, with its part of speech."""

_RULES = (
    (NOUN, Inflection.S, "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y men>man sful>ful"),
    (NOUN, Inflection.IRREGULAR, "ae>a ses>sis ata>a ia>ium"),
    (VERB, Inflection.S, "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y"),
    (VERB, Inflection.ED, "ed>e ed> ied>y"),
    (VERB, Inflection.ING, "ing>e ing> ying>ie in'>e in'>"),
    (ADJECTIVE, Inflection.ER, "er> er>e ier>y"),
    (ADJECTIVE, Inflection.EST, "est> est>e iest>y"),
    (ADVERB, Inflection.ER, "er> er>e ier>y"),
    (ADVERB, Inflection.EST, "est> est>e iest>y"),
)
_BY_LAST_LETTER: dict[str, list[tuple[str, str, int, Inflection]]] = {}
for _pos, _inflection, _rules in _RULES:
    for _suffix, _ending in (rule.split(">") for rule in _rules.split()):
        _BY_LAST_LETTER.setdefault(_suffix[-1], []).append((_suffix, _ending, _pos, _inflection))

# After one short vowel, a single consonant shows a lost "e": "hoped" is of "hope", not "hop".
_SHORT = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})
_BRITISH = (
    (re.compile(r"(?<=\w\w[iy])s(?=(?:e[sdr]?|ers|ing|ations?|ational|able)$)"), "z"),
    (re.compile(r"(?<=\w\w\w)our"), "or"),
    (re.compile(r"(?<=\w)[ao]e(?=\w\w)"), "e"),
)


def fold(spelling: str) -> str:
    """A spelling in lower case and without accents or ligatures, as WordNet has its lemmas."""
    if spelling.isascii() and spelling.isprintable():
        return spelling.lower()
    plain = unicodedata.normalize("NFKD", visible(plain_view(spelling)))
    return plain.casefold().translate(_LETTERS)


def bases(word: str, lexicon: Lexicon) -> list[Base]:
    """What a folded word may be an inflection of."""
    if word in AUXILIARIES:
        plural = [("doe", NOUN, Inflection.S)] if word == "does" else []
        return [(lemma, VERB, Inflection.IRREGULAR) for lemma in AUXILIARIES[word]] + plural
    if word in NEVER_CONTENT:
        return []
    found = [
        (lemma, pos, _irregular_inflection(word, pos))
        for pos, table in enumerate(lexicon.exceptions)
        for lemma in table.get(word, ())
    ]
    # WordNet lists a word as its own exception to stop the rules, as for "bed" and "archer".
    stopped = [pos for lemma, pos, _ in found if lemma == word]
    found += [base for base in _by_rule(word) if base[1] not in stopped]
    return [base for base in found if base[0] != word]


def american(word: str) -> str:
    """A word with its British spellings replaced, for those that WordNet does not list."""
    for pattern, replacement in _BRITISH:
        word = pattern.sub(replacement, word)
    return word


def _by_rule(word: str) -> Iterator[Base]:
    for suffix, ending, pos, inflection in _BY_LAST_LETTER.get(word[-1:], ()):
        if not word.endswith(suffix) or word.endswith("ss"):
            continue
        stem = word[: -len(suffix)]
        if len(stem + ending) < 2:
            continue
        adds_vowel = not ending and inflection != Inflection.S
        if not (adds_vowel and _SHORT.fullmatch(stem) and stem[-1] != "s"):
            yield stem + ending, pos, inflection
        if adds_vowel and len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsfzeo":
            yield stem[:-1], pos, inflection


def _irregular_inflection(word: str, pos: int) -> Inflection:
    if pos == VERB:
        return {"ng": Inflection.ING, "es": Inflection.S}.get(word[-2:], Inflection.ED)
    if pos == NOUN:
        return Inflection.S if word.endswith("s") else Inflection.IRREGULAR
    return Inflection.EST if word.endswith("st") else Inflection.ER
