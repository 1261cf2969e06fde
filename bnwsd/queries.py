"""Finding the word that a user asks about, and making it a node with one reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import TAGS, Candidates, Tokens, token_spans
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import OptionError, WordError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.results import Word
from bnwsd.text import POS, Span, Target, find_spelling

Place = str | Span | Word
"""How a user points at a word: by its spelling, its span, or as it was tagged."""

_POS_NAMES = ("noun", "verb", "adjective", "adverb")
_POS_OF_NAME = {"s": 2, "adj": 2, "adv": 3} | {
    name: index for names in (POS, _POS_NAMES) for index, name in enumerate(names)
}
_POS_OF_TAG = ["NVJR".find(tag[0]) for tag in TAGS]


@dataclass(frozen=True, slots=True)
class Mention:
    """A place in a text: its spans, and the entries that it may be, likeliest in context first."""

    parts: tuple[Span, ...]
    entries: tuple[int, ...]


def pos_index(pos: str | None) -> int | None:
    """The index of a part of speech given as a letter or a name."""
    if pos is not None and str(pos).lower() not in _POS_OF_NAME:
        raise OptionError(f"pos must be one of {', '.join(POS)}, not {pos!r}")
    return None if pos is None else _POS_OF_NAME[pos.lower()]


class Locator:
    """Finds words in one parsed text."""

    def __init__(self, lexicon: Lexicon, finder: CandidateFinder, batches: list[Tokens]) -> None:
        self._lexicon, self._finder = lexicon, finder
        self._batches = [(tokens, finder.find(tokens)) for tokens in batches]
        self._text = batches[0].parts[0].text.text

    def mention(self, word: Place, occurrence: int) -> Mention:
        """One of `mentions`, counted from 1."""
        if not isinstance(occurrence, Integral) or occurrence < 1:
            raise OptionError(f"occurrence must be a whole number from 1, not {occurrence!r}")
        mentions = self.mentions(word)
        if occurrence > len(mentions):
            raise WordError(
                f"the text has no occurrence {occurrence} of {word!r}, only {len(mentions)}"
            )
        return mentions[occurrence - 1]

    def mentions(self, word: Place) -> list[Mention]:
        """Every place of a word in any inflection, or the one place of a span, in text order."""
        spans = find_spelling(self._text, word) if isinstance(word, str) else [self._checked(word)]
        wanted = self._finder.entries(word) if isinstance(word, str) else []
        found = [
            mention for batch in self._batches for mention in self._find(*batch, spans, wanted)
        ]
        if not found:
            raise WordError(f"{word!r} is not a word of the text")
        if not any(mention.entries for mention in found):
            raise WordError(f"{self._spelled(found[0].parts)!r} is not in WordNet")
        return [mention for mention in found if mention.entries]

    def target(self, mention: Mention, pos: int | None) -> Target:
        """A target that reads a mention in the given part of speech, or else its likeliest."""
        lexicon = self._lexicon
        for entry in mention.entries:
            if pos in (None, lexicon.entry_pos[entry]):
                lemma = lexicon.entry_lemmas[entry]
                return Target("", mention.parts, lemma, POS[lexicon.entry_pos[entry]])
        raise WordError(
            f"WordNet has no {_POS_NAMES[pos or 0]} {self._spelled(mention.parts)!r}; "
            "try another part of speech"
        )

    def places_of(self, word: Place, sense: Sense) -> list[tuple[Span, ...]]:
        """The spans of each mention that can have a sense, with the rest of its multiword."""
        entry, mentions = int(self._lexicon.sense_entry[sense.index]), self.mentions(word)
        places = [mention.parts for mention in mentions if entry in mention.entries]
        if not places:
            named = {part for mention in mentions for part in mention.parts}
            places = [
                mention.parts
                for batch in self._batches
                for mention in self._find(*batch, [], [entry])
                if any(a <= start and end <= b for a, b in mention.parts for start, end in named)
            ]
        if not places:
            spelled = self._spelled(mentions[0].parts)
            raise WordError(f"{sense.key} is not a sense of {spelled!r}; give one of its own keys")
        return places

    def _find(
        self, tokens: Tokens, candidates: Candidates, spans: list[Span], wanted: list[int]
    ) -> list[Mention]:
        places: dict[int, Mention] = {}
        taken: set[int] = set()
        for chosen, entries in self._places(tokens, candidates, spans, wanted):
            if chosen and taken.isdisjoint(chosen):
                taken.update(chosen)
                ordered = _in_context(self._lexicon, tokens, candidates, chosen, entries)
                places[chosen[0]] = Mention(token_spans(tokens, chosen), ordered)
        return [places[token] for token in sorted(places)]

    def _places(
        self, tokens: Tokens, candidates: Candidates, spans: list[Span], wanted: list[int]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Tokens that spell the word, with their entries; the surer matches come first."""
        for start, end in spans:
            first, last = (
                np.searchsorted(tokens.end, start, "right"),
                tokens.start.searchsorted(end),
            )
            chosen = list(range(first, last))
            spelling = self._spelled(token_spans(tokens, chosen))
            entries = self._finder.entries(spelling) if chosen else []
            if not wanted:  # A span may hold a split multiword.
                entries += _spanning(candidates, first, last - 1)
            yield chosen, [entry for entry in entries if entry in wanted or not wanted]
        offsets = candidates.reading_token_offsets
        for reading in np.flatnonzero(np.isin(candidates.reading_entry, wanted)):
            chosen = candidates.reading_tokens[offsets[reading] : offsets[reading + 1]].tolist()
            spelled = self._finder.entries(self._spelled(token_spans(tokens, chosen)))
            entries = [int(candidates.reading_entry[reading]), *spelled]
            yield chosen, [entry for entry in entries if entry in wanted]
        # The inner words of a multiword have no node of their own.
        for token in np.flatnonzero(_in_multiwords(candidates, len(tokens))).tolist() * bool(
            wanted
        ):
            spelled = self._finder.entries(tokens.forms[tokens.form[token]])
            if entries := [entry for entry in spelled if entry in wanted]:
                yield [token], entries

    def _spelled(self, parts: Sequence[Span]) -> str:
        return " ".join(" ".join(self._text[start:end] for start, end in parts).split())

    def _checked(self, span: Span | Word) -> Span:
        match (span.start, span.end) if isinstance(span, Word) else span:
            case (Integral() as start, Integral() as end) if 0 <= start < end <= len(self._text):
                return int(start), int(end)
        raise WordError(
            f"{span!r} is neither a word nor a (start, end) span within the text's "
            f"{len(self._text)} characters"
        )


