"""Words to disambiguate: their candidate senses, priors and answers, and how well they are met."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from bnwsd.arrays import Array, gather, log_normalise, offsets_of, row_argmax, row_sums, rows_of
from bnwsd.encoders.table import sense_rows
from bnwsd.lexicon import Lexicon
from bnwsd.training.encoder.sentences import Sentence, Word
from bnwsd.training.encoder.unlabelled import guesser
from bnwsd.training.split import is_held_out

PSEUDO_COUNT = 0.5


@dataclass(frozen=True)
class Questions:
    """A row of candidates for each word of some sentences.

    Attributes:
        offsets: [word + 1] cuts the states into words.
        rows: [state] the candidate's row in the table of sense vectors.
        right: [state] whether it is an answer.
        count: [state] its tags in the other documents that training may see.
        labelled: [word] whether it has an answer.
        in_corpus: [word] whether it is from SemCor rather than from WordNet.
        held_out: [word] whether training must leave it alone.
    """

    offsets: Array
    rows: Array
    right: Array
    count: Array
    labelled: Array
    in_corpus: Array
    held_out: Array

    @property
    def sizes(self) -> Array:
        """[word] how many candidates it has."""
        return np.diff(self.offsets)

    @property
    def tests(self) -> Array:
        """The ambiguous words that are held out."""
        return np.flatnonzero(self.held_out & self.labelled & (self.sizes > 1))


def questions_of(lexicon: Lexicon, sentences: Sequence[Sentence]) -> Questions:
    """The questions of the sentences' words. Only SemCor's sentences may name a document."""
    table, guess = sense_rows(lexicon), guesser(lexicon)

    def candidates(sentence: Sentence, word: Word) -> Sequence[int]:
        if not word.senses:
            return guess(sentence.forms[word.tokens[0]])
        in_table = table[word.senses[0]] >= 0
        return lexicon.senses(lexicon.sense_entry[word.senses[0]]) if in_table else ()

    words = [(sentence, word) for sentence in sentences for word in sentence.words]
    lists = [candidates(sentence, word) for sentence, word in words]
    offsets = offsets_of([len(senses) for senses in lists])
    senses, word_of = np.fromiter(chain.from_iterable(lists), np.int64), rows_of(offsets)
    names, document = np.unique([sentence.document for sentence, _ in words], return_inverse=True)
    in_corpus = (names != "")[document]
    held_out = in_corpus & np.array([is_held_out(name) for name in names])[document]

    right = np.zeros(len(senses), bool)
    for start, (_, word), listed in zip(offsets.tolist(), words, lists, strict=False):
        for sense in word.senses if listed else ():
            right[start + listed.index(sense)] = True
    hidden = np.bincount(senses[right & held_out[word_of]], minlength=len(table))
    _, in_document = np.unique(document[word_of] * len(table) + senses, return_inverse=True)
    own = np.bincount(in_document, right & (in_corpus & ~held_out)[word_of])[in_document]
    count = np.maximum((lexicon.sense_count - hidden)[senses] - own, 0)
    labelled = np.bincount(word_of, right, len(words)) > 0
    return Questions(offsets, table[senses], right, count, labelled, in_corpus, held_out)


def assess(questions: Questions, scores: Array) -> dict[str, float]:
    """Held-out figures for the [state] scores of `questions.tests`, joined with the prior.

    The two weights are fitted by likelihood, as the network's are.
    """
    from scipy.optimize import minimize

    offsets, index = gather(questions.offsets, questions.tests)
    right, count = questions.right[index], questions.count[index]
    terms = np.stack([scores, np.log(count + PSEUDO_COUNT)], axis=1).astype(np.float64)

    def loss(weights: Array) -> float:
        chances = np.exp(log_normalise(terms @ weights, offsets))
        return float(-np.log(row_sums(chances * right, offsets) + 1e-12).mean())

    fitted = minimize(loss, np.ones(2), tol=1e-3)
    hits = right[row_argmax(terms @ fitted.x, offsets)]
    unseen = np.bincount(rows_of(offsets), right & (count > 0)) == 0
    figures = {
        "accuracy": 100 * hits.mean(),
        "not first": 100 * hits[~right[offsets[:-1]]].mean(),
        "unseen": 100 * hits[unseen].mean(),
        "loss": fitted.fun,
        "weight": fitted.x[0],
        "prior weight": fitted.x[1],
    }
    return {name: round(float(figure), 3) for name, figure in figures.items()}
