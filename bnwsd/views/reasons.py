"""An explanation as plain text."""

from __future__ import annotations

import math
import textwrap
from typing import TYPE_CHECKING

from bnwsd.visible import visible

if TYPE_CHECKING:
    from bnwsd.explanation import Explanation, Term
    from bnwsd.lexicon import RankedSense

_WIDTH = 88
_INDENT = 13
_BAR = 12
"""The cells on each side of the axis."""

_FULL_SCALE = 2.0
"""The log-odds that fill a side, unless a term is larger: a small term never looks decisive."""


def describe(explanation: Explanation) -> str:
    """The word's parents, its two best senses, and each term's log-odds between them."""
    word, runner_up = explanation.word, explanation.runner_up
    parents = ", ".join(f"{node.text} ({relation})" for node, relation in explanation.parents)
    lines = [
        f"{_one_line(word.text)} [{word.start}:{word.end}]",
        _field("parents", _one_line(parents) or "none"),
        *_sense("winner", explanation.winner),
    ]
    if runner_up is None:
        return "\n".join([*lines, _field("runner-up", "none: the word has no other sense")])
    return "\n".join([*lines, *_sense("runner-up", runner_up), "", *_table(explanation)])


def _sense(role: str, sense: RankedSense) -> list[str]:
    return [
        _field(role, f"{sense.key}  {sense.name}  p = {sense.probability:.2f}"),
        _field("", sense.definition),
    ]


def _field(name: str, value: str) -> str:
    first = f"  {name}".ljust(_INDENT)
    return textwrap.fill(value, _WIDTH, initial_indent=first, subsequent_indent=" " * _INDENT)


def _table(explanation: Explanation) -> list[str]:
    rows = [(_label(term), term.log_odds) for term in explanation.terms]
    rows.append(("sum", explanation.margin))
    width = max(len(label) for label, _ in rows)
    scale = max([_FULL_SCALE, *(abs(odds) for _, odds in rows if math.isfinite(odds))])
    *terms, total = (
        f"  {label:{width}}  {log_odds:+z8.2f}  {_bar(log_odds / scale)}"
        for label, log_odds in rows
    )
    heading = f"  {'term':{width}}  log-odds  {'runner-up ':>{_BAR}}│ winner"
    rule = "  " + "─" * (width + 12 + _BAR) + "┼" + "─" * _BAR
    return [heading, rule, *terms, rule, total]


def _label(term: Term) -> str:
    return term.kind if term.name == term.kind else f"{term.kind}: {_one_line(term.name)}"


def _bar(share: float) -> str:
    """A bar in half cells, to the right of the axis if the share is positive."""
    whole, half = divmod(round(2 * _BAR * min(abs(share), 1)), 2)
    if share < 0:
        return ("▐" * half + "█" * whole).rjust(_BAR) + "│"
    return " " * _BAR + "│" + "█" * whole + "▌" * half


def _one_line(text: str) -> str:
    return visible(" ".join(text.split()))
