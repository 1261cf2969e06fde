"""Which inputs go to which output, and opening one so that it appears whole or not at all."""

import io
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from bnwsd.atomic import replacing, writing
from bnwsd.corpora.source import STDIN, files, suffix_of
from bnwsd.errors import OptionError
from bnwsd.text import Text

FORMAT_OF_SUFFIX = {
    ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".tsv": "tsv", ".txt": "table",
    ".conllu": "conllu", ".key": "key", ".senseval": "senseval", ".html": "html",
}  # fmt: skip


@dataclass(eq=False)
class Output:
    """One file to write.

    Attributes:
        inputs: What is tagged into it: paths, or texts that are already read.
        path: Where it goes; None for standard output.
        folder: The folder whose shard it is, if there is a file for each input.
        problems: The messages about its bad records.
        read: Whether an input has been read to its end. Until then there is nothing to keep.
    """

    inputs: Sequence[str | Text]
    path: Path | None = None
    folder: Path | None = None
    problems: list[str] = field(default_factory=list)
    read: bool = False

    @property
    def compressed(self) -> bool:
        """Whether it is gzipped."""
        return self.path is not None and self.path.suffix.lower() == ".gz"


def plan(
    inputs: Sequence[str | Text], output: str | None, output_format: str | None
) -> tuple[list[Output], str]:
    """The files to write, and their format: by default, the one that the output's name suggests.

    Raises:
        InputError: An input is missing.
        OptionError: The output would take an input's place, or two would have the same name.
    """
    found = [(given, file) for given in inputs for file in _expanded(given)]
    sources = [file for _, file in found]
    paths = [file for file in sources if isinstance(file, str)]
    if output in (None, STDIN):
        with suppress(io.UnsupportedOperation):
            _refuse_overwriting(paths, [("standard output", os.fstat(sys.stdout.fileno()))])
        return [Output(sources)], output_format or "table"
    assert output is not None
    folders = [given for given in inputs if isinstance(given, str) and os.path.isdir(given)]
    suffix = suffix_of(output)
    names_file = os.path.exists(output) or suffix in FORMAT_OF_SUFFIX or output.endswith(".gz")
    if os.path.isdir(output) or output.endswith(("/", os.sep)) or (folders and not names_file):
        for folder in folders:
            if Path(output).resolve().is_relative_to(Path(folder).resolve()):
                raise OptionError(f"{output} is within the input {folder}; write somewhere else")
        output_format = output_format or "jsonl"
        outputs = _shards(found, Path(output), output_format)
    else:
        if output_format is None and suffix and suffix not in FORMAT_OF_SUFFIX:
            raise OptionError(f"no format goes by the suffix {suffix}; choose one with --format")
        output_format = output_format or FORMAT_OF_SUFFIX.get(suffix, "table")
        outputs = [Output(sources, Path(output))]
    existing = (o.path for o in outputs if o.path and os.path.exists(o.path))
    _refuse_overwriting(paths, [(str(path), path.stat()) for path in existing])
    return outputs, output_format


@contextmanager
def open_output(
    path: Path | None, mark: Callable[[Path], object] | None = None
) -> Iterator[IO[bytes]]:
    """Standard output, or a file that takes `path` if the block ends without an error.

    `mark` is given that file's temporary path before it exists.
    """
    if path is None:
        yield sys.stdout.buffer
        return
    with writing(path):
        if path.exists() and not path.is_file():  # Such as /dev/null, which must not be replaced.
            with path.open("wb") as device:
                yield device
            return
        with replacing(Path(os.path.realpath(path))) as partial:
            if mark:
                mark(partial)
            with partial.open("wb") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())


def _expanded(given: str | Text) -> Sequence[str | Text]:
    return [given] if isinstance(given, Text) else files(given)


def _shards(
    found: Sequence[tuple[str | Text, str | Text]], folder: Path, output_format: str
) -> list[Output]:
    """An output for each input file, under the same relative path."""
    suffix = ".txt" if output_format == "table" else f".{output_format}"
    shards: dict[str, Output] = {}
    for given, file in found:
        if isinstance(file, Text) or (given == file and not os.path.isfile(file)):
            raise OptionError(f"only files can be tagged into a folder; name a file in {folder}")
        name = os.path.basename(file) if given == file else os.path.relpath(file, str(given))
        packed = ".gz" if name.endswith(".gz") else ""
        name = name.removesuffix(packed).removesuffix(suffix) + suffix + packed
        if name in shards:
            raise OptionError(
                f"{shards[name].inputs[0]} and {file} would both be written to {folder / name}; "
                "rename one, or give the folder that holds them both"
            )
        shards[name] = Output([file], folder / name, folder)
    return list(shards.values())


def _refuse_overwriting(
    inputs: Sequence[str], outputs: Sequence[tuple[str, os.stat_result]]
) -> None:
    names = {(s.st_dev, s.st_ino): name for name, s in outputs if stat.S_ISREG(s.st_mode)}
    for path in inputs if names else ():
        try:
            status = os.fstat(sys.stdin.fileno()) if path == STDIN else os.stat(path)
        except OSError:
            continue
        if name := names.get((status.st_dev, status.st_ino)):
            source = "standard input" if path == STDIN else f"the input {path}"
            raise OptionError(f"{name} is also {source}; write somewhere else")
