"""Words that no corpus labels, on which a teacher can still instruct a student."""

import functools
from collections.abc import Callable
from dataclasses import replace

from bnwsd.candidates.closed import AUXILIARIES, FUNCTION_WORDS
from bnwsd.candidates.morphology import bases, fold
from bnwsd.lexicon import Lexicon
from bnwsd.text import POS
from bnwsd.training.encoder.sentences import Sentence, Word

Guesser = Callable[[str], list[int]]


def guesser(lexicon: Lexicon) -> Guesser:
    """A function from a spelling to the senses of all the ambiguous entries that it may spell."""

    @functools.cache
    def senses_of(form: str) -> list[int]:
        word = fold(form)
        if len(word) < 2 or word in FUNCTION_WORDS or word in AUXILIARIES:
            return []
        lemmas = [(word, pos) for pos in range(len(POS))]
        lemmas += [(lemma, pos) for lemma, pos, _ in bases(word, lexicon)]
        entries = sorted({lexicon.entry(lemma, pos) for lemma, pos in lemmas} - {-1})
        return [s for senses in map(lexicon.senses, entries) if len(senses) > 1 for s in senses]

    return senses_of


def with_unlabelled(sentence: Sentence, guess: Guesser) -> Sentence:
    """The sentence, with its other ambiguous tokens as further words."""
    taken = {token for word in sentence.words for token in word.tokens}
    others = [at for at, form in enumerate(sentence.forms) if at not in taken and guess(form)]
    return replace(sentence, words=[*sentence.words, *(Word((at,)) for at in others)])
