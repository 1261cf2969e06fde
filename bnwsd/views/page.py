"""Tagged text as HTML: a page of its own, or a fragment for a notebook.

The page stores each sense once, and its script fills one card from them. A notebook may strip
scripts, so there each word carries its own card, which the style sheet alone reveals.
"""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import resources
from itertools import chain
from typing import TYPE_CHECKING, TextIO

from bnwsd.views.confidence import LEVELS, level, percentage
from bnwsd.views.markup import escaped

if TYPE_CHECKING:
    from bnwsd.lexicon import RankedSense, Sense
    from bnwsd.results import Document, Word

SENSES_SHOWN = 4
"""The most senses that a card lists, unless `top_k` asks for more."""

NEGLIGIBLE = 0.005
"""After the runner-up, a card leaves out senses less probable than this."""

NOTEBOOK_WORDS = 1000
"""A notebook shows this many tagged words, since it saves whatever it displays."""

_HINT = "Hover over, tap or tab to a word to see its senses."
_LEGEND = " ".join(f'<span class="{name}">{meaning}</span>' for name, meaning in LEVELS.items())
_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<title>{title}</title>
<style>{style}</style>
<script>{script}</script>
</head>
<body class="bnwsd">
<header><h1>Word senses</h1>
<p>{hint}<noscript> This needs JavaScript.</noscript></p>
<p class="bnwsd-legend">Confidence: {legend}</p></header>
<div id="card" class="bnwsd-card" role="tooltip" hidden></div>
<main>
"""
_FOOT = """\
</main>
<footer>Tagged by bnwsd. Senses and definitions are from WordNet 3.0, \
&copy; 2006 Princeton University.</footer>
</body>
</html>
"""


def write_page(documents: Iterable[Document], stream: TextIO) -> None:
    """Write one self-contained page, a document at a time. They may be the parts of texts."""
    rest = iter(documents)
    first = next(rest, None)
    stream.write(_head("" if first is None else first.id))
    stored: set[int] = set()
    for document in chain(() if first is None else (first,), rest):
        if document.start == 0:
            heading = f"<h2>{escaped(document.id)}</h2>" if document.id else ""
            stream.write(f'<section>{heading}<div class="bnwsd-text">')
        stream.write(_part(document, stored))
        if document.end == len(document.text):
            stream.write("</div></section>\n")
    stream.write(_FOOT)


def fragment(document: Document) -> str:
    """A document for a notebook, with no script and no style that reaches outside it."""
    words, end, note = document.words[:NOTEBOOK_WORDS], document.end, ""
    if len(words) < len(document.words):
        end = document.words[len(words)].start
        note = f" These are the first {len(words):,} of {len(document.words):,} words."
    # The two `ignore` classes keep MathJax from reading prices as formulas. The inline style and
    # each word's `title` remain where a viewer strips style sheets as well.
    return (
        '<div class="bnwsd bnwsd-cell tex2jax_ignore mathjax_ignore">'
        f"<style>{_asset('words.css')}{_asset('notebook.css')}</style>"
        '<div class="bnwsd-text" style="white-space: pre-wrap">'
        f"{''.join(_marked(document, words, end, _word_with_card))}</div>"
        f'<div class="bnwsd-panel"><p>{_HINT}{note}</p>'
        f'<p class="bnwsd-legend" hidden>Confidence: {_LEGEND}</p></div></div>'
    )


def _head(name: str) -> str:
    script = _asset("page.js")
    return _HEAD.format(
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        title=escaped(f"{name}: word senses" if name else "Word senses"),
        style=_asset("words.css") + _asset("page.css"),
        script=script,
        hint=_HINT,
        legend=_LEGEND,
    )


def _part(document: Document, stored: set[int]) -> str:
    """A document's text, after the senses that it is the first to need."""
    templates = []

    def mark(word: Word, text: str, is_first: bool) -> str:
        senses, more = _shown(word)
        for sense in senses:
            if sense.index not in stored:
                stored.add(sense.index)
                templates.append(f'<template id="s{sense.index}">{_entry(sense)}</template>')
        ranking = " ".join(f"{sense.index}:{percentage(sense.probability)}" for sense in senses)
        attributes = f'data-senses="{escaped(ranking)}"'
        if more:
            attributes += f' data-more="{more}"'
        if len(word.parts) > 1:
            attributes += f' data-word="{word.start}"'
        return _word(word, is_first, attributes, text)

    marked = list(_marked(document, document.words, document.end, mark))
    return "".join(templates + marked)


def _marked(
    document: Document, words: Sequence[Word], end: int, mark: Callable[[Word, str, bool], str]
) -> Iterator[str]:
    """The text up to `end`, with each part of a word passed through `mark`."""
    text, at = document.text, document.start
    parts = [(part, word) for word in words for part in word.parts]
    # A corpus's instances may overlap: a character goes to the first that claims it.
    for part, word in sorted(parts, key=lambda pair: pair[0]):
        start, stop = max(part[0], at), min(part[1], end)
        if start < stop:
            yield escaped(text[at:start])
            yield mark(word, escaped(text[start:stop]), part == word.parts[0])
            at = stop
    yield escaped(text[at:end])


def _word(word: Word, is_first: bool, attributes: str, content: str) -> str:
    """A part of a word. The Tab key stops at the first part only."""
    return (
        f'<span class="bnwsd-word {level(word.probability)}" tabindex="{0 if is_first else -1}" '
        f"{attributes}>{content}</span>"
    )


def _word_with_card(word: Word, text: str, is_first: bool) -> str:
    senses, more = _shown(word)
    rows = "".join(
        f"<span><b>{escaped(percentage(sense.probability))}</b>{_entry(sense)}</span>"
        for sense in senses
    )
    note = f"<i>and {more} more</i>" if more else ""
    title = escaped(f"{word.sense_key} ({percentage(word.probability)}): {senses[0].definition}")
    card = f'<span class="bnwsd-card" hidden>{rows}{note}</span>'
    return _word(word, is_first, f'title="{title}"', text + card)


def _shown(word: Word) -> tuple[Sequence[RankedSense], int]:
    """The senses on a word's card, and how many others it has."""
    senses = word.senses
    plausible = sum(sense.probability >= NEGLIGIBLE for sense in senses[:SENSES_SHOWN])
    shown = senses[: max(2, plausible, len(word.alternatives))]
    return shown, len(senses) - len(shown)


def _entry(sense: Sense) -> str:
    return (
        f"<span>{escaped(sense.definition)} "
        f"<small>{escaped(sense.key)} &middot; {sense.supersense}</small></span>"
    )


def _asset(name: str) -> str:
    return resources.files("bnwsd.views").joinpath(name).read_text("utf-8")
