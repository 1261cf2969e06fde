"""WordNet's examples as sentences, labelled where they use a lemma of their synset."""

from collections.abc import Iterable, Iterator

from bnwsd.candidates.morphology import bases, fold
from bnwsd.lexicon import Lexicon
from bnwsd.training.encoder.sentences import TOKEN, Sentence, Word


def example_sentences(lexicon: Lexicon, synsets: Iterable[int]) -> Iterator[Sentence]:
    """The synsets' examples, each with its first use of the longest lemma that it has."""
    for synset in synsets:
        pos = lexicon.synset_pos[synset]
        members = sorted(lexicon.members(synset), key=len, reverse=True)
        for example in lexicon.examples(synset):
            forms = TOKEN.findall(example)
            lemmas = [
                {word, *(lemma for lemma, of, _ in bases(word, lexicon) if of == pos)}
                for word in map(fold, forms)
            ]
            for member in members:
                if tokens := _find(TOKEN.findall(member.lower().replace("_", " ")), lemmas):
                    yield Sentence(forms, [Word(tokens, (lexicon.sense_of(synset, member),))])
                    break


def _find(parts: list[str], lemmas: list[set[str]]) -> tuple[int, ...]:
    """The first run of tokens whose possible lemmas spell the parts, if there is one."""
    for start in range(len(lemmas) - len(parts) + 1):
        if all(part in lemmas[at] for at, part in enumerate(parts, start)):
            return tuple(range(start, start + len(parts)))
    return ()
