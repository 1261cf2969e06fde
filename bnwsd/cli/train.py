"""Write a model folder for `--model`: from SemCor, or from your own sense-tagged corpus.

Without a CORPUS, this trains from scratch on SemCor and WordNet's glosses. With one, it adds your
labels to the shipped model in seconds, or trains from scratch on them with --alone.
"""

import argparse
import logging

from bnwsd.errors import OptionError

EXAMPLES = """
bnwsd train corrected.jsonl -o my-model
bnwsd train corpus.data.xml --key corpus.gold.key.txt --alone -o my-model
bnwsd train -o semcor-model --presets fast,balanced
"""

_RECIPE = ("parameterisation", "parents", "steps", "presets")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus",
        nargs="*",
        metavar="CORPUS",
        help="labelled XML, SemCor or CoNLL-U, or JSON Lines output that you have corrected",
    )
    add("-o", "--output", required=True, metavar="DIR", help="the folder to write")
    add("--key", metavar="PATH", help="the answers to an XML corpus")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: UTF-8)")
    add("--model", metavar="DIR", help="the model to build on (default: the shipped one)")
    add("--alone", action="store_true", help="train from scratch with CORPUS in SemCor's place")
    add("--seed", type=int, default=0, metavar="N", help="(default: %(default)s)")
    add = parser.add_argument_group("from scratch").add_argument
    add(
        "--parameterisation",
        choices=("hierarchy", "plain"),
        help="smooth through WordNet's classes and glosses, or not (default: hierarchy)",
    )
    add(
        "--parents",
        choices=("structural", "previous"),
        help="take parents from the parse, or by position (default: structural)",
    )
    add(
        "--steps",
        type=_names,
        metavar="LIST",
        help="any of vectors,readings,network,topics,weights; the rest is copied from --model",
    )
    add("--presets", type=_names, metavar="LIST", help="whose weights to fit (default: fast)")


def run(arguments: argparse.Namespace) -> int:
    given = {name: value for name in _RECIPE if (value := getattr(arguments, name)) is not None}
    if not arguments.corpus and (arguments.alone or arguments.key):
        raise OptionError("--alone and --key need a CORPUS")
    if arguments.corpus and given and not arguments.alone:
        raise OptionError(f"--{next(iter(given))} is for training from scratch; add --alone")

    from bnwsd.corpora import read_labelled
    from bnwsd.training.folder import Recipe, adapt, train

    recipe = Recipe(**given, seed=arguments.seed)
    corpus = [
        text
        for path in arguments.corpus
        for text in read_labelled(path, key=arguments.key, encoding=arguments.encoding)
    ]
    if arguments.corpus and not arguments.alone:
        adapt(arguments.output, corpus, arguments.model, recipe.seed)
    else:
        train(arguments.output, corpus if arguments.corpus else None, recipe, arguments.model)
    logging.getLogger(__name__).info("Wrote %s; give it to --model", arguments.output)
    return 0


def _names(value: str) -> list[str]:
    return [name.strip() for name in value.split(",")]
