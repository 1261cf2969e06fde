"""Each token's spelling, letter case and surroundings, as arrays."""

from collections.abc import Callable, Collection
from enum import IntEnum

import numpy as np

from bnwsd.arrays import Array, offsets_of, row_sums, rows_of
from bnwsd.batch import DEP, DEPS, TAG, TAGS, Tokens
from bnwsd.candidates.closed import TITLES
from bnwsd.candidates.entries import Entries, Name
from bnwsd.candidates.spellings import Spelling, Spellings


class Case(IntEnum):
    """What a token's letter case says. Stored weights depend on these numbers."""

    NO_LETTERS = 0
    LOWER = 1
    INITIAL = 2
    CAPITALISED = 3
    ACRONYM = 4


def tag_set(tags: str) -> Array:
    """[tag] whether it is one of these."""
    return np.isin(np.arange(len(TAGS)), [TAG[tag] for tag in tags.split()])


def dep_set(deps: str) -> Array:
    """[dep] whether it is one of these."""
    return np.isin(np.arange(len(DEPS)), [DEP[dep] for dep in deps.split()])


_IS_VERB = tag_set("VB VBD VBG VBN VBP VBZ")
_IS_OPEN = _IS_VERB | tag_set("NN NNS NNP NNPS JJ JJR JJS RB RBR RBS FW XX ADD")
IS_PROPER = tag_set("NNP NNPS")
_COMMON_TAG = np.arange(len(TAGS))
_COMMON_TAG[[TAG["NNP"], TAG["NNPS"]]] = TAG["NN"], TAG["NNS"]
_CHILD_BIT = sum(
    dep_set(deps) << bit
    for bit, deps in enumerate(
        ["det poss", "dobj pobj pcomp", "nsubj nsubjpass", "aux auxpass", "agent", "advmod"]
    )
)
OBJECT_BIT = 2


class Context:
    """[token] arrays that the choices of words and of multiwords share.

    Attributes:
        tokens: The batch.
        spellings: [form] what WordNet holds for it.
        code: The hash of the folded spelling.
        case: Its `Case`. Capitals in a heading count as lower case, unless they begin a name.
        tag: The tag; a common noun's for a word that only a heading capitalises.
        is_first: Whether it starts its sentence.
        is_last: Whether it ends its sentence.
        is_joint: Whether it is a hyphen, slash or apostrophe that touches a word before it.
        is_titled: Whether it is in a name that follows a title such as "Mr.".
        children: A bit for each kind of dependant that it has.
        classes: A bit for each part of speech that WordNet has it in.
    """

    def __init__(self, tokens: Tokens, spellings: Spellings, entries: Entries) -> None:
        self.tokens = tokens
        self.spellings = [spellings.of(form) for form in tokens.forms]
        self.code = np.array([spelling.code for spelling in self.spellings], np.int64)[tokens.form]
        self.is_first = np.zeros(len(tokens), bool)
        self.is_first[tokens.sentence_offsets[:-1]] = True
        self.is_last = np.roll(self.is_first, -1)
        touches = self.before(tokens.end, -1) == tokens.start
        self.is_joint = self.among(("-", "/", "'")) & touches
        self.is_verb = _IS_VERB[tokens.tag]
        self.is_open = _IS_OPEN[tokens.tag]
        self.children = np.zeros(len(tokens), np.int64)
        np.bitwise_or.at(self.children, tokens.head, _CHILD_BIT[tokens.dep])

        self.form_offsets = offsets_of([len(spelling.analyses) for spelling in self.spellings])
        analyses = [analysis for spelling in self.spellings for analysis in spelling.analyses]
        self.form_analyses = np.array(analyses, np.int64).reshape(-1, 2)
        entry, form = self.form_analyses[:, 0], rows_of(self.form_offsets)
        classes = np.zeros(len(self.spellings), np.int64)
        np.bitwise_or.at(classes, form, 1 << entries.pos[entry])
        self.classes = classes[tokens.form]
        common = entries.is_common[entry] & (entries.name[entry] != Name.FORENAME)
        is_common = (row_sums(common.astype(np.int64), self.form_offsets) > 0)[tokens.form]
        forename = row_sums((entries.name[entry] == Name.FORENAME) * 1, self.form_offsets) > 0
        self._read_case(is_common & ~forename[tokens.form])

    def where(self, test: Callable[[Spelling], bool]) -> Array:
        """[token] whether its spelling passes a test."""
        return np.array([test(spelling) for spelling in self.spellings], bool)[self.tokens.form]

    def among(self, words: Collection[str]) -> Array:
        """[token] whether it is one of these folded words."""
        return np.array([s.word in words for s in self.spellings], bool)[self.tokens.form]

    def before(self, values: Array, missing: int = 0) -> Array:
        """[token] the value of the token before it in its sentence."""
        shifted = np.concatenate([values[-1:], values[:-1]])
        shifted[self.is_first] = missing
        return shifted

    def after(self, values: Array, missing: int = 0) -> Array:
        """[token] the value of the token after it in its sentence."""
        shifted = np.concatenate([values[1:], values[:1]])
        shifted[self.is_last] = missing
        return shifted

    def elsewhere(self, marked: Array) -> Array:
        """[token] whether the same word is marked anywhere in its part."""
        key = self.tokens.part << 32 | self.code
        return np.isin(key, key[marked])

    def _read_case(self, is_common: Array) -> None:
        tokens = self.tokens
        case = np.array([_case(form) for form in tokens.forms], np.int64)[tokens.form]
        capital, proper = case >= Case.CAPITALISED, IS_PROPER[tokens.tag]
        is_title = self.where(lambda spelling: spelling.word.rstrip(".") in TITLES) & capital
        follows_title = self.before(is_title) | self.before(self.before(is_title) & (case == 0))
        self.is_titled = _run_from(follows_title & capital, capital & proper & ~self.is_first)

        is_long = self.where(lambda spelling: len(spelling.word) > 4)
        telling = (
            (case == Case.LOWER) & (is_long | ~_IS_MINOR[tokens.tag]) & ~self.before(self.is_joint)
        )
        telling &= ~self.where(lambda spelling: "'" in spelling.word)
        in_heading = row_sums(telling * 1, tokens.sentence_offsets)[tokens.sentence] == 0
        upper = case == Case.ACRONYM
        shouted = upper & (self.before(upper) | self.after(upper)) & (~proper | is_long)
        named = _run_from(capital & proper & ~is_common, capital & proper & ~self.is_first)
        is_acronym = upper & proper & ~is_long & ~shouted
        plain = capital & (in_heading | shouted) & ~(named | self.is_titled | is_acronym)

        opening = self.is_first | self.before(_OPENS[tokens.tag])
        case[(case == Case.CAPITALISED) & opening] = Case.INITIAL
        case[plain] = np.where(opening[plain], Case.INITIAL, Case.LOWER)
        self.case = case
        self.tag = np.where(plain, _COMMON_TAG[tokens.tag], tokens.tag)


_IS_MINOR = tag_set("DT IN CC TO RP POS")
_OPENS = tag_set("`` : NFP")


def _case(form: str) -> int:
    if form.islower():
        return Case.LOWER.value
    if form.isupper() and len(form) > 1:
        return Case.ACRONYM.value
    return Case.CAPITALISED.value if form != form.lower() else Case.NO_LETTERS.value


def _run_from(starts: Array, continues: Array) -> Array:
    """[token] whether it is a start, or is joined to one by tokens that continue."""
    index = np.arange(len(starts))
    return starts[np.maximum.accumulate(np.where(starts | ~continues, index, 0))]
