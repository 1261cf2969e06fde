"""A sentence's network as SVG.

The words run down the picture, one to a row, so that a long sentence makes it taller and never
smaller. It has no ids, style sheet or script: any number of them can share a notebook.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bnwsd.views.confidence import level, percentage
from bnwsd.views.markup import escaped
from bnwsd.views.routes import Route, route
from bnwsd.visible import visible

if TYPE_CHECKING:
    from bnwsd.explanation import Diagram, Node

_PAPER, _INK, _SOFT, _RULE, _LINE = "#ffffff", "#1d232b", "#5b6572", "#e1e4e8", "#8a94a1"
_NODE, _FOCUS, _FOCUS_ROW = "#f3f5f8", "#2757c9", "#edf2fe"
_TONES = {"sure": "#149484", "likely": "#c4800a", "unsure": "#e24c54"}
_FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"

_MARGIN, _ROW, _NODE_HEIGHT, _LINE_HEIGHT = 24, 56, 42, 22
_LANE, _BEND = 14, 9
_LABELS, _SATELLITES, _PROBABILITY, _SENSE = 100, 58, 62, 430
"""The widths of the columns."""

_LETTER = 0.58
"""A generous mean width of a letter, in ems: the viewer's font is not known."""

_WORD_LETTERS, _SENSE_LETTERS = 24, 58


@dataclass(frozen=True, slots=True)
class _Frame:
    """The top of the first row, and the sides of the column of sense nodes."""

    top: float
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right + _SATELLITES + _PROBABILITY + _SENSE + _MARGIN

    def y(self, row: int, port: float = 0.5) -> float:
        return self.top + (row + 0.5) * _ROW + (port - 0.5) * _NODE_HEIGHT


def draw(diagram: Diagram, focus: int | None = None) -> str:
    """A self-contained picture, with the node at index `focus` and its edges picked out."""
    routes = route(diagram.nodes)
    lanes = max((edge.lane + 1 for edge in routes), default=0)
    left = _MARGIN + (lanes * _LANE + _LABELS if lanes else 0)
    letters = max((len(_cut(node.text, _WORD_LETTERS)) for node in diagram.nodes), default=0)
    right = left + 28 + round(max(letters, 5) * 15 * _LETTER)
    sentence = _wrapped(diagram.text, _Frame(0, left, right).width, 16)
    frame = _Frame(_MARGIN + len(sentence) * _LINE_HEIGHT + 10, left, right)
    foot = frame.top + len(diagram.nodes) * _ROW + 10
    inner = _inner_words(diagram) - {focus}
    legend = list(_legend(diagram, frame.width, bool(inner)))
    height = foot + len(legend) * _LINE_HEIGHT + _MARGIN

    shapes = [
        f"<title>{escaped(f'The network of: {visible(diagram.text)}')}</title>",
        _box(0.5, 0.5, frame.width - 1, height - 1, 12, _PAPER, _RULE),
    ]
    for row, line in enumerate(sentence):
        shapes.append(_text(_MARGIN, _MARGIN + 12 + row * _LINE_HEIGHT, line, 16))
    for row, node in enumerate(diagram.nodes):
        shapes.append('<g opacity="0.5">' if row in inner else "<g>")
        shapes += [*_row(frame, row, node, row == focus, bool(diagram.evidence)), "</g>"]
    # Edges share trunks, so those of the focus are drawn last.
    for edge in sorted(routes, key=lambda edge: focus in (edge.parent, edge.child)):
        shapes += _edge(frame, edge, _FOCUS if focus in (edge.parent, edge.child) else None)
    shapes.append(_line(f"M{_MARGIN} {foot:g}H{frame.width - _MARGIN:g}", _RULE))
    for row, (letter, line) in enumerate(legend, 1):
        y = foot + row * _LINE_HEIGHT
        shapes += _satellite(_MARGIN + 8, y, letter) if letter else []
        shapes.append(_text(_MARGIN + 24, y + 4, line, 12, _SOFT))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{frame.width:.0f}" '
        f'height="{height:.0f}" viewBox="0 0 {frame.width:.0f} {height:.0f}" '
        f'font-family="{_FONT}">\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def _row(frame: _Frame, row: int, node: Node, is_focus: bool, has_evidence: bool) -> Iterator[str]:
    """A sense node, its topic and evidence nodes, and its chosen sense."""
    y, sense, left, right = frame.y(row), node.sense, frame.left, frame.right
    yield f"<title>{escaped(f'{visible(node.text)}: {sense.definition}')}</title>"
    if is_focus:
        yield _box(left - 5, y - 26, frame.width - left - 7, 52, 11, _FOCUS_ROW)
    fill, outline, ink = (_FOCUS, _FOCUS, _PAPER) if is_focus else (_NODE, _LINE, _INK)
    yield _box(left, y - _NODE_HEIGHT / 2, right - left, _NODE_HEIGHT, 7, fill, outline)
    word = _cut(node.text, _WORD_LETTERS)
    yield _text((left + right) / 2, y + 5, word, 15, ink, anchor="middle", weight=600)

    if node.has_topic:
        yield _line(f"M{right + 24:g} {y - 10:g}h-18", _LINE)
        yield _arrowhead(right + 1, y - 10, -1, _LINE)
        yield from _satellite(right + 32, y - 10, "T")
    if has_evidence:
        yield _line(f"M{right:g} {y + 10:g}h18", _LINE)
        yield _arrowhead(right + 24, y + 10, 1, _LINE)
        yield from _satellite(right + 32, y + 10, "E")

    x, bar = right + _SATELLITES, _PROBABILITY - 16
    yield _text(x + bar, y - 3, percentage(sense.probability), 13, anchor="end", weight=600)
    yield _box(x, y + 7, bar, 6, 3, _RULE)
    yield _box(x, y + 7, round(bar * sense.probability, 1), 6, 3, _TONES[level(sense.probability)])
    yield _text(x + _PROBABILITY, y - 3, _cut(sense.key, _SENSE_LETTERS), 12, _SOFT)
    yield _text(x + _PROBABILITY, y + 14, _cut(sense.definition, _SENSE_LETTERS), 13)


