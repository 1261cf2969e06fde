"""Checking a user's labelled corpus before anything is learned from it."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError, WordError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.text import Text

_NO_CORPUS = "a corpus must be a list of labelled texts; read one with `read_labelled`"

logger = logging.getLogger(__name__)


def read_by_keys(lexicon: Lexicon, finder: CandidateFinder, corpus: Iterable[Text]) -> list[Text]:
    """The texts, with each target read as the lemma of its sense. Other targets are left out."""
    if not isinstance(corpus, Iterable):
        raise InputError(_NO_CORPUS)
    texts, unknown, foreign = [], [], []
    for text in corpus:
        if not isinstance(text, Text):
            raise InputError(_NO_CORPUS)
        targets, name = [], text.id or "a text without an id"
        for target in text.targets or ():
            if senses := _known(lexicon, target.senses):
                first, keys = senses[0], tuple(sense.key for sense in senses)
                targets.append(replace(target, lemma=first.lemma, pos=first.pos, senses=keys))
                words = " ".join(text.text[start:end] for start, end in target.parts)
                if not _is_lemma_of(lexicon, finder, first.lemma, words, target.lemma):
                    foreign.append(f"{first.key} for {words!r} in {name}")
            elif target.senses:
                unknown.append(f"{target.senses[0]!r} in {name}")
        texts.append(replace(text, targets=tuple(targets)))
    if not any(text.targets for text in texts):
        found = f"its first label is {unknown[0]}" if unknown else "give the key file with --key"
        raise InputError(f"no word of the corpus has a WordNet 3.0 sense key; {found}")
    if unknown:
        logger.warning(
            "%d labels are not WordNet 3.0 sense keys and are left out; the first is %s",
            len(unknown),
            unknown[0],
        )
    if foreign:  # Corpora number their instances alike, so another corpus's key may match.
        logger.warning(
            "%d labels are senses of other words than they mark; the first is %s; "
            "check that the key is this corpus's",
            len(foreign),
            foreign[0],
        )
    return texts


def _is_lemma_of(
    lexicon: Lexicon, finder: CandidateFinder, lemma: str, words: str, given: str | None
) -> bool:
    """Whether the corpus gives this lemma, or the words can spell it or a part of it."""
    if given and given.lower() == lemma:
        return True
    spelled = {lexicon.entry_lemmas[entry] for entry in finder.entries(words)}
    return not spelled.isdisjoint([lemma, *lemma.split("_")])


def _known(lexicon: Lexicon, labels: Iterable[str]) -> list[Sense]:
    senses = []
    for label in labels:
        with suppress(WordError):
            senses.append(Sense.from_key(lexicon, label))
    return senses
