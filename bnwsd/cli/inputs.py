"""The arguments that say what to read: a text, files, folders or standard input."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from bnwsd.corpora import INPUT_FORMATS, Reader
from bnwsd.corpora.source import STDIN, files
from bnwsd.errors import InputError, OptionError
from bnwsd.text import Text


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    """Add TEXT, `-i` and the options of `corpora.Reader`."""
    parser.add_argument("text", nargs="?", metavar="TEXT", help="the text itself")
    add = parser.add_argument_group("input").add_argument
    add(
        "-i",
        "--input",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="files, gzipped or not, or folders (default: standard input)",
    )
    add("--input-format", choices=INPUT_FORMATS, help="(default: recognised in each file)")
    add("--encoding", metavar="NAME", help="such as cp1252 (default: UTF-8)")
    add("--text-field", metavar="NAME", help="the text in JSON Lines or CSV (default: text)")
    add("--id-field", metavar="NAME", help="its id (default: id, or else the file and line)")


def reader(arguments: argparse.Namespace) -> Reader:
    """How the inputs are to be read."""
    return Reader(
        arguments.input_format, arguments.encoding, arguments.text_field, arguments.id_field
    )


def inputs(arguments: argparse.Namespace) -> list[str | Text]:
    """The text that was typed, or else the paths."""
    text = arguments.text
    if text is not None and arguments.input:
        raise OptionError("give a TEXT or -i PATH, not both")
    if arguments.input:
        return list(dict.fromkeys(arguments.input))
    if text is None and (sys.stdin is None or sys.stdin.isatty()):
        raise OptionError('nothing to read; give a "TEXT" in quotes or -i PATH, or pipe text in')
    if text in (None, STDIN):
        return [STDIN]
    if not text.replace(" ", "").isalpha() and text.strip("./") and os.path.exists(text):
        raise OptionError(f"{text} is a path; to tag what it holds, put -i before it")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError("TEXT is not UTF-8; pipe it in, and give its --encoding") from None
    return [Text(text, "text")]


def texts(arguments: argparse.Namespace, outputs: Iterable[Path] = ()) -> Iterator[Text]:
    """The inputs' texts. A folder may hold the command's own outputs, which are passed over."""
    read, own = reader(arguments).file, set(map(os.path.realpath, outputs))
    for given in inputs(arguments):
        if isinstance(given, Text):
            yield given
        else:
            for file in files(given):
                if os.path.realpath(file) not in own:
                    yield from read(file)


def one_text(arguments: argparse.Namespace) -> Text:
    """The input, where one word of it is asked about."""
    found = list(islice(texts(arguments), 2))
    if len(found) != 1:
        count = "several texts" if found else "no text"
        raise InputError(f"the input holds {count}; give the one that has the word")
    return found[0]
