"""All the choices that a batch poses, for tagging and for training alike."""

from dataclasses import dataclass

import numpy as np

from bnwsd.batch import Tokens
from bnwsd.candidates.capitals import Capitals
from bnwsd.candidates.context import Context
from bnwsd.candidates.entries import Entries, Name
from bnwsd.candidates.given import Given, GivenReader
from bnwsd.candidates.matcher import Matcher
from bnwsd.candidates.multiwords import MultiwordChoices, multiword_choices
from bnwsd.candidates.spellings import Spellings
from bnwsd.candidates.words import WordChoices, word_choices


@dataclass(frozen=True, slots=True)
class Questions:
    """What each token may be by itself, and which tokens may be multiwords."""

    context: Context
    capitals: Capitals
    given: Given
    words: WordChoices
    multiwords: MultiwordChoices


def pose(tokens: Tokens, spellings: Spellings, entries: Entries) -> Questions:
    """The choices of a batch."""
    context = Context(tokens, spellings, entries)
    capitals = Capitals(context, entries)
    given = GivenReader(context, spellings).read()
    matches = Matcher(context, given, spellings).matches()
    multiwords = multiword_choices(matches, context, capitals, entries)
    is_listed = np.zeros(len(tokens), bool)
    is_listed[multiwords.head[entries.name[multiwords.choices.entry] == Name.FAMOUS_PERSON]] = True
    words = word_choices(context, capitals, given, is_listed, entries)
    return Questions(context, capitals, given, words, multiwords)
