"""Where batches are tagged: here, in a pool of processes, or on a Dask cluster."""

import functools
import gzip
import io
import logging
import multiprocessing
import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from multiprocessing.connection import Connection
from typing import IO, Protocol

from bnwsd.errors import BnwsdError, OptionError
from bnwsd.options import Options
from bnwsd.runs.job import Job
from bnwsd.text import Text

MAX_JOBS = 1024

_AHEAD = 8  # Batches under way for each worker: enough to keep the others busy behind a long text.
_CONNECT_SECONDS = 10

logger = logging.getLogger(__name__)

Delivery = Callable[[IO[bytes], bool, Callable[[int], object]], None]
"""Waits for a batch and writes it to a stream, gzipped or not, counting the characters tagged."""


class Workers(Protocol):
    """Something that tags batches for one job."""

    job: Job

    @property
    def signature(self) -> str:
        """The signature of the workers' tagger."""

    def capacity(self) -> int:
        """How many batches should be under way while an earlier one is awaited."""

    def submit(self, texts: Sequence[Text]) -> Delivery:
        """Start on a batch."""


@contextmanager
def start_workers(job: Job, jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """This process, `jobs` new ones, or the workers of the Dask scheduler at an address."""
    if not 1 <= jobs <= MAX_JOBS:
        raise OptionError(f"--jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if jobs == 1 and scheduler is None:
        yield _Here(job)
        return
    options = Options(**job.options).portable()
    job = replace(job, options=asdict(replace(options, threads=options.threads or 1)))
    with _pool(job, jobs) if scheduler is None else _cluster(job, scheduler) as workers:
        yield workers


class _Here:
    """Tags each batch when it is due, straight into its output."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @property
    def signature(self) -> str:
        return self.job.signature()

    def capacity(self) -> int:
        return 0

    def submit(self, texts: Sequence[Text]) -> Delivery:
        self.job.tagger()  # A model that cannot load should fail before the header is written.
        return lambda sink, compress, progress: self.job.write(
            texts, sink, compress=compress, progress=progress
        )


class _Elsewhere:
    def __init__(self, job: Job, executor: Executor, count: Callable[[], int]) -> None:
        self.job, self._executor, self._count = job, executor, count
        # One request for each worker, so that they load their models side by side.
        self._signatures = [executor.submit(job.signature) for _ in range(max(count(), 1))]

    @functools.cached_property
    def signature(self) -> str:
        return self._signatures[0].result()

    def capacity(self) -> int:
        return _AHEAD * max(self._count(), 1)

    def submit(self, texts: Sequence[Text]) -> Delivery:
        # Dask would search through arguments for its own objects, but not through a partial.
        future = self._executor.submit(functools.partial(self.job.packed, texts, self.signature))
        characters = sum(len(text.text) for text in texts)

        def deliver(sink: IO[bytes], compress: bool, progress: Callable[[int], object]) -> None:
            packed = io.BytesIO(future.result())
            shutil.copyfileobj(packed if compress else gzip.GzipFile(fileobj=packed), sink)
            progress(characters)

        return deliver


@contextmanager
def _pool(job: Job, jobs: int) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _watch, (lifeline,))
    try:
        yield _Elsewhere(job, executor, lambda: jobs)
    except BrokenExecutor as error:
        raise BnwsdError(
            "a worker process died, as when memory runs out; run again with fewer --jobs"
        ) from error
    finally:
        held.close()
        executor.shutdown()
        lifeline.close()


def _watch(lifeline: Connection) -> None:
    """End a worker as soon as its parent lets go of the pipe, even by being killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def _cluster(job: Job, address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise OptionError("--scheduler needs Dask; pip install 'dask[distributed]'") from None

    # It would log a traceback for each failure that is raised below as one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BnwsdError(
            f"no Dask scheduler answers at {address} ({error}); "
            "start `dask scheduler`, and give the address that it prints"
        ) from error
    with client:
        if not client.nthreads():
            logger.info("waiting for a worker; start one with `dask worker %s`", address)
        try:
            executor = client.get_executor(pure=False)
            yield _Elsewhere(job, executor, lambda: sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise BnwsdError(
                "one batch ended several workers in turn, which most likely ran out of memory "
                "or lack bnwsd; see their logs"
            ) from error
        except (CancelledError, distributed.comm.core.CommClosedError) as error:
            raise BnwsdError(f"lost the Dask scheduler at {address}; run again") from error
