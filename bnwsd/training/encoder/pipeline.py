"""The whole training run. Each stage leaves a checkpoint, from which a second run carries on."""

import logging
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from bnwsd import store
from bnwsd.arrays import gather, rows_of
from bnwsd.atomic import replacing
from bnwsd.encoders.adaptation import KIND, pack
from bnwsd.encoders.pieces import Speller
from bnwsd.encoders.preparation import TOKENIZER
from bnwsd.encoders.pretrained import PRETRAINED
from bnwsd.encoders.weights import read_weights
from bnwsd.lexicon import Lexicon
from bnwsd.training.encoder.descent import products
from bnwsd.training.encoder.head import Head, Reduction
from bnwsd.training.encoder.material import (
    DEFINITIONS,
    EXAMPLES,
    SEMCOR,
    SOURCES,
    Material,
    read_material,
)
from bnwsd.training.encoder.questions import assess
from bnwsd.training.encoder.reader import Reader
from bnwsd.training.encoder.senses import SenseVectors
from bnwsd.training.encoder.sentences import windows_of
from bnwsd.training.encoder.states import States, read_states
from bnwsd.training.encoder.student import Lesson
from bnwsd.training.encoder.teacher import DIMENSION, DROPOUT, REDUCED, Teacher
from bnwsd.training.encoder.transformer import Transformer

Tensors = dict[str, Any]

TAPS = {"balanced": (4, 8, 10, 12), "accurate": (6, 8, 10, 12)}
"""After how many layers the head reads states. The layers below the first stay as they are."""

_STUDENT_EPOCHS = 3
_FIRST_HEAD_SENTENCES = 3000

logger = logging.getLogger(__name__)


