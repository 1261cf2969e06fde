"""A vector for every synset, from its lemmas and definition. Needs no torch."""

import numpy as np
from tqdm import tqdm

from bnwsd.arrays import Array
from bnwsd.encoders.graph import Graph
from bnwsd.encoders.pieces import Speller
from bnwsd.encoders.preparation import TOKENIZER
from bnwsd.encoders.pretrained import Pretrained
from bnwsd.encoders.runtime import GROUP_PIECES, open_session, run
from bnwsd.encoders.weights import read_weights
from bnwsd.lexicon import Lexicon
from bnwsd.training.encoder.sentences import Sentence, Word, windows_of

_PIECES = 64


def embed_glosses(lexicon: Lexicon, model_name: str) -> Array:
    """[synset, width] the mean state over "lemma, lemma: definition", at unit length.

    The model is a BERT or MPNet sentence encoder on Hugging Face.
    """
    folder = Pretrained(model_name).download()
    speller, weights = Speller(folder / TOKENIZER), read_weights(folder)
    graph = Graph(weights, int8=False)
    session = open_session(graph.serialise(graph.states()[-1]), threads=None)
    texts = [
        f"{', '.join(lexicon.members(synset))}: {lexicon.definition(synset)}"
        for synset in range(len(lexicon.synset_pos))
    ]
    sentences = [Sentence(text.split(), [Word((0,))]).clipped(speller, _PIECES) for text in texts]
    windows = windows_of(speller, sentences)
    vectors = np.empty((len(texts), weights.width), np.float32)
    for batch in tqdm(list(windows.batches(GROUP_PIECES)), "embedding glosses", disable=None):
        vectors[batch] = run(session, windows.group(batch)).mean(axis=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors
