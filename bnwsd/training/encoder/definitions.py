"""WordNet's definitions as sentences, labelled where they name a relative of their synset."""

import functools
from collections.abc import Iterable, Iterator

from bnwsd.lexicon import POINTERS, Lexicon
from bnwsd.text import POS
from bnwsd.training.encoder.sentences import TOKEN, Sentence, Word

_MEMBERS = 5
_TOKENS = 40
_ENDINGS = {"n": ["s"], "v": ["s", "ed", "ing"], "a": [], "r": []}


def definition_sentences(lexicon: Lexicon, synsets: Iterable[int]) -> Iterator[Sentence]:
    """For each synset, "lemma, lemma: definition". The first word to read is the lemmas.

    In "mutt: an inferior dog", `dog` is labelled with the sense that is the hypernym of `mutt`.
    """
    offsets, relatives = lexicon.relatives(*POINTERS.values())
    up_offsets, hypernyms = lexicon.relatives("hypernym", "instance hypernym")
    spellings = functools.cache(functools.partial(_spellings, lexicon))
    for synset in synsets:
        members = lexicon.members(synset)[:_MEMBERS]
        forms = [form for member in members for form in (member, ",")]
        forms[-1] = ":"
        words = [Word(tuple(range(0, len(forms), 2)))]
        near = set(relatives[offsets[synset] : offsets[synset + 1]].tolist())
        for parent in hypernyms[up_offsets[synset] : up_offsets[synset + 1]]:
            near.update(hypernyms[up_offsets[parent] : up_offsets[parent + 1]].tolist())
        known = [spellings(relative) for relative in near - {synset}]
        for form in TOKEN.findall(lexicon.definition(synset))[:_TOKENS]:
            senses = {table[form] for table in known if form in table}
            if len(senses) == 1 and form not in members:
                words.append(Word((len(forms),), tuple(senses)))
            forms.append(form)
        yield Sentence(forms, words)


def _spellings(lexicon: Lexicon, synset: int) -> dict[str, int]:
    """The regular inflections of a synset's lemmas, each with its sense."""
    endings = _ENDINGS[POS[lexicon.synset_pos[synset]]]
    spellings = {}
    for lemma in lexicon.members(synset):
        stems = (lemma, lemma.removesuffix("e"), lemma + lemma[-1], lemma.removesuffix("y") + "i")
        forms = [lemma, *(stem + ending for stem in stems for ending in endings)]
        spellings.update(dict.fromkeys(forms, lexicon.sense_of(synset, lemma)))
    return spellings