def _in_context(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates, chosen: list[int], entries: list[int]
) -> tuple[int, ...]:
    """Entries in the order of the readings on these tokens, then by the tag's part of speech."""
    first, end = np.searchsorted(candidates.node_token, (chosen[0], chosen[-1] + 1))
    readings = candidates.reading_entry[
        candidates.node_offsets[first] : candidates.node_offsets[end]
    ]
    tagged = _POS_OF_TAG[tokens.tag[chosen[-1]]]
    rest = sorted(entries, key=lambda entry: lexicon.entry_pos[entry] != tagged)
    return tuple(dict.fromkeys([entry for entry in readings.tolist() if entry in entries] + rest))


def _spanning(candidates: Candidates, first: int, last: int) -> list[int]:
    """The entries of the readings that run from one token to another."""
    offsets, spelled = candidates.reading_token_offsets, candidates.reading_tokens
    matches = (spelled[offsets[:-1]] == first) & (spelled[offsets[1:] - 1] == last)
    return list(candidates.reading_entry[matches].tolist())


def _in_multiwords(candidates: Candidates, size: int) -> Array:
    """[token] whether it is in a reading of several tokens."""
    lengths = np.diff(candidates.reading_token_offsets)
    return (
        np.bincount(candidates.reading_tokens[np.repeat(lengths > 1, lengths)], minlength=size) > 0
    )
