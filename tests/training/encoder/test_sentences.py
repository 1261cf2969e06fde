import numpy as np

from bnwsd.arrays import gather
from bnwsd.encoders.table import table_synsets
from bnwsd.text import Target, Text
from bnwsd.training.encoder.definitions import definition_sentences
from bnwsd.training.encoder.examples import example_sentences
from bnwsd.training.encoder.questions import assess, questions_of
from bnwsd.training.encoder.sentences import Sentence, Word, labelled_sentences
from bnwsd.training.encoder.unlabelled import guesser, with_unlabelled
from bnwsd.training.split import is_held_out

SHORE = "bank%1:17:01::"
HELD_OUT = next(name for name in map("br-a{:02}".format, range(99)) if is_held_out(name))
TRAINED = [name for name in map("br-a{:02}".format, range(9)) if not is_held_out(name)]


def synset(lexicon, key):
    return int(lexicon.sense_synset[lexicon.find(key)])


def labels(lexicon, sentence):
    return {
        " ".join(sentence.forms[token] for token in word.tokens): lexicon.key(word.senses[0])
        for word in sentence.words
        if word.senses
    }


def shore(lexicon, document):
    return Sentence(["the", "bank"], [Word((1,), (lexicon.find(SHORE),))], document)


def test_targets_become_words_of_their_sentences(lexicon):
    target = Target("t", ((12, 18), (22, 24)), senses=("look_up%2:32:00::",))
    text = Text("No label. I looked it up.", "d", sentences=(0, 10), targets=(target,))
    (sentence,) = labelled_sentences(lexicon, [text])
    assert sentence.forms == ["I", "looked", "it", "up", "."]
    assert labels(lexicon, sentence) == {"looked up": "look_up%2:32:00::"}


def test_a_definition_is_labelled_where_it_names_its_hypernym(lexicon):
    (sentence,) = definition_sentences(lexicon, [synset(lexicon, "mutt%1:05:00::")])
    assert [sentence.forms[token] for token in sentence.words[0].tokens][-1] == "mutt"
    assert labels(lexicon, sentence) == {"dog": "dog%1:05:00::"}


def test_an_example_is_labelled_at_an_inflected_lemma(lexicon):
    sentences = example_sentences(lexicon, [synset(lexicon, "give_away%2:40:00::")])
    assert {"gave away": "give_away%2:40:00::"} in [labels(lexicon, s) for s in sentences]


def test_unlabelled_words_are_the_ambiguous_content_words(lexicon):
    sentence = Sentence("a bank is in the leaves".split(), [Word((1,), (lexicon.find(SHORE),))])
    guess = guesser(lexicon)
    tokens = [word.tokens for word in with_unlabelled(sentence, guess).words]
    assert (tokens[0], tokens[-1]) == ((1,), (5,))
    assert not {(0,), (1,), (2,), (4,)} & set(tokens[1:])
    assert {"leaf%1:20:00::", "leave%2:38:01::"} <= set(map(lexicon.key, guess("Leaves")))


def test_counts_leave_out_a_words_own_document_and_the_held_out_ones(lexicon):
    documents = [TRAINED[0], TRAINED[0], TRAINED[1], HELD_OUT, ""]
    questions = questions_of(lexicon, [shore(lexicon, document) for document in documents])
    total = lexicon.sense_count[lexicon.find(SHORE)]
    assert (total - questions.count[questions.right]).tolist() == [3, 3, 2, 1, 1]
    assert questions.tests.tolist() == [3]
    answers = table_synsets(lexicon)[questions.rows[questions.right]]
    assert set(answers) == {synset(lexicon, SHORE)}


def test_scores_that_know_the_answers_are_assessed_as_right(lexicon):
    rare = Sentence(["bank"], [Word((0,), (lexicon.find("bank%1:04:00::"),))], HELD_OUT)
    questions = questions_of(lexicon, [shore(lexicon, HELD_OUT), rare])
    right = questions.right[gather(questions.offsets, questions.tests)[1]]
    knowing, blind = assess(questions, 9.0 * right), assess(questions, np.zeros(len(right)))
    assert [knowing[name] for name in ("accuracy", "not first", "unseen")] == [100, 100, 100]
    assert blind["accuracy"] <= 50
