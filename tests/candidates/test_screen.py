from dataclasses import fields

import numpy as np
import pytest

from bnwsd.arrays import pack_strings
from bnwsd.batch import Candidates
from bnwsd.candidates import matcher
from bnwsd.candidates.screen import Screen
from bnwsd.compiled import interpreted
from bnwsd.text import Text


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (["took take", "place"], True),
        (["point", "of", "views view"], True),
        (["point", "of"], False),
        (["point", "of", "order"], False),
        (["dog", "place"], False),
        (["take", None], True),
        (["dog", None], False),
    ],
)
def test_only_whole_multiwords_and_untested_tokens_pass(tokens, expected, plain):
    keys = pack_strings(["dog", "take_place", "point_of", "point_of_view"])
    bases = pack_strings(f"{token} " for token in tokens)
    form = np.array([-1 if token is None else at for at, token in enumerate(tokens)])
    following = np.append(np.arange(1, len(tokens)), -1)
    with interpreted(plain):
        screen = Screen(keys, np.array([True, True, False, True]))
        assert screen.passes(bases, form, following, np.array([[0], [1]])).tolist() == [expected]


def test_the_screen_loses_no_multiword(parser, finder, lexicon, monkeypatch):
    phrases = [lemma for lemma in lexicon.entry_lemmas if not lemma.isalpha()][::150]
    texts = [f"They like the {phrase.replace('_', ' ')}s." for phrase in phrases]
    texts += [
        example for synset in range(82_115, 96_000, 40) for example in lexicon.examples(synset)
    ]
    texts += ["She lost her temper at the U.S. Army's mothers-in-law, and turned the café off."]
    multiwords = 0
    for tokens in parser.batches(map(Text, texts)):
        screened = finder.find(tokens)
        with monkeypatch.context() as patch:
            patch.setattr(matcher, "_SCREENED_TOKENS", len(tokens) + 1)
            unscreened = finder.find(tokens)
        for field in fields(Candidates):
            assert np.array_equal(getattr(screened, field.name), getattr(unscreened, field.name))
        multiwords += np.count_nonzero(np.diff(screened.reading_token_offsets) > 1)
    assert multiwords > 300