def _edge(frame: _Frame, edge: Route, colour: str | None) -> Iterator[str]:
    start, end = frame.y(edge.parent, edge.start), frame.y(edge.child, edge.end)
    x, bend = frame.left - _LABELS - (edge.lane + 1) * _LANE, math.copysign(_BEND, end - start)
    gap = len(edge.relation) * 11 * _LETTER / 2 + 5
    label = frame.left - 13 - gap
    path = (
        f"M{frame.left:g} {start:.1f}H{x + _BEND:g}q{-_BEND} 0 {-_BEND} {bend:g}"
        f"V{end - bend:.1f}q0 {bend:g} {_BEND} {bend:g}"
        f"H{label - gap:.1f}M{label + gap:.1f} {end:.1f}H{frame.left - 6:g}"
    )
    yield _line(path, colour or _LINE, 1.8 if colour else 1.2)
    yield _arrowhead(frame.left - 1, end, 1, colour or _LINE)
    yield _text(label, end + 3.5, edge.relation, 11, colour or _SOFT, anchor="middle")


def _inner_words(diagram: Diagram) -> set[int]:
    """The nodes whose word is part of another node's chosen multiword."""
    multiwords = [node for node in diagram.nodes if "_" in node.sense.lemma or "-" in node.text]
    return {
        row
        for row, node in enumerate(diagram.nodes)
        for whole in multiwords
        if whole.start <= node.start < whole.end and whole is not node and node.text in whole.text
    }


def _legend(diagram: Diagram, width: float, has_inner: bool) -> Iterator[tuple[str, str]]:
    """Lines of text, each with the letter of the node that it describes, if any."""
    if not diagram.nodes:
        yield "", "No word of this sentence has a WordNet sense."
        return
    yield "", "Each box is a sense node, with its chosen sense. Arrows run from parent to child."
    if has_inner:
        yield "", "A pale row is part of a multiword, which is reported in its place."
    if any(node.has_topic for node in diagram.nodes):
        yield "T", "Topic node, summed out"
    if diagram.evidence:
        lines = _wrapped("Observed evidence: " + ", ".join(diagram.evidence), width - 24, 12)
        yield from (("" if row else "E", line) for row, line in enumerate(lines))


def _satellite(x: float, y: float, letter: str) -> list[str]:
    """A small node: hollow for a topic, and shaded, as an observed node is, for evidence."""
    fill, ink = (_SOFT, _PAPER) if letter == "E" else (_PAPER, _SOFT)
    return [
        f'<circle cx="{x:g}" cy="{y:g}" r="8" fill="{fill}" stroke="{_SOFT}"/>',
        _text(x, y + 3.3, letter, 9, ink, anchor="middle", weight=600),
    ]


def _box(
    x: float, y: float, width: float, height: float, radius: int, fill: str, outline: str = "none"
) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" '
        f'fill="{fill}" stroke="{outline}"/>'
    )


def _line(path: str, colour: str, width: float = 1.2) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _arrowhead(x: float, y: float, direction: int, colour: str) -> str:
    return f'<path d="M{x:g} {y:.1f}l{-7 * direction} -3.5v7z" fill="{colour}"/>'


def _text(
    x: float,
    y: float,
    text: str,
    size: int,
    colour: str = _INK,
    *,
    anchor: str = "start",
    weight: int = 400,
) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" font-weight="{weight}" '
        f'text-anchor="{anchor}" fill="{colour}">{escaped(text)}</text>'
    )


def _wrapped(text: str, width: float, size: int) -> list[str]:
    letters = int((width - 2 * _MARGIN) / (size * _LETTER))
    return textwrap.wrap(visible(" ".join(text.split())), letters)


def _cut(text: str, letters: int) -> str:
    shown = visible(text)
    return shown if len(shown) <= letters else shown[: letters - 1].rstrip() + "…"
