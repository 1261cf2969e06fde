"""A tagger as a step of a spaCy pipeline, which saves its own model with it."""

import json
import multiprocessing
import os
import shutil
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.tokens import Doc

from bnwsd.atomic import replacing
from bnwsd.component.extensions import annotate
from bnwsd.errors import InputError
from bnwsd.options import Options

if TYPE_CHECKING:
    from bnwsd.tagger import Tagger

_COPIES = {"model": "model", "topic_model": "topic_model.npz", "encoder": "encoder"}
"""The options that are paths, each with the name of its copy in a saved pipeline."""

_ORIGINS = "origins.json"


class SenseTagger:
    """Sets senses on parsed documents.

    Attributes:
        options: How it tags, with the paths that it really reads.
        name: Its name in the pipeline.
    """

    def __init__(self, options: Options, name: str = "bnwsd") -> None:
        self.name = name
        self._configured = {
            option: os.fspath(path) for option in _COPIES if (path := getattr(options, option))
        }
        self._use(options, self._configured)

    def __getstate__(self) -> tuple[str, dict[str, str], Options]:
        return self.name, self._configured, self.options

    def __setstate__(self, state: tuple[str, dict[str, str], Options]) -> None:
        self.name, self._configured, options = state
        self._use(options, {})

    @property
    def tagger(self) -> "Tagger":
        """The tagger, loaded on first use: until then, `from_disk` may supply its model."""
        from bnwsd.tagger import Tagger

        # The processes of `n_process` share the cores, so each loads a tagger with one thread.
        with self._lock:
            if os.getpid() not in self._taggers:
                threads = self.options.threads or (1 if multiprocessing.parent_process() else None)
                self._taggers[os.getpid()] = Tagger(replace(self.options, threads=threads))
            return self._taggers[os.getpid()]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        """Tag documents in batches, as `nlp.pipe` does."""
        waiting = iter(docs)
        while batch := list(islice(waiting, batch_size)):
            if not all(doc.has_annotation("DEP") for doc in batch):
                raise InputError(
                    "bnwsd needs a dependency parse, and this Doc has none; add it after an "
                    "enabled parser, as in `bnwsd.load_parser().add_pipe('bnwsd')`"
                )
            for doc, document in zip(batch, self.tagger.pipe(batch), strict=True):
                annotate(doc, document.words)
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the user's own model, topic model and encoder, so that the pipeline stands alone."""
        from bnwsd.model import PARTS, model_folder, part_path

        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        for option in self._configured:
            source, copy = Path(getattr(self.options, option)), folder / _COPIES[option]
            if option == "model":
                files = [part_path(model_folder(source), part) for part in PARTS]
                for file in filter(Path.exists, files):
                    _copy_file(file, copy / file.name)
            elif option == "encoder":
                shutil.copytree(source, copy, copy_function=_copy_file, dirs_exist_ok=True)
            else:
                _copy_file(source, copy)
        (folder / _ORIGINS).write_text(json.dumps(self._configured), "utf-8")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Use the saved copies, except of a path that the config has since overridden."""
        origins = json.loads((Path(path) / _ORIGINS).read_text("utf-8"))
        saved = [
            option for option, given in self._configured.items() if origins.get(option) == given
        ]
        self._use(self.options, {option: os.path.join(path, _COPIES[option]) for option in saved})
        return self

    def _use(self, options: Options, paths: dict[str, str]) -> None:
        absolute: dict[str, Any] = {
            option: Path(path).expanduser().absolute() for option, path in paths.items()
        }
        self.options = replace(options, **absolute)
        self._taggers: dict[int, Tagger] = {}
        self._lock = threading.Lock()


def _copy_file(source: str | Path, copy: str | Path) -> None:
    """Copy by way of a temporary file, since a pipeline may be saved where it was loaded from."""
    Path(copy).parent.mkdir(parents=True, exist_ok=True)
    with replacing(Path(copy)) as partial:
        shutil.copyfile(source, partial)
