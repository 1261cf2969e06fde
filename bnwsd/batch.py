"""A batch of parsed text as flat arrays: the value that each linguistic stage reads.

Every `*_offsets` array cuts the next level into rows, as in `bnwsd.arrays`. Indices count from
the start of the batch, and integer arrays are int64.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnwsd.arrays import Array, rows_of
from bnwsd.text import Span, Text

TAGS = tuple(
    "XX $ '' , -LRB- -RRB- . : `` ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS "
    "NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB".split()
)
"""Penn Treebank tags. Stored parameters depend on this order. An unknown tag is the first."""

DEPS = tuple(
    "dep ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
    "csubj csubjpass dative det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod "
    "oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp".split()
)
"""The labels of spaCy's English parsers, under the same rules as `TAGS`."""

TAG = {tag: index for index, tag in enumerate(TAGS)}
DEP = {dep: index for index, dep in enumerate(DEPS)}


@dataclass(frozen=True, slots=True)
class Part:
    """A short document, or a stretch of a long one that ends where a sentence does.

    Attributes:
        text: The whole document.
        start: Offset of the part's first character.
        end: Offset past its last character.
    """

    text: Text
    start: int
    end: int

    @property
    def is_first(self) -> bool:
        """Whether the document starts here."""
        return self.start == 0

    @property
    def is_last(self) -> bool:
        """Whether the document ends here."""
        return self.end == len(self.text.text)


@dataclass(frozen=True)
class Tokens:
    """Parsed tokens. White space is no token.

    Attributes:
        parts: The parts, in input order. A part may have no sentences.
        part_offsets: [part + 1] cuts the sentences into parts.
        sentence_offsets: [sentence + 1] cuts the tokens into sentences. None is empty.
        forms: The distinct spellings in the batch, in their own case, with plain quotes.
        form: [token] index into `forms`.
        start: [token] offset of the first character in its document.
        end: [token] offset past the last character.
        tag: [token] index into `TAGS`.
        dep: [token] index into `DEPS`.
        head: [token] the head, in the same sentence; a root is its own head. There is no cycle.
    """

    parts: tuple[Part, ...]
    part_offsets: Array
    sentence_offsets: Array
    forms: list[str]
    form: Array
    start: Array
    end: Array
    tag: Array
    dep: Array
    head: Array

    def __len__(self) -> int:
        return len(self.form)

    def spelled(self, function: Callable[[str], int], chosen: Array) -> Array:
        """[token] a function of its form for the chosen tokens, and anything for the others."""
        forms = np.flatnonzero(np.bincount(self.form[chosen]))
        values = np.zeros(len(self.forms), np.int64)
        values[forms] = [function(self.forms[form]) for form in forms.tolist()]
        return values[self.form]

    @cached_property
    def sentence(self) -> Array:
        """[token] its sentence."""
        return rows_of(self.sentence_offsets)

    @cached_property
    def part(self) -> Array:
        """[token] its part."""
        return rows_of(self.part_offsets)[self.sentence]


def token_spans(tokens: Tokens, chosen: list[int]) -> tuple[Span, ...]:
    """The character spans of some tokens, with each run of neighbours as one span."""
    spans: list[Span] = []
    for token in chosen:
        start = spans.pop()[0] if token - 1 in chosen else int(tokens.start[token])
        spans.append((start, int(tokens.end[token])))
    return tuple(spans)


@dataclass(frozen=True)
class Candidates:
    """The sense nodes of a batch, in token order, and their states.

    A node sits on one token. It has one or more *readings*: a lemma and part of speech, and the
    tokens that spell it. "looked" in "looked up the word" may be read as `look` or as `look_up`.
    A node's states are all the senses of its readings, each reading's in WordNet's order. Where a
    multiword reading is chosen, the nodes on its other tokens are not reported.

    Attributes:
        node_token: [node] its token, the head of any multiword reading. Strictly increasing.
        node_target: [node] index into its document's `Text.targets`, or -1.
        node_offsets: [node + 1] cuts the readings into nodes, most probable first.
        reading_entry: [reading] the lexicon's entry.
        reading_log_probability: [reading] log P(reading); a node's sum to one.
        reading_token_offsets: [reading + 1] cuts `reading_tokens`.
        reading_tokens: The tokens of each reading, in order.
        reading_offsets: [reading + 1] cuts the states into readings.
        state_sense: [state] the lexicon's sense.
        token_reason: [token] index into `REASONS`: why the token has no node, or 0.
    """

    node_token: Array
    node_target: Array
    node_offsets: Array
    reading_entry: Array
    reading_log_probability: Array
    reading_token_offsets: Array
    reading_tokens: Array
    reading_offsets: Array
    state_sense: Array
    token_reason: Array

    def __len__(self) -> int:
        return len(self.node_token)

    def tokens_of(self, reading: int) -> list[int]:
        """The tokens of one reading."""
        bounds = self.reading_token_offsets[reading : reading + 2]
        return list(self.reading_tokens[slice(*bounds)].tolist())

    @cached_property
    def state_offsets(self) -> Array:
        """[node + 1] cuts the states into nodes."""
        return self.reading_offsets[self.node_offsets]

    @cached_property
    def node_entry(self) -> Array:
        """[node] the entry of its most probable reading."""
        return self.reading_entry[self.node_offsets[:-1]]

    @cached_property
    def state_node(self) -> Array:
        """[state] its node."""
        return rows_of(self.state_offsets)

    @cached_property
    def state_reading(self) -> Array:
        """[state] its reading."""
        return rows_of(self.reading_offsets)


REASONS = (
    "",
    "not a word",
    "function word",
    "auxiliary",
    "a name that WordNet does not have",
    "not in WordNet",
    "part of a multiword",
)
"""Why a token has no sense node."""
