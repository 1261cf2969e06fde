"""Reading CoNLL-U: its tokens, sentences and parse, and any senses in its MISC column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bnwsd.corpora.labels import labelled_target
from bnwsd.corpora.prose import Prose
from bnwsd.corpora.source import MAX_CHARACTERS, MAX_ID, Source, too_long
from bnwsd.corpora.universal import Tree, penn_tag
from bnwsd.errors import InputError
from bnwsd.text import Span, Target, Text, Token

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

ROW = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?(?:\t[^\t]*){9}")
"""A word, a range of words that are written as one, or an empty node."""

_COMMENT = re.compile(r"#\s*(newdoc|newpar|text)(?: id)?\s*(?:=(.*))?")
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True, slots=True, repr=False)
class ConlluText(Text):
    """A text with the lines that it came from: each sentence's comments and rows."""

    blocks: tuple[tuple[str, ...], ...] = field(kw_only=True, compare=False)


def conllu_texts(source: Source, *, labelled: bool = False) -> Iterator[Text | InputError]:
    """A text for each `# newdoc`, and an error in place of each bad sentence.

    Args:
        source: The file.
        labelled: Whether the senses in MISC become targets. Otherwise every word is to be tagged.
    """
    document = _Document(source.name, labelled)
    for line, block in _blocks(source):
        found = filter(None, map(_COMMENT.fullmatch, block))
        comments = {match[1]: (match[2] or "").strip() for match in found}
        if "newdoc" in comments:
            if document.blocks:
                yield document.text()
            document = _Document(comments["newdoc"][:MAX_ID] or f"{source.name}:{line}", labelled)
        try:
            source.check("\n".join(block), line)
            document.add(block, _words(block, source, line), comments, source.place(line))
        except InputError as error:
            yield error
        if document.size > MAX_CHARACTERS:
            raise too_long(source.place(line))
    if document.blocks:
        yield document.text()


def attributes(column: str) -> dict[str, str]:
    """The names and values in FEATS or MISC."""
    return dict(item.partition("=")[::2] for item in column.split("|") if "=" in item)


@dataclass
class _Document:
    name: str
    labelled: bool
    blocks: list[tuple[str, ...]] = field(default_factory=list)
    size: int = 0
    _pieces: list[str] = field(default_factory=list)
    _length: int = 0
    _tokens: list[Token] = field(default_factory=list)
    _sentences: list[int] = field(default_factory=list)
    _targets: list[Target] = field(default_factory=list)

    def add(
        self, block: list[str], words: list[list[str]], comments: dict[str, str], place: str
    ) -> None:
        if words:
            text, spans = _aligned(words, comments.get("text", "")) or _joined(words)
            gap = "" if not self._pieces else "\n\n" if "newpar" in comments else " "
            start = self._length + len(gap)
            spans = [(start + low, start + high) for low, high in spans]
            if self.labelled:
                self._targets += _targets(words, spans, self.name, place)
            self._tokens += _tokens(words, spans, len(self._tokens))
            self._sentences.append(start)
            self._pieces += (gap, text)
            self._length = start + len(text)
        self.blocks.append(tuple(block))
        self.size += sum(map(len, block))

    def text(self) -> ConlluText:
        targets = tuple(sorted(self._targets, key=lambda target: target.parts))
        return ConlluText(
            "".join(self._pieces),
            self.name,
            tuple(self._tokens),
            tuple(self._sentences),
            targets if self.labelled else None,
            blocks=tuple(self.blocks),
        )


