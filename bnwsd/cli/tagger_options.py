"""The arguments that several subcommands share: how to tag, and which word is meant."""

import argparse
from dataclasses import fields
from typing import Any

from bnwsd.errors import OptionError
from bnwsd.options import DISCOURSE_MODES, ENGINES, PRESETS, Options
from bnwsd.text import POS, Span

PREFERENCE = 10.0
"""The factor of `--prefer KEY` when none is given."""


def add_tagger_arguments(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each field of `Options`. One that is not given keeps its default there."""
    default = Options()
    add = parser.add_argument_group("tagger").add_argument
    add("--preset", choices=PRESETS, help=f"which evidence to use (default: {default.preset})")
    add("--model", metavar="DIR", help="a folder written by `bnwsd train`")
    add("--engine", choices=ENGINES, help=f"what solves the networks (default: {default.engine})")
    add(
        "--no-edges",
        dest="edges",
        action="store_false",
        default=None,
        help="ignore the senses of each word's parents",
    )
    add(
        "--topics",
        action=argparse.BooleanOptionalAction,
        help="use the document's topics (default: on)",
    )
    add(
        "--discourse",
        choices=DISCOURSE_MODES,
        help=f"how a lemma's other occurrences count (default: {default.discourse})",
    )
    add("--top-k", type=int, metavar="N", help="list each word's N best senses")
    add("--min-probability", type=float, metavar="P", help="leave less certain words untagged")
    add("--topic-model", metavar="PATH", help="a model written by `bnwsd topics`")
    add("--encoder", metavar="DIR", help="a folder with the preset's pretrained encoder")
    add("--threads", type=int, metavar="N", help="the encoder's threads (default: the cores, to 8)")
    add(
        "--restrict",
        action="append",
        metavar="KEY",
        help="let this sense key's lemma take only the senses given; repeatable",
    )
    add(
        "--prefer",
        action="append",
        type=_preference,
        metavar="KEY[=FACTOR]",
        help=f"multiply a sense's odds by FACTOR (default: {PREFERENCE:g}); repeatable",
    )


def tagger_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `bnwsd.load`: `preset`, and whichever other options were given."""
    given = {field.name: getattr(arguments, field.name) for field in fields(Options)}
    options = {name: value for name, value in given.items() if value is not None}
    if "prefer" in options:
        options["prefer"] = dict(options["prefer"])
    return options | {"preset": Options(**options).preset}


def add_word_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags that pick one word of a text."""
    group = parser.add_argument_group("one word")
    where = group.add_mutually_exclusive_group()
    where.add_argument("--word", help="the word, as it is spelt or as its lemma")
    where.add_argument(
        "--span", type=_span, metavar="START:END", help="the word's character offsets"
    )
    group.add_argument("--pos", choices=POS, help="its part of speech, if the parser mistakes it")
    group.add_argument(
        "--occurrence",
        type=int,
        metavar="N",
        help="which occurrence of --word (default: the first content word)",
    )


def chosen_word(arguments: argparse.Namespace) -> tuple[str | Span, str | None, int | None] | None:
    """What follows the text in `Tagger.disambiguate` and `explain`; None if no word is picked."""
    if arguments.occurrence is not None and (arguments.word is None or arguments.occurrence < 1):
        raise OptionError("--occurrence counts from 1, and needs --word")
    where = arguments.span or arguments.word
    if where is None and arguments.pos:
        raise OptionError("--pos needs --word or --span")
    return None if where is None else (where, arguments.pos, arguments.occurrence)


def _preference(value: str) -> tuple[str, float]:
    key, sign, factor = value.partition("=")
    try:
        return key, float(factor) if sign else PREFERENCE
    except ValueError:
        raise argparse.ArgumentTypeError(f"{factor!r} is no factor, such as 10 or 0.5") from None


def _span(value: str) -> Span:
    start, _, end = value.partition(":")
    if not (start.isdecimal() and end.isdecimal() and int(start) < int(end)):
        raise argparse.ArgumentTypeError(f"{value!r} is no span of characters, such as 4:9")
    return int(start), int(end)
