"""Each token's spelling, letter case and surroundings, as arrays."""

from collections.abc import Callable

import numpy as np

from bnwsd.arrays import Array, offsets_of, rows_of, runs
from bnwsd.batch import DEPS, TAGS, Tokens
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.spellings import Spellings


def tag_set(tags: str) -> Array:
    """[tag] whether it is one of these."""
    return np.array([tag in tags.split() for tag in TAGS])


def dep_set(deps: str) -> Array:
    """[dep] whether it is one of these."""
    return np.array([dep in deps.split() for dep in DEPS])


DETERMINER_BIT, OBJECT_BIT = 1, 2

_IS_VERB = tag_set("VB VBD VBG VBN VBP VBZ")
_IS_OPEN = _IS_VERB | tag_set("NN NNS NNP NNPS JJ JJR JJS RB RBR RBS")
_CHILDREN = ("det poss", "dobj pobj pcomp", "nsubj nsubjpass", "aux auxpass", "agent", "advmod")
_CHILD_BIT = np.sum([dep_set(deps) << bit for bit, deps in enumerate(_CHILDREN)], axis=0)


class Context:
    """[token] arrays that the choices of words and of multiwords share.

    Attributes:
        tokens: The batch.
        forms: A list of what WordNet holds for each form.
        spellings: The same for each token.
        form_offsets: [form + 1] cuts `form_analyses`.
        form_analyses: [analysis, 2] the entries of each form, with their inflections.
        code: The hash of the folded spelling.
        words: The number of words in it: none in punctuation, two in "U.S."
        case: Its letter case as written.
        is_first: Whether it starts its sentence.
        is_last: Whether it ends its sentence.
        is_verb: Whether it is tagged as a verb.
        is_open: Whether it is tagged as a noun, verb, adjective or adverb.
        is_joint: Whether it is a hyphen, slash or apostrophe that touches a word before it.
        children: A bit for each kind of dependant that it has.
        classes: A bit for each part of speech that WordNet has it in.
    """

    def __init__(self, tokens: Tokens, spellings: Spellings, entries: Entries) -> None:
        self.tokens = tokens
        self.forms = forms = list(map(spellings.of, tokens.forms))
        self.spellings = [forms[form] for form in tokens.form.tolist()]
        rows = [form.numbers for form in forms]
        pairs = np.frombuffer(b"".join(rows), np.int64).reshape(-1, 2)
        sizes = np.fromiter(map(len, rows), np.int64) // (2 * pairs.itemsize)
        starts = offsets_of(sizes)[:-1]
        header = np.hstack([pairs[starts], pairs[starts + 1]]).T
        self.code, self._traits, self.case, self.words = header.take(tokens.form, axis=1)
        self.form_offsets, analyses = runs(starts + 2, sizes - 2)
        self.form_analyses = pairs.take(analyses, axis=0)

        self.is_first = np.zeros(len(tokens), bool)
        self.is_first[tokens.sentence_offsets[:-1]] = True
        self.is_last = np.roll(self.is_first, -1)
        self.is_verb, self.is_open = _IS_VERB[tokens.tag], _IS_OPEN[tokens.tag]
        self.is_joint = self.has(Trait.JOINT) & (self.before(tokens.end, -1) == tokens.start)
        self.children = np.zeros(len(tokens), np.int64)
        np.bitwise_or.at(self.children, tokens.head, _CHILD_BIT[tokens.dep])

        self.classes = self._bits(1 << entries.pos[self.form_analyses[:, 0]])

    def has(self, trait: Trait) -> Array:
        """[token] whether its spelling has any of some traits."""
        return np.asarray(self._traits & trait.value > 0)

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

    def elsewhere(self, asked: Array, marked: Array) -> Array:
        """[token] whether it is asked about, and the same word is marked somewhere in its part."""
        key = self.tokens.part << 32 | self.code
        answers = asked.copy()
        wanted, known = key[asked], np.sort(key[marked])
        answers[asked] = known.searchsorted(wanted) < known.searchsorted(wanted, "right")
        return answers

    def may_be(self, test: Callable[[Array], Array]) -> Array:
        """[token] whether any entry of its spelling passes a test."""
        return np.asarray(self._bits(test(self.form_analyses[:, 0])) > 0)

    def _bits(self, values: Array) -> Array:
        """[token] the union of the bits of its analyses."""
        bits = np.zeros(len(self.form_offsets) - 1, np.int64)
        np.bitwise_or.at(bits, rows_of(self.form_offsets), values.astype(np.int64))
        return bits[self.tokens.form]
