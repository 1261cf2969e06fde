"""Give each content word its WordNet 3.0 sense and a probability.

Reads plain text, JSON Lines, CSV, TSV, CoNLL-U, and the XML of SENSEVAL, SemEval and SemCor.
"""

import argparse
import json
import logging

import bnwsd
from bnwsd.cli.inputs import add_input_arguments, inputs, one_text, reader
from bnwsd.cli.main import report
from bnwsd.cli.tagger_options import (
    add_tagger_arguments,
    add_word_arguments,
    chosen_word,
    tagger_options,
)
from bnwsd.corpora import OUTPUT_FORMATS
from bnwsd.corpora.writers import header, table_row
from bnwsd.errors import OptionError
from bnwsd.text import Span

EXAMPLES = """\
bnwsd tag "The great hurricane devastated the region."
bnwsd tag "She sat on the bank of the river." --word bank
bnwsd tag -i book.txt -o book.jsonl --preset fast
bnwsd tag -i reviews.csv --text-field review --id-field order -o senses.tsv
bnwsd tag -i english-all-words.xml --format senseval -o answers.txt
bnwsd tag -i corpus/ -o tagged/ --jobs 4
"""

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        metavar="PATH",
        help="a file, or a folder for a file for each input (default: standard output)",
    )
    add(
        "--format",
        choices=OUTPUT_FORMATS,
        help="(default: by the output's suffix; jsonl in a folder; otherwise table)",
    )
    add_word_arguments(parser)
    add_tagger_arguments(parser)
    add = parser.add_argument_group("large corpora").add_mutually_exclusive_group().add_argument
    add("--jobs", type=int, default=1, metavar="N", help="tag in N processes")
    add("--scheduler", metavar="ADDRESS", help="tag on the workers of a Dask scheduler")


def run(arguments: argparse.Namespace) -> int:
    from bnwsd import runs

    if word := chosen_word(arguments):
        return _rank(arguments, *word)
    options, how = tagger_options(arguments), reader(arguments)
    outputs, output_format = runs.plan(inputs(arguments), arguments.output, arguments.format)
    job = runs.Job(options, output_format)
    with runs.start_workers(job, arguments.jobs, arguments.scheduler) as workers:
        summary = runs.run(outputs, how, workers, report)
    if folder := outputs[0].folder:
        counts = (summary.written, summary.skipped, summary.problems)
        logger.info("%s: %d written, %d already finished; problems: %d", folder, *counts)
    return 1 if summary.problems else 0


def _rank(
    arguments: argparse.Namespace, where: str | Span, pos: str | None, occurrence: int | None
) -> int:
    """Write one word's senses, best first."""
    from bnwsd import runs
    from bnwsd.runs.job import encoded

    (output, *_), output_format = runs.plan(inputs(arguments), arguments.output, arguments.format)
    if output_format not in ("table", "jsonl") or output.folder:
        raise OptionError("one word's senses go to one file, as --format table or jsonl")
    text = one_text(arguments)
    ranking = bnwsd.load(**tagger_options(arguments)).disambiguate(text, where, pos, occurrence)
    with runs.open_output(output.path) as sink, encoded(sink, compress=output.compressed) as stream:
        stream.write(header(output_format))
        for sense in ranking[: arguments.top_k]:
            if output_format == "table":
                stream.write(table_row(sense.lemma, sense.key, sense.probability, sense.definition))
            else:
                record = {"sense_key": sense.key} | sense.to_dict()
                record["probability"] = round(sense.probability, 4)
                stream.write(json.dumps(record) + "\n")
    return 0
