"""What capital letters mean: a name, or only a heading, emphasis or the start of a sentence."""

import numpy as np

from bnwsd.arrays import Array, row_sums
from bnwsd.batch import DEP, TAG
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import DETERMINER_BIT, Context, tag_set
from bnwsd.candidates.entries import Entries, Name
from bnwsd.candidates.spellings import ACRONYM, CAPITALISED, INITIAL, LOWER, NO_LETTERS

IS_PROPER = tag_set("NNP NNPS")

_IS_NOUN = tag_set("NN NNS NNP NNPS")
_IS_PLURAL = tag_set("NNS NNPS")
_IS_MINOR = tag_set("DT IN CC TO RP POS")
_OPENS = tag_set("`` : NFP")


class Capitals:
    """[token] arrays of the words as they would be in running text, which is all that SemCor has.

    Attributes:
        case: The letter case, lower for a word that only a heading or emphasis capitalises.
        tag: The tag, a common noun's for such a word that the parser took for a name.
        dep: The dependency, an object's for the noun that a heading consists of.
        is_name: Whether its capital, if it has one, is not merely the sentence's.
        is_alone: Whether it is such a word with no other beside it.
        is_description: Whether it is in a name of ordinary words and places, with a determiner.
        is_personal: Whether it is in a name that follows a title or a forename.
        may_be_surname: Whether it is that, or a name that follows one which WordNet lacks.
    """

    def __init__(self, context: Context, entries: Entries) -> None:
        self._context, tokens = context, context.tokens
        self._capital = context.case >= CAPITALISED
        self._proper = self._capital & IS_PROPER[tokens.tag]
        is_forename = context.may_be(lambda entry: entries.name[entry] == Name.FORENAME)
        # A day may follow a name without belonging to it: "told Mr. Hill Monday".
        self._continues = self._proper & ~context.is_first & ~context.has(Trait.DAY)
        self.is_personal = self._personal(is_forename)
        follows_unknown = self._continues & context.before(self._proper & (context.classes == 0))
        self.may_be_surname = self.is_personal | follows_unknown

        is_common = context.may_be(lambda entry: entries.is_common[entry]) & ~is_forename
        may_name = context.may_be(lambda entry: entries.name[entry] != Name.NOTHING)
        in_heading = self._in_heading()
        named = self._name_from(self._proper & ~is_common) | self.is_personal
        plain = self._capital & ~named & self._is_display(in_heading, is_common & ~may_name)
        plain |= context.has(Trait.FUNCTION) & self._capital & ~(may_name & _IS_NOUN[tokens.tag])

        opening = context.is_first | context.before(_OPENS[tokens.tag])
        self.case = np.where(plain, LOWER, context.case)
        self.case[opening & (plain | (self.case == CAPITALISED))] = INITIAL
        common_tag = np.where(_IS_PLURAL[tokens.tag], TAG["NNS"], TAG["NN"])
        self.tag = np.where(plain & self._proper, common_tag, tokens.tag)
        is_subject_matter = in_heading & _IS_NOUN[tokens.tag] & (tokens.dep == DEP["ROOT"])
        self.dep = np.where(is_subject_matter, DEP["dobj"], tokens.dep)
        self.is_name = (self.case >= CAPITALISED) | (IS_PROPER[self.tag] & (self.case == INITIAL))
        self.is_alone = self.is_name & ~context.before(self.is_name) & ~context.after(self.is_name)
        is_entity = context.may_be(lambda entry: entries.is_entity[entry])
        self.is_description = self._described(is_common | is_entity)

    def _described(self, is_ordinary: Array) -> Array:
        context, is_name = self._context, self.is_name
        name = np.cumsum(~is_name | ~context.before(is_name))
        determined = np.bincount(name, is_name & (context.children & DETERMINER_BIT > 0)) > 0
        # A plural by itself may be a family: "the Bakers".
        is_family = self.is_alone & _IS_PLURAL[self.tag]
        strange = np.bincount(name, ~is_ordinary | is_family | self.is_personal) > 0
        return np.asarray((determined & ~strange)[name])

    def _personal(self, is_forename: Array) -> Array:
        context, capital, proper = self._context, self._capital, self._proper
        title = context.has(Trait.TITLE) & capital & (proper | context.has(Trait.SHORT))
        titled = context.before(title | (context.before(title) & (context.tokens.tag == TAG["."])))
        announced = context.before(proper & (is_forename | context.has(Trait.OFFICE)))
        is_word = capital & ~context.has(Trait.FUNCTION)
        return self._name_from((titled & is_word) | (announced & self._continues))

    def _in_heading(self) -> Array:
        """[token] whether its sentence has no word in lower case that Title Case would change."""
        context = self._context
        telling = (context.case == LOWER) & ~_IS_MINOR[context.tokens.tag]
        return self._nowhere(
            telling & ~context.has(Trait.CLITIC) & ~context.before(context.is_joint)
        )

    def _is_display(self, in_heading: Array, is_only_common: Array) -> Array:
        """[token] whether any word would have its capitals. A short one may be an acronym."""
        context, upper = self._context, self._context.case == ACRONYM
        shouted = context.before(upper) | context.after(upper)
        shouted |= self._nowhere(~upper & (context.case != NO_LETTERS))
        stressed = is_only_common & ~(context.has(Trait.SHORT) & self._proper)
        return np.where(upper, shouted | stressed, in_heading)

    def _nowhere(self, marked: Array) -> Array:
        tokens = self._context.tokens
        return np.asarray(row_sums(marked * 1, tokens.sentence_offsets)[tokens.sentence] == 0)

    def _name_from(self, starts: Array) -> Array:
        """[token] whether it is a start, or follows one within a run of proper nouns."""
        breaks = starts | ~self._continues
        return np.asarray(
            starts[np.maximum.accumulate(np.where(breaks, np.arange(len(starts)), 0))]
        )
