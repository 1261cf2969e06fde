"""Reading a file as numbered lines of fields, as keys, answers and maps all are."""

import os
import re
from collections.abc import Iterator
from functools import partial

from bnwsd.errors import InputError, OptionError

PathLike = str | os.PathLike[str]
Line = tuple[int, list[str]]
"""A line's number, from 1, and its fields."""

MAX_LINE = 100_000
"""Characters in a line. Every sense of WordNet's most ambiguous word, weighted, takes 2,000."""

_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")  # The surrogates stand for undecodable bytes.
_REMEDY = "save the file as UTF-8 text, or name its encoding with --encoding"


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[Line]:
    """The lines that hold more than white space and a `!!` comment."""
    try:
        with open(path, encoding=encoding, errors="surrogateescape") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
                if _NOT_TEXT.search(line):
                    raise line_error(path, number, f"not {encoding} text; {_REMEDY}")
                if len(line.rstrip("\n")) > MAX_LINE:
                    raise line_error(path, number, f"longer than {MAX_LINE:,} characters")
                # Joining files with `cat` leaves their byte-order marks at the starts of lines.
                if fields := line.lstrip("\ufeff").partition("!!")[0].split():
                    yield number, fields
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding} text; {_REMEDY}") from error
    except LookupError as error:
        raise OptionError(f"{encoding!r} is not a text encoding; try utf-8 or latin-1") from error


def at_line(path: PathLike, number: int, message: str) -> str:
    """A message that names its place."""
    return f"{path}, line {number}: {message}"


def line_error(path: PathLike, number: int, message: str) -> InputError:
    """The error for a malformed line."""
    return InputError(at_line(path, number, message))


def quoted(*fields: str) -> str:
    """Fields as a message shows them: short, and with control characters escaped."""
    text = " ".join(fields)
    return repr(text if len(text) <= 70 else text[:69] + "…")
