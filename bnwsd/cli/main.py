"""Give every content word of English text its WordNet 3.0 sense."""

import argparse
import atexit
import gc
import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from textwrap import dedent, indent
from types import FrameType
from typing import NoReturn

from bnwsd.errors import BnwsdError, OptionError
from bnwsd.visible import visible

COMMANDS = {
    "tag": "give the words of a text, file or corpus their senses",
    "score": "score answers against a key, as the SENSEVAL scorer does",
    "eval": "tag a labelled corpus and report accuracy",
    "explain": "show why a word got its sense",
    "train": "train a model on SemCor or on your own labelled text",
    "topics": "train or inspect a topic model",
    "download": "fetch WordNet, the parser and the encoders ahead of use",
}

EXAMPLES = """\
  bnwsd tag "The great hurricane devastated the region."
  bnwsd tag -i book.txt -o book.jsonl
  bnwsd explain "She sat on the bank of the river." --word bank
  bnwsd tag --help
"""

_BLAS_THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_process()
    terminate = signal.signal(signal.SIGTERM, _unwind)
    try:
        arguments = _parser(words[0] if words else None).parse_args(words or ["--help"])
        status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes standard output again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BnwsdError as error:
        report(str(error))
        return _MISUSED if isinstance(error, OptionError) else _FAILED
    except OSError as error:
        report(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _FAILED
    finally:
        signal.signal(signal.SIGTERM, terminate)


def report(problem: str) -> None:
    """Write an error as one line, which cannot steer the terminal."""
    print(f"bnwsd: error: {visible(problem)}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report(f"{message}; see `{self.prog} --help`")
        self.exit(_MISUSED)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from bnwsd import __version__

        print(f"bnwsd {__version__}")
        parser.exit()


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        "bnwsd", description=__doc__, epilog=f"examples:\n{EXAMPLES}", formatter_class=layout
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=layout)
        if name == chosen:
            module = importlib.import_module(f"bnwsd.cli.{name}")
            command.description = module.__doc__
            command.epilog = "examples:\n" + indent(dedent(module.EXAMPLES).strip("\n"), "  ")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _prepare_process() -> None:
    # The matrices are small: more threads spend more time waiting than they save.
    if not any(name in os.environ for name in _BLAS_THREADS):
        os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    # Nearly all objects come from imports and live to the end, so looking for cycles among them,
    # at Python's usual rate and again at exit, would take a fifth of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    logging.basicConfig(format="bnwsd: %(message)s")
    logging.getLogger("bnwsd").setLevel(logging.INFO)


def _unwind(number: int, _frame: FrameType | None) -> NoReturn:
    """Leave by an exception, so that partial files are removed and workers are stopped."""
    raise SystemExit(128 + number)
