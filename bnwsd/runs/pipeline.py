"""A run: inputs are cut into batches, and the batches' results are written in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import groupby
from typing import IO

from tqdm import tqdm

from bnwsd.corpora import Reader
from bnwsd.corpora.writers import header
from bnwsd.errors import InputError
from bnwsd.runs.job import encoded
from bnwsd.runs.outputs import Output, open_output
from bnwsd.runs.receipts import Receipts, claimed
from bnwsd.runs.workers import Delivery, Workers
from bnwsd.text import Text

BATCH_CHARACTERS = 100_000
"""A batch ends with the text that takes it past this size: two or three seconds of work."""

MAX_PROBLEMS = 1000
"""How many of a shard's bad records a rerun names again."""

_TEXT_COST = 50  # Counted as characters, so that a stream of empty texts also ends its batches.


@dataclass
class Summary:
    """What a run did: outputs written, shards skipped as finished, and bad records or files."""

    written: int = 0
    skipped: int = 0
    problems: int = 0


def run(
    outputs: Sequence[Output], reader: Reader, workers: Workers, report: Callable[[str], object]
) -> Summary:
    """Write the outputs of `plan`. Each bad record or file goes to `report`, and is passed over."""
    with ExitStack() as stack:
        receipts = None
        if folder := outputs[0].folder:
            stack.enter_context(claimed(folder))
            settings = f"{workers.signature} {workers.job.output_format} {reader}"
            receipts = Receipts(folder, settings)
        total = sum(_size(source) for output in outputs for source in output.inputs) or None
        # Results that scroll by show progress themselves, and a bar would be drawn through them.
        hidden = (outputs[0].path is None and sys.stdout.isatty()) or None
        bar = tqdm(total=total, unit="B", unit_scale=True, delay=2, leave=False, disable=hidden)
        return _Run(reader, workers, report, receipts, stack.enter_context(bar)).write(outputs)


@dataclass(frozen=True)
class _Batch:
    """Texts on their way to an output.

    Attributes:
        output: Where they go.
        deliver: Writes them; None if there are none.
        size: How many bytes of input they stand for.
        characters: How many characters they have.
    """

    output: Output
    deliver: Delivery | None
    size: int
    characters: int


class _NothingReadError(Exception):
    """Leaves an output's block without putting the file in place."""


@dataclass
class _Run:
    reader: Reader
    workers: Workers
    report: Callable[[str], object]
    receipts: Receipts | None
    bar: tqdm

    def __post_init__(self) -> None:
        self._summary = Summary()
        self._unassigned = 0

    def write(self, outputs: Sequence[Output]) -> Summary:
        batches = (b for output in outputs if self._is_due(output) for b in self._batches(output))
        for output, group in groupby(self._ahead(batches), lambda batch: batch.output):
            with suppress(_NothingReadError):
                self._write(output, group)
        return self._summary

    def _ahead(self, batches: Iterator[_Batch]) -> Iterator[_Batch]:
        """The same batches, each once enough later ones have been started."""
        started: deque[_Batch] = deque()
        for batch in batches:
            started.append(batch)
            capacity = self.workers.capacity()
            while len(started) > capacity:
                yield started.popleft()
        yield from started

    def _write(self, output: Output, batches: Iterator[_Batch]) -> None:
        if output.folder and output.path:
            output.path.parent.mkdir(parents=True, exist_ok=True)
        with open_output(output.path, self.receipts.mark if self.receipts else None) as sink:
            for number, batch in enumerate(batch for batch in batches if batch.deliver):
                if number == 0:
                    with encoded(sink, compress=output.compressed) as stream:
                        stream.write(header(self.workers.job.output_format))
                self._deliver(batch, sink)
            if not output.read:
                raise _NothingReadError
        if self.receipts:
            self.receipts.write(output)
        self._summary.written += 1

    def _deliver(self, batch: _Batch, sink: IO[bytes]) -> None:
        assert batch.deliver is not None
        scale = batch.size / max(batch.characters, 1)
        batch.deliver(
            sink, batch.output.compressed, lambda done: self.bar.update(int(done * scale))
        )
        sink.flush()

    def _is_due(self, output: Output) -> bool:
        problems = self.receipts.problems_if_finished(output) if self.receipts else None
        if problems is not None:
            for problem in problems:
                self._complain(output, problem)
            self._summary.skipped += 1
            self.bar.update(_size(output.inputs[0]))
        return problems is None

    def _batches(self, output: Output) -> Iterator[_Batch]:
        """At least one batch. Where they end depends on the texts alone, as gzip's members do."""
        one_piece = self.workers.job.output_format == "html"
        texts: list[Text] = []
        cost = 0
        for text in self._texts(output):
            texts.append(text)
            cost += len(text.text) + _TEXT_COST
            if cost > BATCH_CHARACTERS and not one_piece:
                yield self._submit(output, texts)
                texts, cost = [], 0
        yield self._submit(output, texts)

    def _submit(self, output: Output, texts: list[Text]) -> _Batch:
        size, self._unassigned = self._unassigned, 0
        deliver = self.workers.submit(texts) if texts or output.read else None
        return _Batch(output, deliver, size, sum(len(text.text) for text in texts))

    def _texts(self, output: Output) -> Iterator[Text]:
        def complain(error: InputError) -> None:
            self._complain(output, str(error))

        for source in output.inputs:
            try:
                if isinstance(source, Text):
                    yield source
                else:
                    yield from self.reader.file(source, complain, self._count)
                output.read = True
            except InputError as error:
                complain(error)

    def _count(self, size: int) -> None:
        self._unassigned += size

    def _complain(self, output: Output, problem: str) -> None:
        self._summary.problems += 1
        if len(output.problems) < MAX_PROBLEMS:
            output.problems.append(problem)
        self.bar.clear()
        self.report(problem)


def _size(source: str | Text) -> int:
    """An input's size, or 0 if that cannot be known before reading it."""
    return os.path.getsize(source) if isinstance(source, str) and os.path.isfile(source) else 0
