"""Fit LDAWN, a topic model over WordNet's senses, to unlabelled documents, and put it to use.

`bnwsd tag --topic-model PATH` takes a fitted model in place of the shipped one.
"""

import argparse
import json
import logging
import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from bnwsd.cli.inputs import add_input_arguments, texts
from bnwsd.corpora.writers import header, table_row
from bnwsd.errors import ModelError, OptionError
from bnwsd.topics.settings import SWEEPS, Settings
from bnwsd.visible import visible

if TYPE_CHECKING:
    from bnwsd.topics.model import TopicModel

EXAMPLES = """
bnwsd topics fit -i articles/ -o articles.npz --topics 16
bnwsd topics show --model articles.npz --words 5
bnwsd topics mixture "The surgeon removed the tumour." --model articles.npz
bnwsd topics disambiguate -i report.txt --model articles.npz
bnwsd topics plot --model articles.npz -o convergence.png
"""

_SETTINGS = {
    "topics": "how many topics",
    "smoothing": "the weight of the frequency prior on each walk",
    "tau": "the prior of each topic in a document",
    "seed": "the seed of the random numbers",
    "sweeps": "how often to resample each noun",
    "lda_sweeps": "start from the topics of so many sweeps of plain LDA",
}

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(function: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        name, summary = function.__name__[1:], function.__doc__
        added = actions.add_parser(name, help=summary, description=summary)
        added.set_defaults(action=function)
        return added

    fit, show, mixture, disambiguate, plot = map(
        action, (_fit, _show, _mixture, _disambiguate, _plot)
    )
    for reading in (fit, mixture, disambiguate):
        add_input_arguments(reading)
    for using in (show, mixture, disambiguate, plot):
        using.add_argument("--model", metavar="PATH", help="(default: the shipped model)")
    for listing in (show, mixture, disambiguate):
        listing.add_argument("--json", action="store_true", help="write JSON Lines")
    for writing, what in ((fit, "the model"), (plot, "a .png, .svg or .pdf file")):
        writing.add_argument("-o", "--output", type=Path, required=True, metavar="PATH", help=what)
    show.add_argument("--words", type=int, default=10, metavar="N", help="nouns for each topic")
    add = fit.add_argument_group("sampler").add_argument
    for name, default in (asdict(Settings()) | {"sweeps": SWEEPS}).items():
        about = f"{_SETTINGS[name]} (default: {default:g})"
        add(
            f"--{name.replace('_', '-')}",
            type=type(default),
            default=default,
            metavar="N",
            help=about,
        )
    add("--keep-checkpoint", action="store_true", help="keep PATH.checkpoint, to add sweeps later")


def run(arguments: argparse.Namespace) -> int:
    arguments.action(arguments)
    return 0


def _fit(arguments: argparse.Namespace) -> None:
    """Fit a model. Run it again after an interruption, and it resumes."""
    from bnwsd.topics.model import TopicModel

    output: Path = arguments.output
    if output.exists():
        try:
            TopicModel.load(output)
        except ModelError:
            raise OptionError(
                f"{output} exists and is no topic model; give -o a new name"
            ) from None
    output.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(output.parent, os.W_OK):
        raise OptionError(f"cannot write to the folder {output.parent}; give -o another")
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    settings = {name: getattr(arguments, name) for name in _SETTINGS}
    model = TopicModel.fit(
        texts(arguments, (output, checkpoint)), checkpoint=checkpoint, **settings
    )
    model.save(output)
    if not arguments.keep_checkpoint:
        checkpoint.unlink(missing_ok=True)
    summary = "{topics} topics of {words:,} nouns in {documents:,} documents"
    logger.info("%s: %s", visible(str(output)), summary.format(**model.settings))


def _show(arguments: argparse.Namespace) -> None:
    """List each topic's most probable nouns, with their senses."""
    model = _model(arguments)
    topics = zip(model.proportions.tolist(), model.top_words(arguments.words), strict=True)
    for topic, (proportion, senses) in enumerate(topics):
        if arguments.json:
            words = [
                {"lemma": s.lemma, "sense_key": s.key, "probability": s.probability} for s in senses
            ]
            print(json.dumps({"topic": topic, "proportion": proportion, "words": words}))
        else:
            print("\n" * (topic > 0) + f"# topic {topic}: {proportion:.1%} of the corpus")
            for sense in senses:
                print(
                    table_row(sense.lemma, sense.key, sense.probability, sense.definition), end=""
                )


def _mixture(arguments: argparse.Namespace) -> None:
    """Give each document's main topics; with --json, its whole mixture."""
    model = _model(arguments)
    names = [" ".join(sense.lemma for sense in senses) for senses in model.top_words(6)]
    for text in texts(arguments):
        mixture = model.mixture(text)
        if arguments.json:
            print(json.dumps({"doc": text.id, "mixture": mixture.round(4).tolist()}))
        else:
            print(f"# {visible(text.id)}")
            for topic in (-mixture).argsort(kind="stable")[:5]:
                print(f"{mixture[topic]:6.1%}  topic {topic:<3}  {names[topic]}")


def _disambiguate(arguments: argparse.Namespace) -> None:
    """Choose senses by the topic model alone."""
    model = _model(arguments)
    for text in texts(arguments):
        words = model.disambiguate(text)
        if not arguments.json:
            print(f"# {visible(text.id)}\n{header('table')}", end="")
        for word in words:
            sense = word.sense
            if arguments.json:
                place = {"doc": text.id, "start": word.start, "end": word.end, "text": word.text}
                choice = {"lemma": sense.lemma, "pos": sense.pos, "sense_key": sense.key}
                print(json.dumps(place | choice | {"probability": round(sense.probability, 4)}))
            else:
                print(table_row(word.text, sense.key, sense.probability, sense.definition), end="")


def _plot(arguments: argparse.Namespace) -> None:
    """Draw the sampler's log posterior against the sweep."""
    _model(arguments).plot(arguments.output)


def _model(arguments: argparse.Namespace) -> "TopicModel":
    from bnwsd.topics.model import TopicModel

    return TopicModel.load(arguments.model)