def _blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that are not blank, with the number of its first."""
    block: list[str] = []
    number = size = 0
    for number, line in enumerate(source.lines(), 1):
        size += len(line)
        if size > MAX_CHARACTERS:
            raise too_long(source.place(number))
        if line := line.strip().lstrip("\ufeff"):
            block.append(line)
        elif block:
            yield number - len(block), block
            block, size = [], 0
    if block:
        yield number + 1 - len(block), block


def _words(block: list[str], source: Source, line: int) -> list[list[str]]:
    """The rows of a sentence's words. Words that are written as one get `SpaceAfter=No`."""
    words: list[list[str]] = []
    places: list[int] = []
    fused, after = 0, "_"
    for number, text in enumerate(block, line):
        if text.startswith("#"):
            continue
        row = text.split("\t")
        if not ROW.fullmatch(text) or not row[FORM].strip():
            raise InputError(
                f"{source.place(number)}: not a CoNLL-U row; "
                "it takes an id and nine more columns between tabs, with _ in the empty ones"
            )
        if "-" in row[ID]:
            fused, after = int(row[ID].partition("-")[2]), row[MISC]
        elif "." not in row[ID]:
            if row[ID] != str(len(words) + 1):
                raise InputError(
                    f"{source.place(number)}: word {row[ID]} stands where {len(words) + 1} is due; "
                    "number each sentence from 1, and end it with a blank line"
                )
            if len(words) < fused:
                row[MISC] += "|SpaceAfter=No" if len(words) + 1 < fused else f"|{after}"
            row[FORM] = row[FORM].strip()
            words.append(row)
            places.append(number)
    heads = {"_", "0"}.union(row[ID] for row in words)
    for number, row in zip(places, words, strict=True):
        if row[HEAD] not in heads:
            raise InputError(
                f"{source.place(number)}: the head {row[HEAD][:20]!r} is no word of this sentence; "
                "give a word's id, 0 for the root, or _ for no parse"
            )
    return words


def _aligned(words: list[list[str]], text: str) -> tuple[str, list[Span]] | None:
    """The words' places in the sentence's `# text`, if they spell it."""
    spans, end = [], 0
    for row in words:
        space = _SPACE.match(text, end)
        start = space.end() if space else end
        if not text.startswith(row[FORM], start):
            return None
        end = start + len(row[FORM])
        spans.append((start, end))
    return text[:end], spans


def _joined(words: list[list[str]]) -> tuple[str, list[Span]]:
    prose, joined = Prose(), False
    for row in words:
        prose.add(row[FORM], joined=joined)
        joined = "SpaceAfter=No" in row[MISC]
    return prose.write()[:2]


def _tokens(words: list[list[str]], spans: list[Span], first: int) -> list[Token]:
    """The tokens. Lemmas are left to the tagger, which also looks for multiwords."""
    tags = [penn_tag(row[FORM], row[UPOS], row[XPOS], attributes(row[FEATS])) for row in words]
    pairs = zip(spans, words, tags, strict=True)
    tokens = [
        Token(*span, tag=None if tag == "XX" and row[UPOS] == "_" else tag)
        for span, row, tag in pairs
    ]
    if any(row[HEAD] == "_" for row in words):
        return tokens
    heads = [int(row[HEAD]) - 1 if row[HEAD] != "0" else at for at, row in enumerate(words)]
    tree = Tree([row[FORM] for row in words], tags, heads, [row[DEPREL] for row in words])
    tree.convert()
    arcs = zip(tokens, tree.labels, tree.heads, strict=True)
    return [replace(token, dep=label, head=first + head) for token, label, head in arcs]


def _targets(words: list[list[str]], spans: list[Span], name: str, place: str) -> list[Target]:
    span_of = {row[ID]: span for row, span in zip(words, spans, strict=True)}
    targets = []
    for row in words:
        misc = attributes(row[MISC])
        if misc.get("Sense", "_") in ("", "_"):
            continue
        ids = {row[ID], *misc.get("SenseWords", row[ID]).split(",")}
        where = f"{place}, word {row[ID]}"
        if not ids <= span_of.keys():
            raise InputError(f"{where}: SenseWords must list ids of this sentence, as in 2,4")
        parts = tuple(sorted(span_of[word] for word in ids))
        targets.append(labelled_target(name, parts, misc["Sense"].split(","), where))
    return targets
