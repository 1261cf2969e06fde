"""The tokens of one part, and what the parser is shown of them."""

import functools
import re
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.batch import Part
from bnwsd.parsing.pipeline import Piece, Pipeline
from bnwsd.parsing.sentences import forced_starts, piece_offsets
from bnwsd.parsing.syntax import Syntax
from bnwsd.parsing.view import ACCENT, INVISIBLE, PICTURES, plain_view, sentence_case, visible

# The tokeniser's time is quadratic in the length of a run without spaces.
_CHUNK = re.compile(rf"[^ \n{PICTURES}]{{1,100}}|[{PICTURES}]{{1,100}}")
_GAP = re.compile(r"[ \n]+|(?<=[^\W_][\w.'])_(?=\w)|(?<=[^\W_])_(?=[^\W_])")
_DECORATION = re.compile(rf"[*_#|{PICTURES}]+")
_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]}]+|''|'(?:s|m|d|re|ve|ll)|n't", re.IGNORECASE)
_CLINGS_RIGHT = frozenset(["(", "[", "{", "$", "``", "`"])
_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


@dataclass(frozen=True, slots=True)
class Words:
    """The tokens of a part, before parsing.

    Attributes:
        part: The part.
        syntax: What the source says of the tokens.
        forms: Their plain spellings.
        opens: [token] as in `Piece`.
        shown: [token] whether the parser reads it. Emoji and markup would only confuse it.
        pieces: The shown tokens.
    """

    part: Part
    syntax: Syntax
    forms: list[str]
    opens: Array
    shown: Array
    pieces: list[Piece]


def find_words(
    part: Part, given: Syntax | None, sentences: Array | None, targets: Array, pipeline: Pipeline
) -> Words:
    """Tokenise a part, or take its given tokens.

    Args:
        part: The part.
        given: The tokens that the source gives it.
        sentences: The offsets at which the source starts sentences.
        targets: [3, span] the start and end of each span of a target, and that target's start.
        pipeline: The tokeniser.
    """
    view = plain_view(part.text.text[part.start : part.end])
    is_parsed = given is not None and given.is_complete
    cased = view if is_parsed else sentence_case(view)
    if given is None:
        start, end = _tokenise(cased, pipeline)
        syntax = Syntax.of_spans(start + part.start, end + part.start)
    else:
        has_heads = is_parsed or (given.head >= 0).any()
        syntax = given if has_heads else _at_gaps(given, view, part.start)
    if targets.size:
        syntax = syntax.cut_at(targets[:2].ravel())
    forms = _spellings(view, syntax, part.start)
    if not all(forms):
        syntax = syntax.keeping(np.array([form != "" for form in forms]))
        forms = list(filter(None, forms))
    opens = forced_starts(view, part.start, syntax, forms, sentences, targets)
    if is_parsed or syntax.is_complete:
        return Words(part, syntax, forms, opens, np.zeros(len(forms), bool), [])
    words = forms if cased == view else _spellings(cased, syntax, part.start)
    return Words(part, syntax, forms, opens, *_pieces(words, syntax, opens, given is not None))


def _tokenise(view: str, pipeline: Pipeline) -> tuple[Array, Array]:
    codes = np.frombuffer(f"{view} ".encode("utf-32-le"), np.uint32)
    solid = np.flatnonzero(codes > ord(" "))
    if not len(solid):
        return solid, solid
    chunks = _CHUNK.findall(view.replace(INVISIBLE, "").replace(ACCENT, ""))
    offsets = offsets_of(pipeline.token_lengths(chunks))
    start, last = solid[offsets[:-1]], solid[offsets[1:] - 1]
    if ACCENT not in view:
        return start, last + 1
    unmarked = np.flatnonzero(codes != ord(ACCENT))
    return start, unmarked[np.searchsorted(unmarked, last, "right")]


def _at_gaps(given: Syntax, view: str, origin: int) -> Syntax:
    """The tokens divided into words, as "New York" and "take_place" are in running text."""
    gaps = np.array([gap.span() for gap in _GAP.finditer(view)], np.int64).reshape(-1, 2) + origin
    syntax = given.cut_at(gaps.ravel())
    return syntax.keeping(~np.isin(syntax.start, gaps[:, 0]))


def _spellings(view: str, syntax: Syntax, origin: int) -> list[str]:
    spans = zip((syntax.start - origin).tolist(), (syntax.end - origin).tolist(), strict=True)
    slices = [view[start:end] for start, end in spans]
    if _is_bare("".join(slices)):
        return slices
    return [word if _is_bare(word) else visible(word) for word in slices]


def _is_bare(spelling: str) -> bool:
    return spelling.isprintable() and " " not in spelling


def _pieces(
    words: list[str], syntax: Syntax, opens: Array, given: bool
) -> tuple[Array, list[Piece]]:
    spaced = np.append(syntax.start[1:] > syntax.end[:-1], False)
    if given:
        words = [_TREEBANK.get(word, word) for word in words]
        spaced &= ~np.array([word in _CLINGS_RIGHT for word in words])
        spaced[:-1] &= ~np.array([_clings_left(word) for word in words[1:]], bool)
    shown = np.array([word.isalpha() or not _DECORATION.fullmatch(word) for word in words])
    if not shown.any():
        return shown, []
    if not shown.all():
        kept = np.flatnonzero(shown)
        words = list(compress(words, shown))
        spaced = np.logical_or.reduceat(spaced, kept)
        opens = np.maximum.reduceat(opens[: kept[-1] + 1], np.append(0, kept[:-1] + 1))
    offsets = piece_offsets(words, opens)
    return shown, [
        Piece(words[low:high], [*spaced[low : high - 1].tolist(), False], opens[low:high])
        for low, high in pairwise(offsets)
    ]


@functools.lru_cache(maxsize=4096)
def _clings_left(word: str) -> bool:
    return _CLINGS_LEFT.fullmatch(word) is not None
