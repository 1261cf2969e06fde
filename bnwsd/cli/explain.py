"""Show why a word got its sense.

Lists the word's parents, and the log-odds that each term of the network adds for the winning sense
against the runner-up. Without --word or --span, explains every word that has several senses.
"""

from __future__ import annotations

import argparse
import json
import logging
import math
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bnwsd
from bnwsd.cli.inputs import add_input_arguments, inputs, one_text
from bnwsd.cli.tagger_options import (
    add_tagger_arguments,
    add_word_arguments,
    chosen_word,
    tagger_options,
)
from bnwsd.errors import OptionError

if TYPE_CHECKING:
    from bnwsd.explanation import Explanation
    from bnwsd.results import Document

EXAMPLES = """\
bnwsd explain "She sat on the bank of the river." --word bank
bnwsd explain "The great hurricane devastated the region." --svg network.svg
bnwsd explain -i story.txt --word bank --occurrence 2 --json
"""

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_word_arguments(parser)
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="write a line of JSON for each word")
    add("--svg", metavar="PATH", help="also draw the sentence's network in this file")
    add_tagger_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from bnwsd import runs

    word, options, path = chosen_word(arguments), tagger_options(arguments), _svg_path(arguments)
    text = one_text(arguments)
    tagger = bnwsd.load(**options)
    explanations: Iterable[Explanation]
    if word:
        explanation = tagger.explain(text, *word)
        explanations, picture = [explanation], explanation.svg() if path else ""
    else:
        document = tagger.tag(text)
        explanations = (found.explain() for found in document.words if len(found.senses) > 1)
        picture = _only_network(document) if path else ""
    if path:
        with runs.open_output(path) as sink:
            sink.write(picture.encode())

    count = 0
    for count, explanation in enumerate(explanations, 1):
        if arguments.json:
            print(json.dumps(_record(explanation)))
        else:
            print("\n" * (count > 1) + str(explanation))
    if not count:
        logger.info("nothing to explain: no tagged word has more than one sense")
    return 0


def _svg_path(arguments: argparse.Namespace) -> Path | None:
    """The picture's file, which may not be an input."""
    from bnwsd import runs

    if arguments.svg is None:
        return None
    if arguments.svg in ("", "-") or arguments.svg.endswith("/") or Path(arguments.svg).is_dir():
        raise OptionError("--svg takes the name of a file, such as network.svg")
    runs.plan(inputs(arguments), arguments.svg, "table")
    return Path(arguments.svg)


def _only_network(document: Document) -> str:
    if len(document.sentences) != 1:
        raise OptionError(
            f"--svg draws one sentence, and the text has {len(document.sentences)}; "
            "pick one of its words with --word"
        )
    return document.sentences[0].diagram().svg()


def _record(explanation: Explanation) -> dict[str, Any]:
    runner_up = explanation.runner_up
    return explanation.word.to_dict() | {
        "parents": [
            {"start": node.start, "end": node.end, "text": node.text}
            | {"sense_key": node.sense.key, "relation": relation}
            for node, relation in explanation.parents
        ],
        "winner": explanation.winner.to_dict(),
        "runner_up": None if runner_up is None else runner_up.to_dict(),
        "terms": [
            asdict(term) | {"log_odds": _finite(term.log_odds)} for term in explanation.terms
        ],
        "margin": _finite(explanation.margin),
    }


def _finite(log_odds: float) -> float | None:
    """JSON has no infinity, which is the log-odds of a term that rules the runner-up out."""
    return log_odds if math.isfinite(log_odds) else None
