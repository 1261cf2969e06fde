"""Why a sense was chosen: the network's own terms, and its shape."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bnwsd.lexicon import RankedSense
    from bnwsd.results import Word


@dataclass(frozen=True, slots=True)
class Parent:
    """An edge into a sense node, from the node at index `node` of the same diagram."""

    node: int
    relation: str


@dataclass(frozen=True, slots=True)
class Node:
    """A sense node, with its chosen sense and whether it has a topic node as a further parent."""

    start: int
    end: int
    text: str
    sense: RankedSense
    parents: tuple[Parent, ...]
    has_topic: bool


@dataclass(frozen=True, slots=True, repr=False)
class Diagram:
    """A sentence's sense nodes in text order, and the names of the evidence observed at them."""

    text: str
    nodes: tuple[Node, ...]
    evidence: tuple[str, ...]

    def svg(self, focus: int | None = None) -> str:
        """A picture of the network, with the node at index `focus` picked out."""
        from bnwsd.views.drawing import draw

        return draw(self, focus)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Diagram of {', '.join(repr(node.text) for node in self.nodes)}>"


@dataclass(frozen=True, slots=True)
class Term:
    """One factor's log-odds for the winner against the runner-up.

    Attributes:
        kind: `prior`, `parent`, `child`, `evidence`, `topic` or `discourse`.
        name: The source's name, or the neighbour and its relation.
        log_odds: Above zero where the factor favours the winner.
    """

    kind: str
    name: str
    log_odds: float


@dataclass(frozen=True, slots=True, repr=False)
class Explanation:
    """The terms that decided a word, with every other word held at its chosen sense.

    Attributes:
        word: The word.
        winner: Its chosen sense.
        runner_up: The next in its ranking, or None if it has no other.
        terms: Every factor that mentions the word; none without a runner-up.
        diagram: The network of the word's sentence.
        node: The word's index among the diagram's nodes.
    """

    word: Word
    winner: RankedSense
    runner_up: RankedSense | None
    terms: tuple[Term, ...]
    diagram: Diagram
    node: int

    @property
    def margin(self) -> float:
        """The sum of the terms: the log joint probability lost by switching to the runner-up."""
        return sum(term.log_odds for term in self.terms)

    @property
    def parents(self) -> tuple[tuple[Node, str], ...]:
        """The word's parents, each with its relation."""
        nodes = self.diagram.nodes
        return tuple((nodes[parent.node], parent.relation) for parent in nodes[self.node].parents)

    def svg(self) -> str:
        """A picture of the sentence's network, with this word picked out."""
        return self.diagram.svg(self.node)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>{self.svg()}"

    def __repr__(self) -> str:
        rival = f" over {self.runner_up.key} by {self.margin:.2f}" if self.runner_up else ""
        return f"<Explanation {self.word.text!r} {self.winner.key}{rival}>"

    def __str__(self) -> str:
        from bnwsd.views.reasons import describe

        return describe(self)
