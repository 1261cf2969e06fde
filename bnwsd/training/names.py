"""What each entry names, judged from WordNet alone."""

import re
from collections import Counter

import numpy as np

from bnwsd.arrays import Array
from bnwsd.candidates.entries import Name
from bnwsd.lexicon import Lexicon

_FORENAME_BEARERS = 4
_BARE_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b(?! [A-Z])")
_AFTER_NAME = re.compile(r"[A-Z][\w.]* $")


def entry_names(lexicon: Lexicon) -> Array:
    """[entry] its `Name`.

    WordNet lists thousands of people under a bare surname, and a Parker in a text is seldom one
    of its Parkers. So a name stands for a person by itself only if WordNet uses it that way: in
    another synset's gloss, in its concordances, or as the root of a word such as "Darwinian".
    """
    supersense = np.array(lexicon.supersenses)[lexicon.synset_supersense]
    is_instance = np.diff(lexicon.relatives("instance hypernym")[0]) > 0
    is_person = is_instance & (supersense == "noun.person")
    is_place = is_instance & np.isin(supersense, ("noun.location", "noun.object"))
    is_root = np.zeros(len(is_person), bool)
    is_root[lexicon.relatives("pertainym", "derivation")[1]] = True
    forenames, mentions = _forenames(lexicon, is_person), _bare_mentions(lexicon)

    names = np.zeros(len(lexicon.entry_pos), np.int8)
    for entry in np.unique(lexicon.sense_entry[lexicon.sense_capitalised]).tolist():
        lemma = lexicon.entry_lemmas[entry]
        senses = [sense for sense in lexicon.senses(entry) if lexicon.sense_capitalised[sense]]
        synsets = lexicon.sense_synset[senses]
        if not is_person[synsets[0]]:
            names[entry] = Name.PLACE if is_place[synsets[0]] else Name.THING
        elif lemma in forenames:
            names[entry] = Name.FORENAME
        else:
            is_common = len(senses) < len(lexicon.senses(entry))
            # The capitals in glosses say little of a word such as "Hill" or "Cook".
            uses = lexicon.sense_count[senses[0]] + 2 * is_root[synsets[0]]
            uses += 0 if is_common else mentions[lemma]
            is_famous = "_" in lemma or uses >= max(1, 2 * is_person[synsets].sum() - 2)
            names[entry] = Name.FAMOUS_PERSON if is_famous else Name.PERSON
    return names


def _forenames(lexicon: Lexicon, is_person: Array) -> set[str]:
    bearers = Counter(
        name
        for synset in np.flatnonzero(is_person).tolist()
        for name in {
            first.lower()
            for first, *rest in (member.split("_") for member in lexicon.members(synset))
            if rest and rest[-1].istitle()
        }
    )
    return {name for name, count in bearers.items() if count >= _FORENAME_BEARERS}


def _bare_mentions(lexicon: Lexicon) -> Counter[str]:
    """How many glosses have each capitalised word with no other beside it."""
    mentions: Counter[str] = Counter()
    for synset in range(len(lexicon.synset_pos)):
        gloss = ", ".join(["a", lexicon.definition(synset), *lexicon.examples(synset)])
        mentions.update(
            {
                match[0].lower()
                for match in _BARE_NAME.finditer(gloss)
                if not _AFTER_NAME.search(gloss, 0, match.start())
            }
        )
    return mentions
