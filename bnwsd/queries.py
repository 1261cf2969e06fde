"""Finding the word that a user asks about, and the lemma that it has there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from bnwsd.batch import TAGS, Candidates, Tokens, token_spans
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import OptionError, WordError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.options import whole_number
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
class _Mention:
    """A place in a text.

    Attributes:
        parts: Its spans.
        entries: What it may be, likeliest in context first.
        is_read: Whether the tagger reads it as the first of them, rather than passing it over.
        is_exact: Whether it is what the user typed or pointed at, rather than another inflection.
    """

    parts: tuple[Span, ...]
    entries: tuple[int, ...]
    is_read: bool
    is_exact: bool


class Locator:
    """Finds words in one parsed text."""

    def __init__(self, lexicon: Lexicon, finder: CandidateFinder, batches: list[Tokens]) -> None:
        self._lexicon, self._finder = lexicon, finder
        self._batches = [(tokens, finder.find(tokens)) for tokens in batches]
        self._text = batches[0].parts[0].text.text

    def target(self, word: Place, pos: str | None, occurrence: int | None) -> Target:
        """One occurrence of a word, read in the given part of speech or else as in its context.

        Without `occurrence`, it is the first that is a content word, in `pos` if any is.
        """
        lexicon, wanted = self._lexicon, _pos_index(pos)
        if occurrence is not None:
            whole_number("occurrence", occurrence, 1)
        mentions = self._mentions(word)
        if occurrence is None:
            mentions = _preferring(mentions, lambda m: lexicon.entry_pos[m.entries[0]] == wanted)
            mentions = _preferring(mentions, lambda m: m.is_read)
        elif occurrence > len(mentions):
            raise WordError(
                f"the text has no occurrence {occurrence} of {word!r}, only {len(mentions)}"
            )
        mention = mentions[(occurrence or 1) - 1]
        for entry in mention.entries:
            if wanted in (None, lexicon.entry_pos[entry]):
                lemma = lexicon.entry_lemmas[entry]
                return Target("", mention.parts, lemma, POS[lexicon.entry_pos[entry]])
        raise WordError(
            f"WordNet has no {_POS_NAMES[wanted or 0]} {self._spelled(mention.parts)!r}; "
            "try another part of speech"
        )

    def places_of(self, word: Place, sense: Sense) -> list[tuple[Span, ...]]:
        """Where a word can have a sense: where it is read as that lemma, if it is anywhere."""
        entry, mentions = int(self._lexicon.sense_entry[sense.index]), self._mentions(word)
        fitting = [mention for mention in mentions if entry in mention.entries]
        if not fitting:
            # The sense may be that of a multiword which holds the word.
            ends = dict(part for mention in mentions for part in mention.parts)
            fitting = [
                mention
                for mention in self._find([], [entry])
                if any(at in ends and ends[at] <= b for a, b in mention.parts for at in range(a, b))
            ]
        if not fitting:
            spelled = self._spelled(mentions[0].parts)
            raise WordError(f"{sense.key} is not a sense of {spelled!r}; give one of its own keys")
        fitting = _preferring(fitting, lambda m: m.is_read and m.entries[0] == entry)
        return [mention.parts for mention in fitting]

    def _mentions(self, word: Place) -> list[_Mention]:
        """Every place of a word in any inflection, or the one place of a span, in text order."""
        if isinstance(word, str):
            found = self._find(find_spelling(self._text, word), self._finder.entries(word))
        else:
            found = self._find([self._checked(word)], [])
        if not found:
            raise WordError(f"{word!r} is not a word of the text")
        known = [mention for mention in found if mention.entries]
        if not known:
            raise WordError(f"{self._spelled(found[0].parts)!r} is not in WordNet")
        # In "I see a saw", the word "saw" is the tool, so "see" is no inflection of it.
        lemmas = self._lexicon.entry_lemmas
        meant = {lemmas[m.entries[0]] for m in _preferring(known, lambda m: m.is_exact)}
        return [mention for mention in known if lemmas[mention.entries[0]] in meant]

    def _find(self, spans: list[Span], wanted: list[int]) -> list[_Mention]:
        mentions = []
        for tokens, candidates in self._batches:
            low, high = tokens.parts[0].start, tokens.parts[-1].end
            near = [(start, end) for start, end in spans if start < high and low < end]
            exact = self._at(tokens, candidates, near, wanted) if near else ()
            inflected = self._inflected(tokens, candidates, wanted) if wanted else ()
            places = [(*place, True) for place in exact] + [(*place, False) for place in inflected]
            taken: set[int] = set()
            for chosen, entries, is_exact in places:
                if taken.isdisjoint(chosen):
                    taken.update(chosen)
                    ordered, is_read = self._in_context(tokens, candidates, chosen, entries)
                    parts = token_spans(tokens, chosen)
                    mentions.append(_Mention(parts, ordered, is_read, is_exact))
        return sorted(mentions, key=lambda mention: mention.parts)

    def _at(
        self, tokens: Tokens, candidates: Candidates, spans: list[Span], wanted: list[int]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """The tokens in each span, or of a split multiword that spans it, with their entries."""
        offsets, members = candidates.reading_token_offsets, candidates.reading_tokens
        firsts, lasts = members[offsets[:-1]], members[offsets[1:] - 1]
        for start, end in spans:
            first = int(tokens.end.searchsorted(start, "right"))
            if chosen := list(range(first, tokens.start.searchsorted(end))):
                spanning = np.flatnonzero((firsts == first) & (lasts == chosen[-1]))
                entries = candidates.reading_entry[spanning].tolist()
                if len(spanning):
                    chosen = candidates.tokens_of(spanning[0])
                entries += self._entries(tokens, chosen)
                yield chosen, [entry for entry in entries if entry in wanted or not wanted]

    def _inflected(
        self, tokens: Tokens, candidates: Candidates, wanted: list[int]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """The readings of the wanted entries, then such words within multiwords."""
        for reading in np.flatnonzero(np.isin(candidates.reading_entry, wanted)):
            chosen = candidates.tokens_of(int(reading))
            entries = [int(candidates.reading_entry[reading]), *self._entries(tokens, chosen)]
            yield chosen, [entry for entry in entries if entry in wanted]
        lengths = np.diff(candidates.reading_token_offsets)
        inner = candidates.reading_tokens[np.repeat(lengths > 1, lengths)]
        for token in inner.tolist():
            if entries := [entry for entry in self._entries(tokens, [token]) if entry in wanted]:
                yield [token], entries

    def _in_context(
        self, tokens: Tokens, candidates: Candidates, chosen: list[int], entries: list[int]
    ) -> tuple[tuple[int, ...], bool]:
        """Entries as the tokens' readings rank them, then by the tag; and whether any is read."""
        nodes = np.searchsorted(candidates.node_token, (chosen[0], chosen[-1] + 1))
        readings = candidates.reading_entry[slice(*candidates.node_offsets[nodes])].tolist()
        read = [entry for entry in readings if entry in entries]
        tagged = _POS_OF_TAG[tokens.tag[chosen[-1]]]
        rest = sorted(entries, key=lambda entry: self._lexicon.entry_pos[entry] != tagged)
        return tuple(dict.fromkeys(read + rest)), bool(read)

    def _entries(self, tokens: Tokens, chosen: list[int]) -> list[int]:
        return self._finder.entries(self._spelled(token_spans(tokens, chosen)))

    def _spelled(self, parts: Sequence[Span]) -> str:
        return " ".join(" ".join(self._text[start:end] for start, end in parts).split())

    def _checked(self, span: Span | Word) -> Span:
        given: object = (span.start, span.end) if isinstance(span, Word) else span
        match given:
            case (Integral() as start, Integral() as end) if (
                0 <= int(start) < int(end) <= len(self._text)
            ):
                return int(start), int(end)
        raise WordError(
            f"{span!r} is neither a word nor a (start, end) span within the text's "
            f"{len(self._text)} characters"
        )


def _pos_index(pos: str | None) -> int | None:
    if pos is not None and str(pos).lower() not in _POS_OF_NAME:
        raise OptionError(f"pos must be one of {', '.join(POS)}, not {pos!r}")
    return None if pos is None else _POS_OF_NAME[pos.lower()]


def _preferring(mentions: list[_Mention], test: Callable[[_Mention], object]) -> list[_Mention]:
    """The mentions that pass a test, or all of them if none does."""
    return [mention for mention in mentions if test(mention)] or mentions
