"""What a tagger returns: immutable documents, sentences and words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bnwsd.errors import WordError
from bnwsd.text import Span, Target, Text, Token, find_spelling

if TYPE_CHECKING:
    import pandas
    from pgmpy.models import DiscreteBayesianNetwork

    from bnwsd.analysis import Analysis
    from bnwsd.explanation import Diagram, Explanation
    from bnwsd.lexicon import RankedSense

WORD_FIELDS = ("start", "end", "text", "lemma", "pos", "sense_key", "probability")


@dataclass(frozen=True, slots=True, repr=False)
class Word:
    """A content word or multiword with its sense.

    Attributes:
        start: Offset of the first character in the document's text.
        end: Offset past the last character.
        text: The document's text between the two.
        lemma: WordNet's lemma, in lower case with underscores.
        pos: `n`, `v`, `a` or `r`.
        sense_key: The sense in the sentence's most probable assignment.
        probability: That sense's marginal probability.
        parts: The word's spans: one, or several for a split multiword such as "turn it off".
        target: The corpus instance that this word answers, if the input has instances.
    """

    start: int
    end: int
    text: str
    lemma: str
    pos: str
    sense_key: str
    probability: float
    parts: tuple[Span, ...]
    target: Target | None
    _analysis: Analysis = field(compare=False)
    _node: int = field(compare=False)

    @property
    def sense(self) -> RankedSense:
        """The chosen sense, with its definition and ids."""
        return self._analysis.ranking(self._node, 1)[0]

    @property
    def senses(self) -> tuple[RankedSense, ...]:
        """Every candidate: the chosen sense, then the rest by probability."""
        return self._analysis.ranking(self._node)

    @property
    def alternatives(self) -> tuple[RankedSense, ...]:
        """The first `top_k` of `senses`."""
        return self._analysis.ranking(self._node, self._analysis.options.top_k)

    @property
    def supersenses(self) -> dict[str, float]:
        """The probability of each supersense, summed over senses, highest first."""
        totals: dict[str, float] = {}
        for sense in self.senses:
            totals[sense.supersense] = totals.get(sense.supersense, 0.0) + sense.probability
        return {name: min(p, 1.0) for name, p in sorted(totals.items(), key=lambda item: -item[1])}

    def explain(self) -> Explanation:
        """What each term of the network adds for the chosen sense against the runner-up."""
        return self._analysis.explain(self, self._node)

    def to_dict(self) -> dict[str, Any]:
        """The word as plain values, as in JSON Lines output."""
        record = {name: getattr(self, name) for name in WORD_FIELDS}
        if len(self.parts) > 1:
            record["parts"] = [list(part) for part in self.parts]
        if self.target is not None:
            record["id"] = self.target.id
        if self._analysis.options.top_k > 1:
            record["alternatives"] = [
                {"sense_key": sense.key, "probability": sense.probability}
                for sense in self.alternatives
            ]
        return record

    def __repr__(self) -> str:
        return f"<Word {self.text!r} {self.sense_key} {self.probability:.2f}>"


@dataclass(frozen=True, slots=True, repr=False)
class Sentence:
    """A sentence: one network, solved by one query."""

    start: int
    end: int
    text: str
    words: tuple[Word, ...]
    _analysis: Analysis = field(compare=False)
    _index: int = field(compare=False)

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The parse, with heads counted from the sentence's first token."""
        return self._analysis.sentence_tokens(self._index)

    def network(self) -> DiscreteBayesianNetwork:
        """The sentence's Bayesian network as a new pgmpy model, to be queried with `evidence`."""
        return self._analysis.bayesian_network(self._index)

    @property
    def evidence(self) -> dict[str, str]:
        """The state of each observed node in `network()`."""
        return self._analysis.observations(self._index)

    def diagram(self) -> Diagram:
        """The sense nodes and their parents. `.svg()` draws them."""
        return self._analysis.diagram(self._index)

    def _repr_svg_(self) -> str:
        return self.diagram().svg()

    def __repr__(self) -> str:
        return f"<Sentence {_shortened(self.text)!r}: {_counted(self.words, 'word')}>"


@dataclass(frozen=True, slots=True, repr=False)
class Document:
    """A tagged text or, from `Tagger.stream`, the part of one from `start` to `end`.

    Attributes:
        source: The input.
        start: Offset of the first character that this result covers.
        end: Offset past the last.
        sentences: The sentences, in order.
        words: The words of all sentences, in order.
    """

    source: Text
    start: int
    end: int
    sentences: tuple[Sentence, ...]
    words: tuple[Word, ...]

    @property
    def id(self) -> str:
        """The input's path or id."""
        return self.source.id

    @property
    def text(self) -> str:
        """The whole input, which every offset refers to."""
        return self.source.text

    def why_untagged(self, where: str | Span) -> str | None:
        """Why a word, given by its spelling or span, has no sense; None if it has one."""
        spans = find_spelling(self.text, where) if isinstance(where, str) else [where]
        for start, end in spans:
            if any(a < end and start < b for word in self.words for a, b in word.parts):
                return None
            for sentence in self.sentences:
                if sentence.start < end and start < sentence.end:
                    return sentence._analysis.reason((start, end)) or "not a word"
        raise WordError(f"{where!r} is not a word of the text")

    def to_dicts(self) -> list[dict[str, Any]]:
        """The words as plain values."""
        return [word.to_dict() for word in self.words]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each word, with its sense's name, offset, supersense and definition."""
        import pandas

        extra = ("name", "offset", "supersense", "definition")
        rows = [
            [getattr(word, name) for name in WORD_FIELDS] + [getattr(sense, name) for name in extra]
            for word, sense in ((word, word.sense) for word in self.words)
        ]
        return pandas.DataFrame(rows, columns=[*WORD_FIELDS, *extra])

    def _repr_html_(self) -> str:
        from bnwsd.views.page import fragment

        return fragment(self)

    def __repr__(self) -> str:
        text = _shortened(self.text[self.start : self.end])
        counts = f"{_counted(self.sentences, 'sentence')}, {_counted(self.words, 'word')}"
        return f"<Document {text!r}: {counts}>"


def _counted(items: tuple[object, ...], noun: str) -> str:
    return f"{len(items)} {noun}{'s' * (len(items) != 1)}"


def _shortened(text: str) -> str:
    return text if len(text) <= 50 else text[:49] + "…"
