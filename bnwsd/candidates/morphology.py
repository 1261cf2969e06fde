"""The base forms that a word may have, by WordNet's exception lists and by suffix rules."""

import functools
import re
import unicodedata

from bnwsd.candidates.closed import AUXILIARIES, FUNCTION_WORDS
from bnwsd.lexicon import Lexicon
from bnwsd.parsing.view import plain_view, visible

NOUN, VERB, ADJECTIVE, ADVERB = range(4)
ANY_POS = -1

BARE, S, ED, ING, ER, EST, IRREGULAR = range(7)
"""Inflections: how a spelling differs from its lemma. Stored weights depend on these numbers."""

Base = tuple[str, int, int]
"""A possible lemma, which WordNet may lack, with its part of speech and the inflection."""

_RULES = (
    (NOUN, S, "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y men>man sful>ful"),
    (NOUN, IRREGULAR, "ae>a ses>sis mata>ma"),
    (VERB, S, "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y"),
    (VERB, ED, "ed>e ed> ied>y"),
    (VERB, ING, "ing>e ing> ying>ie in'>e in'>"),
    (ADJECTIVE, ER, "er> er>e ier>y"),
    (ADJECTIVE, EST, "est> est>e iest>y"),
    (ADVERB, ER, "er> er>e ier>y"),
    (ADVERB, EST, "est> est>e iest>y"),
)
_SUFFIXES = [
    (suffix, ending, pos, inflection)
    for pos, inflection, rules in _RULES
    for suffix, ending in (rule.split(">") for rule in rules.split())
]
_BY_ENDING: dict[str, list[tuple[str, str, int, int]]] = {
    ending: [rule for rule in _SUFFIXES if ending.endswith(rule[0][-2:])]
    for ending in {suffix[-2:] for suffix, *_ in _SUFFIXES}
} | {"ss": []}

# After one short vowel, a single consonant shows a lost "e": "hoped" is of "hope", not "hop".
_SHORT = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})
_BRITISH = re.compile(
    r"(?<=\w\w[iy])(s)(?=e[sdr]?$|ers$|ing$|ation)|(?<=\wo)u(?=r)|\B[ao](?=e\w\w)"
)


def fold(spelling: str) -> str:
    """A spelling in lower case and without accents or ligatures, as WordNet has its lemmas."""
    if spelling.isascii() and spelling.isprintable():
        return spelling.lower()
    plain = unicodedata.normalize("NFKD", visible(plain_view(spelling)))
    return plain.casefold().translate(_LETTERS)


def american(word: str) -> str:
    """A word with its British spellings replaced, for those that WordNet does not list."""
    return _BRITISH.sub(lambda match: "z" if match[1] else "", word)


def bases(word: str, lexicon: Lexicon) -> list[Base]:
    """What a folded word may be an inflection of."""
    if word in AUXILIARIES:
        plural = [("doe", NOUN, S)] if word == "does" else []
        return [(AUXILIARIES[word], VERB, IRREGULAR), *plural]
    if word in FUNCTION_WORDS:
        return []
    found, stopped = [], []
    for pos, table in enumerate(lexicon.exceptions):
        if word in table:
            # WordNet lists a word as its own exception to stop the rules, as for "archer".
            stopped += [pos] * (word in table[word])
            inflection = _irregular_inflection(word, pos)
            found += [(lemma, pos, inflection) for lemma in table[word] if lemma != word]
    rules = _BY_ENDING.get(word[-2:], _BY_ENDING.get(word[-1:], []))
    for suffix, ending, pos, inflection in rules:
        if word.endswith(suffix) and pos not in stopped:
            for stem in _stems(word[: -len(suffix)], ending, suffix):
                if len(stem) > 1:
                    found.append((stem, pos, inflection))
    if word.endswith("ed") and word[:-2] in _strong_verbs(lexicon):
        # "singed" is of "singe", since the past of "sing" is "sang".
        has_e = lexicon.entry(word[:-1], VERB) >= 0
        return [base for base in found if not (has_e and base[0] == word[:-2])]
    return found


@functools.lru_cache(maxsize=1)
def _strong_verbs(lexicon: Lexicon) -> frozenset[str]:
    table = lexicon.exceptions[VERB]
    pasts = (form for form in table if not form.endswith(("ed", "ing", "s")))
    return frozenset(lemma for form in pasts for lemma in table[form])


def _stems(stem: str, ending: str, suffix: str) -> tuple[str, ...]:
    if ending or suffix == "s":
        return (stem + ending,)
    if _SHORT.fullmatch(stem):
        return ()
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsfzeo":
        return stem, stem[:-1]
    return (stem,)


def _irregular_inflection(word: str, pos: int) -> int:
    if pos == VERB:
        return ING if word.endswith("ing") else S if word.endswith("s") else ED
    if pos == NOUN:
        return S if word.endswith("s") else IRREGULAR
    return EST if word.endswith("st") else ER
