"""Tag a labelled corpus and report its accuracy beside the first-sense baseline."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

import bnwsd
from bnwsd.cli.tagger_options import add_tagger_arguments, tagger_options
from bnwsd.scoring.score import percent
from bnwsd.visible import visible

if TYPE_CHECKING:
    from bnwsd.evaluation import Evaluation

EXAMPLES = """
bnwsd eval ALL.data.xml ALL.gold.key.txt
bnwsd eval ALL.data.xml ALL.gold.key.txt --preset fast --raw
bnwsd eval ALL.data.xml ALL.gold.key.txt --compare other.key.txt --json
bnwsd eval eng-all-words.test.xml key --key-map wordnet17-to-30.txt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help="a SENSEVAL, SemEval or unified XML file")
    add("gold", metavar="GOLD", help="its key, in SENSEVAL's format or the unified one")
    add("--raw", action="store_true", help="tag the plain text, without the corpus's annotation")
    add("--compare", metavar="ANSWERS", help="test against another system's answers")
    add("--key-map", metavar="PATH", help="lines of `gold_tag sense_key...`, for other WordNets")
    add("--encoding", default="utf-8", help="of the key, answers and map (default: utf-8)")
    add("--seed", type=int, default=0, metavar="N", help="for intervals and tests (default: 0)")
    add("--json", action="store_true", help="write one JSON object in place of the report")
    add_tagger_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from bnwsd.evaluation import evaluate

    evaluation = evaluate(
        bnwsd.load(**tagger_options(arguments)),
        arguments.data,
        arguments.gold,
        raw=arguments.raw,
        compare=arguments.compare,
        key_map=arguments.key_map,
        encoding=arguments.encoding,
        seed=arguments.seed,
    )
    if arguments.json:
        print(json.dumps(evaluation.to_dict()))
    else:
        print(*_table(evaluation), "", *_notes(evaluation), sep="\n")
    return 0


def _table(evaluation: Evaluation) -> Iterator[str]:
    systems = {"bnwsd": evaluation.score, "first sense": evaluation.first_sense}
    if evaluation.compared:
        systems["compared"] = evaluation.compared
    scores = systems.values()
    rows = [
        ["", "instances", *systems],
        ["F1", f"{evaluation.score.total:,}", *(percent(score.f1) for score in scores)],
        ["95% interval", "", *("-".join(map(percent, score.interval)) for score in scores)],
        ["precision", "", *(percent(score.precision) for score in scores)],
        ["recall", "", *(percent(score.recall) for score in scores)],
        ["supersense accuracy", "", *(percent(score.supersense_accuracy) for score in scores)],
    ]
    titles = {"by_data_set": "data set", "by_pos": "part of speech", "by_sense": "right sense"}
    for breakdown, title in titles.items():
        rows += [[""], [f"F1 by {title}"]]
        for name, tally in getattr(evaluation.score, breakdown).items():
            figures = (percent(getattr(score, breakdown)[name].f1) for score in scores)
            rows.append(
                [f"  {visible(name)}", f"{tally.total:,}", *(figures if tally.total else ())]
            )
    width = max(len(row[0]) for row in rows)
    for label, *cells in rows:
        yield (label.ljust(width) + "".join(cell.rjust(13) for cell in cells)).rstrip()


def _notes(evaluation: Evaluation) -> Iterator[str]:
    yield f"F1 against first sense: {evaluation.against_first_sense.describe()}"
    if evaluation.against_compared:
        yield f"F1 against compared: {evaluation.against_compared.describe()}"
    yield f"right answers among the candidates: {percent(evaluation.candidate_coverage)}%"
    if evaluation.calibration_error is not None:
        yield f"calibration error on ambiguous words: {evaluation.calibration_error:.3f}"
    unknown = evaluation.unknown_keys
    example = f", such as {visible(unknown[0])}; --key-map translates them" if unknown else ""
    yield f"gold keys not in WordNet 3.0: {len(unknown):,}{example}"
    if evaluation.unanswerable:
        yield f"instances with no right answer in 3.0, all counted: {evaluation.unanswerable:,}"
    if evaluation.missing:
        yield f"instances of the key not in the corpus, counted as missed: {evaluation.missing:,}"
    yield f"signature: {visible(evaluation.signature)}"
