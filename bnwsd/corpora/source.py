"""Opening a file, folder or standard input, gzipped or not, as bytes or as lines."""

import codecs
import gzip
import io
import logging
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from bnwsd.errors import InputError, OptionError

STDIN = "-"
"""The path that stands for standard input."""

MAX_CHARACTERS = 50_000_000
"""The longest text, line or record: some eight million words, fifteen times War and Peace."""

MAX_ID = 1000
"""The longest id of a document. Output repeats it for every word."""

_HEAD = 1 << 16
_CHUNK = 1 << 20
_GZIP = b"\x1f\x8b"
_CONTROL = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_GLANCE = 2000

SURROGATE = re.compile("[\ud800-\udfff]")
"""No character: what a byte that did not decode becomes, or half of an emoji in JSON."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    """An open input.

    Attributes:
        name: What messages and output call it.
        head: Its first bytes, which `stream` has yet to give.
        stream: Its bytes, decompressed.
        encoding: The encoding that the user named, if any.
    """

    name: str
    head: bytes
    stream: IO[bytes]
    encoding: str | None

    @property
    def opening(self) -> str:
        """The first characters, to recognise the format by."""
        return self.head.decode(self.encoding or "utf-8", "replace").removeprefix("\ufeff")

    @property
    def is_binary(self) -> bool:
        """Whether it starts with more control characters than stray into a text."""
        start = self.opening[:_GLANCE]
        return len(_CONTROL.findall(start)) > 2 + len(start) // 40

    def chunks(self) -> Iterator[bytes]:
        """The bytes, a megabyte at a time."""
        return iter(lambda: self.stream.read(_CHUNK), b"")

    def passages(self) -> Iterator[str]:
        """The characters, a million at a time."""
        decoded = self._decoded()
        return iter(lambda: decoded.read(_CHUNK), "")

    def text(self) -> str:
        """The whole input as one text, with its line ends as they are."""
        text = self._decoded().read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise too_long(self.name)
        self.check(text, 1)
        return text

    def lines(self) -> Iterator[str]:
        """The lines with their ends. Each record's must pass `check`."""
        decoded = self._decoded()
        for number, line in enumerate(iter(lambda: decoded.readline(MAX_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_CHARACTERS:
                raise too_long(self.place(number))
            yield line

    def check(self, text: str, line: int) -> None:
        """Refuse characters from this line on if they hold bytes that did not decode."""
        if not text.isascii() and (found := SURROGATE.search(text)):
            raise self.undecodable(line + text.count("\n", 0, found.start()))

    def undecodable(self, line: int | None = None) -> InputError:
        """The error for bytes that are not text in this encoding."""
        return InputError(
            f"{self.place(line) if line else self.name}: not {self.encoding or 'UTF-8'} text; "
            "name its encoding, as in --encoding cp1252 or --encoding utf-16, "
            "or if it is a binary file (PDF, Word, Excel), save its text first"
        )

    def place(self, line: int) -> str:
        """A line, as messages name it."""
        return f"{self.name}, line {line}"

    def _decoded(self) -> IO[str]:
        encoding = "utf-8-sig" if self.encoding in (None, "utf-8") else self.encoding
        # Bad bytes pass as surrogates, so that they cost one record and not the rest of the file.
        return io.TextIOWrapper(self.stream, encoding, "surrogateescape", newline="")


@contextmanager
def open_source(
    path: str, encoding: str | None = None, progress: Callable[[int], object] | None = None
) -> Iterator[Source]:
    """Open a file or `STDIN`, and turn any failure to read it into an `InputError`.

    Args:
        path: What to open.
        encoding: As `codec_name` returns it.
        progress: Called with each number of bytes that is taken from the file.
    """
    name = "stdin" if path == STDIN else path
    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            head, stream = _peek(file, progress)
            if head.startswith(_GZIP):
                head, stream = _peek(gzip.GzipFile(fileobj=stream), None)
            source = Source(name, head, stream, encoding)
            try:
                yield source
            except UnicodeError as error:
                raise source.undecodable() from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: damaged gzip file ({error}); copy it again") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unreadable(name, error) from error


def files(path: str | os.PathLike[str]) -> list[str]:
    """A file's own path, or the files under a folder in a fixed order, less the hidden ones."""
    name = os.fspath(path)
    if name == STDIN:
        return [name]
    try:
        if not os.path.isdir(name):
            os.stat(name)
            return [name]
        found = []
        for folder, folders, names in os.walk(name, onerror=_raise):
            folders[:] = [child for child in folders if not child.startswith(".")]
            for link in filter(os.path.islink, (os.path.join(folder, child) for child in folders)):
                logger.warning("passing over %r, a link to a folder; give it as an input", link)
            found += [os.path.join(folder, child) for child in names if not child.startswith(".")]
    except OSError as error:
        raise _unreadable(error.filename, error) from error
    # Opening a pipe or a socket would wait for ever; a dead link is reported when it is opened.
    found = [file for file in found if os.path.isfile(file) or not os.path.exists(file)]
    if not found:
        raise InputError(f"{name} holds no files; name a file, or a folder with some")
    return sorted(found)


def suffix_of(name: str) -> str:
    """A file name's suffix in lower case, under any `.gz`."""
    return Path(name.lower().removesuffix(".gz")).suffix


def codec_name(encoding: str | None) -> str | None:
    """An encoding's canonical name."""
    if encoding is None:
        return None
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise OptionError(f"{encoding!r} is no encoding, such as cp1252 or utf-16") from None
    return codecs.lookup(encoding).name


def too_long(place: str) -> InputError:
    """The error for a text past `MAX_CHARACTERS`."""
    return InputError(
        f"{place}: one document is over the limit of {MAX_CHARACTERS:,} characters; "
        "split it into several"
    )


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were read from its start put back. A pipe cannot seek."""

    def __init__(
        self, head: bytes, rest: io.BufferedIOBase, progress: Callable[[int], object] | None
    ) -> None:
        self._head, self._rest, self._progress = io.BytesIO(head), rest, progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._head.readinto(buffer) or self._rest.readinto1(buffer)
        if self._progress:
            self._progress(count)
        return count


def _peek(file: Any, progress: Callable[[int], object] | None) -> tuple[bytes, IO[bytes]]:
    head = file.read(_HEAD)
    return head, io.BufferedReader(_Rewound(head, file, progress))


def _unreadable(name: str, error: OSError) -> InputError:
    return InputError(f"cannot read {name} ({error.strerror}); check the path and its permissions")


def _raise(error: OSError) -> None:
    raise error
