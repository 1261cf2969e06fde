"""Training sentences, with the words to read in them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from bnwsd.arrays import offsets_of
from bnwsd.encoders.pieces import WINDOW, Speller, Windows, lay_out
from bnwsd.lexicon import Lexicon
from bnwsd.text import Text

TOKEN = re.compile(r"n't\b|\w+?(?=n't\b)|\w+|\S")


@dataclass(frozen=True, slots=True)
class Word:
    """Some tokens of a sentence, and their right senses, all of one entry, where known."""

    tokens: tuple[int, ...]
    senses: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a document."""

    forms: list[str]
    words: list[Word]
    document: str = ""

    def clipped(self, speller: Speller, pieces: int = WINDOW) -> "Sentence":
        """As much of the sentence as a window of so many pieces holds."""
        ends = list(accumulate(len(speller.spell(form)) for form in self.forms))
        size = bisect_left(ends, pieces - 1)
        words = [word for word in self.words if word.tokens[-1] < size]
        return Sentence(self.forms[:size], words, self.document)


def labelled_sentences(lexicon: Lexicon, texts: Iterable[Text]) -> Iterator[Sentence]:
    """The sentences of some texts that have a labelled target."""
    for text in texts:
        spans = [(token.start, token.end) for token in text.tokens or ()]
        spans = spans or [match.span() for match in TOKEN.finditer(text.text)]
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        edges = [*(bisect_left(starts, start) for start in text.sentences or (0,)), len(spans)]
        words: list[list[Word]] = [[] for _ in edges[1:]]
        for target in text.targets or ():
            tokens = [
                token
                for start, end in target.parts
                for token in range(bisect_left(ends, start + 1), bisect_left(starts, end))
            ]
            found = [sense for sense in map(lexicon.find, target.senses) if sense >= 0]
            senses = [s for s in found if lexicon.sense_entry[s] == lexicon.sense_entry[found[0]]]
            if tokens and senses:
                at = bisect_left(edges, tokens[0] + 1) - 1
                inside = [token - edges[at] for token in tokens if token < edges[at + 1]]
                words[at].append(Word(tuple(inside), tuple(senses)))
        for (first, last), held in zip(pairwise(edges), words, strict=True):
            if held:
                forms = [text.text[start:end] for start, end in spans[first:last]]
                yield Sentence(forms, held, text.id)


def windows_of(speller: Speller, sentences: Sequence[Sentence]) -> Windows:
    """One window for each sentence, which must be clipped and have a word."""
    numbers: dict[str, int] = {}
    form = [numbers.setdefault(form, len(numbers)) for s in sentences for form in s.forms]
    offsets = offsets_of([len(sentence.forms) for sentence in sentences])
    words = [
        [start + token for token in word.tokens]
        for start, sentence in zip(offsets[:-1].tolist(), sentences, strict=True)
        for word in sentence.words
    ]
    word_offsets = offsets_of([len(tokens) for tokens in words])
    tokens = np.array([token for word in words for token in word])
    return lay_out(speller, list(numbers), np.array(form), offsets, word_offsets, tokens)
