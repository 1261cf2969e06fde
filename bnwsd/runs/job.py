"""What a worker does: turn a batch of texts into the bytes of their output."""

from __future__ import annotations

import gzip
import io
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any, TextIO

import bnwsd
from bnwsd.corpora.writers import write_body
from bnwsd.errors import ModelError
from bnwsd.results import Document
from bnwsd.text import Text

if TYPE_CHECKING:
    from bnwsd.tagger import Tagger

_COMPRESSION = 6
_KEPT_TAGGERS = 2  # Two runs may share a cluster's workers.

_taggers: dict[str, Tagger] = {}
_loading = threading.Lock()


@dataclass(frozen=True)
class Job:
    """How to tag, and in what format to write.

    Attributes:
        options: The keywords of `bnwsd.load`.
        output_format: One of `corpora.OUTPUT_FORMATS`.
        id: Names this run, so that a worker which outlives it loads the next run's model afresh.
    """

    options: Mapping[str, Any]
    output_format: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def tagger(self) -> Tagger:
        """The tagger, loaded once in each process."""
        with _loading:
            if self.id not in _taggers:
                if len(_taggers) == _KEPT_TAGGERS:
                    del _taggers[next(iter(_taggers))]
                _taggers[self.id] = bnwsd.load(**self.options)
            return _taggers[self.id]

    def signature(self) -> str:
        """What identifies the model and options in this process."""
        return self.tagger().signature

    def write(
        self,
        texts: Iterable[Text],
        sink: IO[bytes],
        *,
        compress: bool,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        """Tag texts into a stream, telling `progress` each number of characters that is done."""
        tagger = self.tagger()
        with encoded(sink, compress=compress) as stream:
            documents = _counted(tagger.stream(texts), progress)
            write_body(documents, stream, self.output_format, tagger.options.top_k)

    def packed(self, texts: Iterable[Text], signature: str) -> bytes:
        """The texts' output as one gzip member, which is small to hold and to send."""
        if self.signature() != signature:
            raise ModelError(
                f"one worker has the model {signature} and another {self.signature()}; "
                "install the same release and model on all of them"
            )
        sink = io.BytesIO()
        self.write(texts, sink, compress=True)
        return sink.getvalue()


@contextmanager
def encoded(sink: IO[bytes], *, compress: bool) -> Iterator[TextIO]:
    """A UTF-8 stream into `sink`, which stays open. Compressed, it is a member with no date."""
    with ExitStack() as stack:
        target: Any = sink
        if compress:
            target = stack.enter_context(gzip.GzipFile("", "wb", _COMPRESSION, sink, mtime=0))
        yield _Encoder(target)  # type: ignore[misc]


class _Encoder(io.TextIOBase):
    """Unlike a `TextIOWrapper`, holds nothing back and never closes what it writes to."""

    def __init__(self, sink: IO[bytes]) -> None:
        self._sink = sink

    def write(self, text: str) -> int:
        # A file name that is not UTF-8 holds surrogates.
        self._sink.write(text.encode("utf-8", "backslashreplace"))
        return len(text)


def _counted(
    documents: Iterable[Document], progress: Callable[[int], object] | None
) -> Iterator[Document]:
    for document in documents:
        yield document
        if progress:
            progress(document.end - document.start)
