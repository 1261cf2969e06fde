"""From Universal Dependencies to the tags and trees of spaCy's English pipelines.

UD makes content words the heads. In spaCy's scheme, which the structure rules and the trained
parameters expect, a preposition heads its object, a copula its clause, each conjunct the next,
and the last word of a name the others.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

_TAG_OF_UPOS = {
    "ADP": "IN", "SCONJ": "IN", "CCONJ": "CC", "CONJ": "CC", "DET": "DT", "INTJ": "UH",
    "NUM": "CD", "PART": "RP", "PRON": "PRP", "PUNCT": ".", "SYM": "SYM",
}  # fmt: skip
_WORDS_OF_TAG = {
    "PART": {"TO": "to", "RB": "not n't", "POS": "'s '"},
    "PUNCT": {",": ",", "HYPH": "-", ":": ": ; --", "-LRB-": "(", "-RRB-": ")", "''": '"'},
    "PRON": {"EX": "there", "WDT": "which", "WP": "who whom what"},
    "ADV": {"WRB": "when where why how"},
    "AUX": {"MD": "can ca could may might must shall should will wo would 'll"},
}
_TAG_OF_WORD = {
    (upos, word): tag
    for upos, tags in _WORDS_OF_TAG.items()
    for tag, words in tags.items()
    for word in words.split()
}
_LABELS = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "obl": "npadvmod", "discourse": "intj",
    "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass",
    "acl:relcl": "relcl", "nmod:poss": "poss", "compound:prt": "prt", "det:predet": "predet",
    "cc:preconj": "preconj", "vocative": "npadvmod", "fixed": "pcomp", "flat": "compound",
    "nmod:tmod": "npadvmod", "nmod:npmod": "npadvmod", "nmod:unmarked": "npadvmod",
}  # fmt: skip
_ONLY_SPACY = frozenset(
    {"ROOT", "prep", "pobj", "pcomp", "attr", "acomp", "oprd", "poss", "relcl", "prt", "npadvmod"}
)
_SUBJECTS = ("nsubj", "csubj")
_OF_THE_CLAUSE = frozenset({
    *_SUBJECTS, "aux", "auxpass", "mark", "punct", "advcl", "expl", "parataxis", "cc",
    "discourse", "vocative", "dislocated",
})  # fmt: skip
_NEGATIONS = ("not", "n't", "n’t", "never")


def penn_tag(form: str, upos: str, xpos: str, features: Mapping[str, str]) -> str:
    """A word's XPOS if that is a Penn Treebank tag, or else the nearest to its UPOS and FEATS."""
    if xpos in _penn_tags():
        return xpos
    if tag := _TAG_OF_WORD.get((upos, form.lower().replace("’", "'"))):
        return tag
    if upos in ("NOUN", "PROPN"):
        plural = features.get("Number") in ("Plur", "Ptan")
        return ("NN" if upos == "NOUN" else "NNP") + "S" * plural
    if upos in ("ADJ", "ADV"):
        degree = {"Cmp": "R", "Sup": "S"}.get(features.get("Degree", ""), "")
        return ("JJ" if upos == "ADJ" else "RB") + degree
    if upos in ("VERB", "AUX"):
        return _verb_tag(features)
    return "PRP$" if features.get("Poss") == "Yes" else _TAG_OF_UPOS.get(upos, "XX")


@functools.cache
def _penn_tags() -> frozenset[str]:
    from bnwsd.batch import TAGS  # It brings numpy, which `bnwsd tag --help` should not wait for.

    return frozenset(TAGS)


def _verb_tag(features: Mapping[str, str]) -> str:
    form, tense = features.get("VerbForm"), features.get("Tense")
    if form in ("Part", "Ger"):
        return "VBN" if tense == "Past" else "VBG"
    if tense == "Pres":
        return "VBZ" if (features.get("Person"), features.get("Number")) == ("3", "Sing") else "VBP"
    return "VBD" if tense == "Past" else "VB"