class Run:
    """Trains the presets' parameters, keeping each seed's checkpoints in a folder under `work`."""

    def __init__(self, lexicon: Lexicon, work: Path, seed: int) -> None:
        self._lexicon, self._work, self._seed = lexicon, work / f"seed-{seed}", seed
        self._work.mkdir(parents=True, exist_ok=True)
        torch.set_flush_denormal(True)

    def train(self, preset: str, path: Path) -> None:
        """Write a preset's parameter file."""
        trained = self._stage(preset, self._tune if preset == "accurate" else self._distil)
        record = {
            "encoder": PRETRAINED[preset].name,
            "revision": PRETRAINED[preset].revision,
            "checksum": read_weights(PRETRAINED[preset].download()).checksum,
            "taps": TAPS[preset],
            "gpu": preset == "accurate",
            "seed": self._seed,
        }
        store.save(path, KIND, pack({name: t.numpy() for name, t in trained.items()}), record)

    @cached_property
    def material(self) -> Material:
        # The two encoders cut words into the same pieces, so they clip sentences alike.
        return read_material(self._lexicon, _speller("accurate"))

    def _fit(self) -> Tensors:
        """The teacher on frozen states, and its queries for every word."""
        states = [self._states("accurate", source) for source in range(len(SOURCES))]
        sample = torch.cat([states[SEMCOR].features[::15], states[DEFINITIONS].features[::17]])
        reduction = Reduction.fit(sample, REDUCED)
        reduced = torch.cat([reduction(part.features) for part in states])
        teacher = self._teacher(reduction)
        teacher.fit(reduced, self._random())
        with torch.no_grad():
            queries = torch.cat([teacher.head(chunk) for chunk in reduced.split(4096)])
        table = teacher.vectors.table()
        self._report("the prior alone", queries, torch.zeros_like(table))
        self._report("frozen accurate", queries, table)
        modules = {"head": teacher.head.state_dict(), "vectors": teacher.vectors.state_dict()}
        return {"reduction": vars(reduction), "queries": queries, "table": table, **modules}

    def _tune(self) -> Tensors:
        frozen = self._stage("frozen", self._fit)
        teacher = self._teacher(Reduction(**frozen["reduction"]))
        teacher.head.load_state_dict(frozen["head"])
        teacher.vectors.load_state_dict(frozen["vectors"])
        reader = self._reader("accurate", teacher.head)
        teacher.tune(reader, self._random())
        return self._finish("accurate", reader, teacher.vectors.table())

    def _distil(self) -> Tensors:
        frozen = self._stage("frozen", self._fit)
        lesson = Lesson(self.material, frozen["queries"], frozen["table"])
        random = self._random()
        chosen = np.flatnonzero(self.material.in_prose & ~self.material.held_out)
        sample = np.sort(random.permutation(chosen)[:_FIRST_HEAD_SENTENCES])
        windows = windows_of(_speller("balanced"), [self.material.sentences[at] for at in sample])
        features = read_states(_transformer("balanced"), windows, TAPS["balanced"]).features
        head = lesson.first_head(gather(self.material.word_offsets, sample)[1], features)
        reader = self._reader("balanced", head)
        lesson.teach(
            reader, [s for _ in range(_STUDENT_EPOCHS) for s in reader.epoch(chosen, random)]
        )
        return self._finish("balanced", reader, frozen["table"])

    def _teacher(self, reduction: Reduction) -> Teacher:
        states = self._states("accurate", DEFINITIONS)
        starts = self.material.word_offsets[:-1][~self.material.in_prose]
        lemmas = reduction(states.features[starts - starts[0]])
        vectors = SenseVectors(self._lexicon, lemmas, states.means, DIMENSION)
        return Teacher(self.material, Head(reduction, DIMENSION, DROPOUT), vectors)

    def _reader(self, preset: str, head: Head) -> Reader:
        prose = self.material.parts[SEMCOR] + self.material.parts[EXAMPLES]
        lower = torch.cat([self._states(preset, source).lower for source in (SEMCOR, EXAMPLES)])
        windows = windows_of(_speller(preset), prose)
        return Reader(_transformer(preset), TAPS[preset], head, windows, lower)

    def _states(self, preset: str, source: int) -> States:
        def read() -> Tensors:
            windows = windows_of(_speller(preset), self.material.parts[source])
            taps = TAPS[preset] if preset == "accurate" else TAPS[preset][:1]
            return dict(vars(read_states(_transformer(preset), windows, taps)))

        return States(**self._stage(f"{preset}-{SOURCES[source]}", read))

    def _finish(self, preset: str, reader: Reader, table: Tensor) -> Tensors:
        self._report(preset, reader.read_all(np.flatnonzero(self.material.held_out)), table)
        arrays = {**reader.transformer.changes(), **reader.head.arrays()}
        return {"vectors": table, **{name: torch.tensor(array) for name, array in arrays.items()}}

    def _report(self, title: str, queries: Tensor, table: Tensor) -> None:
        questions = self.material.questions
        offsets, states = gather(questions.offsets, questions.tests)
        word = torch.from_numpy(questions.tests[rows_of(offsets)])
        scores = products(queries, word, table, questions.rows[states]).numpy()
        logger.info("%s on held-out SemCor: %s", title, assess(questions, scores))

    def _stage(self, name: str, compute: Callable[[], Tensors]) -> Tensors:
        """A stage's result, from its checkpoint. It draws the same numbers whatever ran before."""
        path = self._work / f"{name}.pt"
        if not path.exists():
            logger.info("computing %s", path)
            with torch.random.fork_rng(devices=[]), replacing(path) as temporary:
                torch.manual_seed(self._seed)
                torch.save(compute(), temporary)
        return dict(torch.load(path, mmap=True, weights_only=True))

    def _random(self) -> np.random.Generator:
        return np.random.default_rng(self._seed)


def _speller(preset: str) -> Speller:
    return Speller(PRETRAINED[preset].download() / TOKENIZER)


def _transformer(preset: str) -> Transformer:
    return Transformer(read_weights(PRETRAINED[preset].download()))
