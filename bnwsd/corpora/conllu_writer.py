"""Writing CoNLL-U with senses in MISC: on the input's own rows, or else on the tagger's parse."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from bnwsd.corpora.conllu import ID, MISC, ConlluText
from bnwsd.results import Document, Sentence, Word
from bnwsd.text import Token
from bnwsd.visible import visible

_TAGS_OF_UPOS = {
    "NOUN": "NN NNS", "PROPN": "NNP NNPS", "VERB": "VB VBD VBG VBN VBP VBZ", "AUX": "MD",
    "ADJ": "JJ JJR JJS AFX", "ADV": "RB RBR RBS WRB", "ADP": "IN RP", "CCONJ": "CC",
    "DET": "DT PDT", "PRON": "PRP PRP$ WP WP$ WDT EX", "NUM": "CD", "PART": "POS TO",
    "INTJ": "UH", "SYM": "$ SYM", "PUNCT": "'' , -LRB- -RRB- . : `` HYPH NFP",
}  # fmt: skip
_UPOS = {tag: upos for upos, tags in _TAGS_OF_UPOS.items() for tag in tags.split()}
_UPOS_BY_ROLE = {
    ("VERB", "aux"): "AUX",
    ("VERB", "auxpass"): "AUX",
    ("ADP", "mark"): "SCONJ",
    ("ADV", "neg"): "PART",
}
_OURS = ("Sense=", "SenseProbability=", "SenseWords=", "SenseAlternatives=")


def conllu_lines(documents: Iterable[Document], ranked: bool) -> Iterator[str]:
    """Each sentence's lines, as one string. `ranked` adds each word's alternatives."""
    notes: dict[int, str] = {}
    count = 0
    for document in documents:
        source = document.source
        if document.start == 0:
            notes, count = {}, 0
        if isinstance(source, ConlluText):
            # A part can end inside one of the input's sentences, so the rows wait for the last.
            for word in document.words:
                notes.update([_given_note(source, word, ranked)])
            if document.end == len(source.text):
                yield from _given_rows(source, notes)
            continue
        name = visible(document.id).strip() or "text"
        for sentence in document.sentences:
            count += 1
            yield f"# newdoc id = {name}\n" * (count == 1)
            yield f"# sent_id = {name.replace(' ', '_')}-{count}\n"
            yield _parsed_rows(document.text, sentence, ranked)


def _given_note(source: ConlluText, word: Word, ranked: bool) -> tuple[int, str]:
    """The index of a word's first token in its text, and the word's attributes."""
    tokens, sentences = source.tokens or (), source.sentences or (0,)
    indices = _indices(tokens, word)
    start = sentences[bisect_right(sentences, word.start) - 1]
    first = bisect_left(tokens, start, key=_start)
    return indices[0], _attributes(word, [index - first for index in indices], ranked)


def _given_rows(source: ConlluText, notes: dict[int, str]) -> Iterator[str]:
    index = 0
    for block in source.blocks:
        lines = []
        for line in block:
            row = line.split("\t")
            if row[ID].isdecimal():
                kept = [item for item in row[MISC].split("|") if not item.startswith(_OURS)]
                row[MISC] = _misc(*kept, notes.get(index, ""))
                index += 1
            lines.append("\t".join(row))
        yield "\n".join(lines) + "\n\n"


def _parsed_rows(text: str, sentence: Sentence, ranked: bool) -> str:
    tokens = sentence.tokens
    notes, lemmas = {}, {}
    for word in sentence.words:
        indices = _indices(tokens, word)
        notes[indices[0]] = _attributes(word, indices, ranked)
        lemmas[indices[0]] = word.lemma if len(indices) == 1 else "_"
    lines = [f"# text = {_one_line(sentence.text)}"]
    for index, token in enumerate(tokens):
        upos = _UPOS.get(token.tag or "", "X")
        upos = _UPOS_BY_ROLE.get((upos, token.dep or ""), upos)
        arc = "0\troot" if token.head in (index, None) else f"{(token.head or 0) + 1}\t{token.dep}"
        spaced = index + 1 == len(tokens) or tokens[index + 1].start > token.end
        misc = _misc("" if spaced else "SpaceAfter=No", notes.get(index, ""))
        form, lemma = _one_line(text[token.start : token.end]), lemmas.get(index, "_")
        lines.append(f"{index + 1}\t{form}\t{lemma}\t{upos}\t{token.tag}\t_\t{arc}\t_\t{misc}")
    return "\n".join(lines) + "\n\n"


def _indices(tokens: Sequence[Token], word: Word) -> list[int]:
    """The tokens that a word's parts overlap."""
    indices: dict[int, None] = {}
    for start, end in word.parts:
        first = max(bisect_right(tokens, start, key=_start) - 1, 0)
        indices.update(dict.fromkeys(range(first, max(bisect_left(tokens, end, key=_start), 1))))
    return list(indices)


def _attributes(word: Word, indices: list[int], ranked: bool) -> str:
    text = f"Sense={word.sense_key}|SenseProbability={word.probability:.4f}"
    if len(indices) > 1:
        text += "|SenseWords=" + ",".join(str(index + 1) for index in indices)
    if ranked:
        senses = (f"{sense.key}/{sense.probability:.4f}" for sense in word.alternatives)
        text += "|SenseAlternatives=" + ",".join(senses)
    return text


def _misc(*items: str) -> str:
    return "|".join([item for item in items if item not in ("", "_")]) or "_"


def _one_line(text: str) -> str:
    return text if text.isalpha() else visible(" ".join(text.split())) or "_"


def _start(token: Token) -> int:
    return token.start