@dataclass
class Tree:
    """One sentence's parse. A root is its own head."""

    forms: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]

    def convert(self) -> None:
        """Rearrange a UD tree into spaCy's scheme, in place. One in that scheme keeps its arcs."""
        if _ONLY_SPACY.isdisjoint(self.labels):
            self._head_names_by_last_word()
            self._head_clauses_by_copula()
            self._chain_conjuncts()
            self._head_phrases_by_preposition()
        relations = self._relations()
        self.labels = [self._label(word, relations) for word in range(len(self.heads))]

    def _head_names_by_last_word(self) -> None:
        last = {head: w for w, head in enumerate(self.heads) if self._is(w, "flat") and head < w}
        self._promote(last, lambda word: True, lambda name: "compound")

    def _head_clauses_by_copula(self) -> None:
        relations = self._relations()

        def moves(word: int) -> bool:
            head, relation = self.heads[word], self._relation(word)
            if relation == "conj":
                return self.tags[word][:2] == "VB" or "cop" in relations[word]
            if relation in ("obl", "advmod"):
                return self.tags[head][:2] != "JJ" or word < copulas[head] or self._negates(word)
            return relation in _OF_THE_CLAUSE

        roles = {"JJ": "acomp", "RB": "advmod", "VB": "ccomp"}
        copulas = {head: w for w, head in enumerate(self.heads) if self._is(w, "cop")}
        self._promote(copulas, moves, lambda predicate: roles.get(self.tags[predicate][:2], "attr"))

    def _chain_conjuncts(self) -> None:
        latest: dict[int, int] = {}
        for word, first in enumerate(self.heads):
            if self._is(word, "conj"):
                self.heads[word], latest[first] = latest.get(first, first), word
        for word, head in enumerate(self.heads):
            if self.labels[word] == "cc" and word < head and self._is(head, "conj"):
                self.heads[word] = self.heads[head]

    def _head_phrases_by_preposition(self) -> None:
        relations = self._relations()
        prepositions: dict[int, int] = {}
        for word, head in enumerate(self.heads):
            gerund = self.tags[head] == "VBG" and relations[head].isdisjoint((*_SUBJECTS, "aux"))
            marks = self._is(word, "case") or (self._is(word, "mark") and gerund)
            if marks and self.tags[word] != "POS" and self.labels[head] != "nmod:poss":
                prepositions.setdefault(head, word)
        self._promote(
            prepositions,
            lambda word: self._is(word, "conj") and "case" in relations[word],
            lambda head: "pobj" if "case" in relations[head] else "pcomp",
        )
        for word in prepositions.values():
            if self.labels[word] != "conj":
                self.labels[word] = "agent" if self.labels[word] == "obl:agent" else "prep"

    def _promote(
        self,
        successors: Mapping[int, int],
        moves: Callable[[int], bool],
        label: Callable[[int], str],
    ) -> None:
        """Put one dependent in the place of each head, and hang that head from it.

        Args:
            successors: For each head, the dependent that takes its place.
            moves: Whether another dependent of such a head goes over to the successor.
            label: The label that a deposed head gets.
        """
        # A successor that is itself to be deposed would close a cycle.
        successors = {old: new for old, new in successors.items() if new not in successors}
        heads, labels = self.heads[:], self.labels[:]
        for word, head in enumerate(self.heads):
            if successors.get(head) == word:
                continue
            stand_in = successors.get(word, word)
            if head == word:
                head = stand_in
            elif head in successors and moves(word):
                head = successors[head]
            heads[stand_in], labels[stand_in] = head, self.labels[word]
            if stand_in != word:
                heads[word], labels[word] = stand_in, label(word)
        self.heads, self.labels = heads, labels

    def _label(self, word: int, relations: list[set[str]]) -> str:
        head, tag, relation = self.heads[word], self.tags[word], self._relation(word)
        if head == word:
            return "ROOT"
        if relation == "advmod" and self._negates(word):
            return "neg"
        if relation == "mark" and tag == "TO":
            return "aux"
        if relation in ("obl", "case") and tag in ("IN", "TO"):
            return "prep"
        if relation == "xcomp" and tag[:2] in ("JJ", "NN"):
            return "oprd" if "obj" in relations[head] else "acomp" if tag[0] == "J" else "attr"
        if relation == "nsubj" and word > head and "expl" in relations[head]:
            return "attr"
        label = _LABELS.get(self.labels[word]) or _LABELS.get(relation, relation)
        return "dep" if label == "ROOT" else label

    def _relations(self) -> list[set[str]]:
        """For each word, the relations of its dependents."""
        relations: list[set[str]] = [set() for _ in self.heads]
        for word, head in enumerate(self.heads):
            relations[head].add(self._relation(word))
        return relations

    def _relation(self, word: int) -> str:
        return self.labels[word].partition(":")[0]

    def _is(self, word: int, relation: str) -> bool:
        return self.heads[word] != word and self._relation(word) == relation

    def _negates(self, word: int) -> bool:
        return self.forms[word].lower() in _NEGATIONS
