"""Everything that the encoders learn from, as one list of sentences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnwsd import corpora, resources
from bnwsd.arrays import Array, offsets_of, rows_of
from bnwsd.encoders.pieces import Speller
from bnwsd.encoders.table import table_synsets
from bnwsd.lexicon import Lexicon
from bnwsd.training.encoder.definitions import definition_sentences
from bnwsd.training.encoder.examples import example_sentences
from bnwsd.training.encoder.questions import PSEUDO_COUNT, Questions, questions_of
from bnwsd.training.encoder.sentences import Sentence, labelled_sentences
from bnwsd.training.encoder.unlabelled import guesser, with_unlabelled

SOURCES = ("semcor", "examples", "definitions")
SEMCOR, EXAMPLES, DEFINITIONS = range(len(SOURCES))

_CAP = 20  # Past so many tags, a sense's weight grows with their square root.
_PRIOR_WEIGHT = 0.6


@dataclass(frozen=True)
class Material:
    """The sentences of each of `SOURCES`. There is a definition for each row of the table."""

    lexicon: Lexicon
    parts: tuple[list[Sentence], ...]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for part in self.parts for sentence in part]

    @cached_property
    def questions(self) -> Questions:
        return questions_of(self.lexicon, self.sentences)

    @cached_property
    def word_offsets(self) -> Array:
        """[sentence + 1] cuts the words into sentences."""
        return offsets_of([len(sentence.words) for sentence in self.sentences])

    @cached_property
    def sentence_source(self) -> Array:
        """[sentence] index into `SOURCES`."""
        return rows_of(offsets_of([len(part) for part in self.parts]))

    @cached_property
    def word_source(self) -> Array:
        """[word] index into `SOURCES`."""
        return self.sentence_source[rows_of(self.word_offsets)]

    @cached_property
    def in_prose(self) -> Array:
        """[sentence] whether it is no definition. These come first, and train the layers."""
        return np.asarray(self.sentence_source != DEFINITIONS)

    @cached_property
    def counts(self) -> Array:
        """[state] its tags. Examples are spread evenly over senses, so they have none."""
        source = self.word_source[rows_of(self.questions.offsets)]
        return np.where(source == EXAMPLES, 0, self.questions.count)

    @cached_property
    def kept(self) -> Array:
        """[state] how much a word with this answer counts: less, the more frequent it is."""
        return np.asarray(np.minimum(1, np.sqrt(_CAP / np.maximum(self.counts, 1))))

    @cached_property
    def prior(self) -> Array:
        """[state] what training adds to a score, so that the score need not learn it."""
        return (_PRIOR_WEIGHT * np.log((self.counts + PSEUDO_COUNT) * self.kept)).astype(np.float32)

    @cached_property
    def worth(self) -> Array:
        """[word] how much its label counts. A definition's labels are guesses."""
        questions = self.questions
        worth = np.zeros(len(self.word_source), np.float32)
        worth[rows_of(questions.offsets)[questions.right]] = self.kept[questions.right]
        worth[self.word_source == DEFINITIONS] /= 2
        worth[questions.sizes == 1] /= 2
        worth[questions.held_out] = 0
        return worth

    @cached_property
    def held_out(self) -> Array:
        """[sentence] whether training must leave it alone."""
        return np.asarray(self.questions.held_out[self.word_offsets[:-1]])


def read_material(lexicon: Lexicon, speller: Speller) -> Material:
    """Read WordNet and SemCor, clipping each sentence to one window."""
    synsets, guess = table_synsets(lexicon).tolist(), guesser(lexicon)
    definitions = [s.clipped(speller) for s in definition_sentences(lexicon, synsets)]
    semcor = labelled_sentences(lexicon, corpora.read_semcor(resources.semcor_folder()))
    others = []
    for part in (semcor, example_sentences(lexicon, synsets)):
        clipped = (sentence.clipped(speller) for sentence in part)
        others.append([with_unlabelled(sentence, guess) for sentence in clipped if sentence.words])
    return Material(lexicon, (*others, definitions))
