"""Checking a user's labelled corpus before anything is learned from it."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bnwsd.errors import InputError, WordError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.text import Text

_NO_CORPUS = "a corpus must be a list of labelled texts; read one with `read_labelled`"

logger = logging.getLogger(__name__)


def read_by_keys(lexicon: Lexicon, corpus: Iterable[Text]) -> list[Text]:
    """The texts, with each target read as the lemma of its sense. Other targets are left out."""
    if not isinstance(corpus, Iterable):
        raise InputError(_NO_CORPUS)
    texts, unknown = [], []
    for text in corpus:
        if not isinstance(text, Text):
            raise InputError(_NO_CORPUS)
        targets = []
        for target in text.targets or ():
            if senses := _known(lexicon, target.senses):
                first, keys = senses[0], tuple(sense.key for sense in senses)
                targets.append(replace(target, lemma=first.lemma, pos=first.pos, senses=keys))
            elif target.senses:
                unknown.append(f"{target.senses[0]!r} in {text.id or 'a text without an id'}")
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
    return texts


def _known(lexicon: Lexicon, labels: Iterable[str]) -> list[Sense]:
    senses = []
    for label in labels:
        with suppress(WordError):
            senses.append(Sense.from_key(lexicon, label))
    return senses
