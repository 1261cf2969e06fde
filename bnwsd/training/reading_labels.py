"""SemCor's tags as the right options of the choices that its plain text poses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from bnwsd.arrays import Array, rows_of
from bnwsd.batch import Tokens
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import tag_set
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.loglinear import NO_ENTRY, Choices
from bnwsd.candidates.morphology import VERB
from bnwsd.candidates.questions import Questions, pose
from bnwsd.candidates.spellings import Spellings
from bnwsd.lexicon import Lexicon
from bnwsd.text import Text

_IS_FINITE = tag_set("VB VBD VBP VBZ")


@dataclass(frozen=True, slots=True)
class Labelled:
    """Choices, and [option] whether it may be right. A group with no right option is unknown."""

    choices: Choices
    is_right: Array


class _Gold:
    """[token] arrays of what SemCor says.

    Attributes:
        entry: The entry of the tagged word that it is in, or `NO_ENTRY`.
        unit: The first token of SemCor's word, which may be a multiword or a whole name.
        size: The number of tokens in that word.
        verbs_only: Whether its document tags nothing but verbs.
    """

    def __init__(self, tokens: Tokens, texts: Mapping[str, Text], lexicon: Lexicon) -> None:
        self.entry = np.full(len(tokens), NO_ENTRY)
        self.unit = np.arange(len(tokens))
        self.verbs_only = np.zeros(len(tokens), bool)
        bounds = tokens.sentence_offsets[tokens.part_offsets].tolist()
        for part, low, high in zip(tokens.parts, bounds, bounds[1:], strict=False):
            text, starts = texts[part.text.id], tokens.start[low:high]
            targets = text.targets or ()
            self.verbs_only[low:high] = all(target.pos == "v" for target in targets)
            if text.tokens:
                word = np.searchsorted([token.start for token in text.tokens], starts, "right")
                self.unit[low:high] = low + np.searchsorted(word, word)
            for target in targets:
                spans = (low + np.searchsorted(starts, target.parts)).tolist()
                members = [token for span in spans for token in range(*span)]
                senses = [sense for key in target.senses if (sense := lexicon.find(key)) >= 0]
                if members and senses:
                    self.entry[members] = lexicon.sense_entry[senses[0]]
                    self.unit[members] = members[0]
        self.size = np.bincount(self.unit, minlength=len(tokens))[self.unit]


def labelled_choices(
    tokens: Tokens,
    texts: Mapping[str, Text],
    spellings: Spellings,
    entries: Entries,
) -> Iterator[Labelled]:
    """The choices of words and of multiwords in a batch of the plain text of some tagged texts."""
    gold = _Gold(tokens, texts, spellings.lexicon)
    entries = uncounted(entries, gold.entry[np.unique(gold.unit)])
    questions = pose(tokens, spellings, entries)
    yield Labelled(questions.words.choices, _right_words(questions, gold, entries))
    yield Labelled(questions.multiwords.choices, _right_multiwords(questions, gold, entries))


def uncounted(entries: Entries, tagged: Array) -> Entries:
    """The entries without these tags, which WordNet's counts include and a new text's would not."""
    own = np.bincount(tagged[tagged != NO_ENTRY], minlength=len(entries.count))
    return replace(entries, count=np.maximum(entries.count - own, 0))


def _right_words(questions: Questions, gold: _Gold, entries: Entries) -> Array:
    choices, context = questions.words.choices, questions.context
    token, entry = rows_of(choices.offsets), choices.entry
    is_tagged, is_alone = gold.entry != NO_ENTRY, gold.size == 1
    # An untagged word of an open class is no function word or name: WordNet lacked its sense.
    is_lost = context.is_open & ~context.has(Trait.AUXILIARY | Trait.DOUBTFUL)
    is_lost &= ~context.has(Trait.SHORT) | context.is_verb
    has_none = questions.capitals.is_name | ~context.is_open | (is_alone & ~is_lost)
    is_no_verb = is_alone & ~(is_lost & _IS_FINITE[context.tokens.tag])
    is_right: Array = np.select(
        [is_tagged[token], gold.verbs_only[token]],
        [
            is_alone[token] & (entry == gold.entry[token]),
            is_no_verb[token] & (entries.pos[entry] != VERB),
        ],
        has_none[token] & (entry == NO_ENTRY),
    )
    return is_right


def _right_multiwords(questions: Questions, gold: _Gold, entries: Entries) -> Array:
    found, context = questions.multiwords, questions.context
    offsets, options = found.choices.offsets.tolist(), found.choices.entry
    is_right = np.zeros(len(options), bool)
    for match, low, high in zip(found.matches, offsets, offsets[1:], strict=False):
        members, entry = list(match.members), options[low:high]
        first, last = members[0], members[-1]
        is_tagged = gold.entry[members] != NO_ENTRY
        if gold.size[first] == len(members) and gold.unit[first] == gold.unit[last]:
            # Untagged, it is a name or has lost its sense; either way its words belong together.
            is_same = entry == gold.entry[first]
            known = is_tagged[0] and is_same.any()
            is_right[low:high] = (
                is_same if known else (entry != NO_ENTRY) & context.is_open[members].any()
            )
        elif (is_same := np.isin(entry, gold.entry[members]) & (entry != NO_ENTRY)).any():
            # A split phrasal verb is often tagged on its verb alone.
            is_right[low:high] = is_same
        elif (is_tagged & (gold.size[members] > 1)).any():
            continue
        elif gold.verbs_only[first] and not is_tagged.any():
            is_right[low:high] = entries.pos[entry] != VERB
        elif not gold.verbs_only[first] or (entries.pos[entry] == VERB).any():
            is_right[high - 1] = True
    return is_right
