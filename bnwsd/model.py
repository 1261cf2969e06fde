"""A model folder, and the network's own parameters in it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from bnwsd import store
from bnwsd.arrays import Array
from bnwsd.discourse import KINDS
from bnwsd.errors import ModelError
from bnwsd.evidence.adaptation import AdaptationEvidence
from bnwsd.evidence.context import ContextEvidence
from bnwsd.hashed import HashedTable
from bnwsd.hierarchy import Hierarchy
from bnwsd.lexicon import Lexicon
from bnwsd.options import Options
from bnwsd.structure import PARENT_RULES, RELATIONS
from bnwsd.terms import ADAPTATION, DISCOURSE, GROUPS, Weights
from bnwsd.vectors import DIMENSIONS, SynsetVectors

PARTS = ("readings", "vectors", "network", "topics", "balanced", "accurate")
"""The files of a model folder, each with the suffix `.npz`."""

SENTENCE_MATRIX, DOCUMENT_MATRIX = len(RELATIONS), len(RELATIONS) + 1


def model_folder(path: str | os.PathLike[str] | None) -> Path:
    """The folder that the `model` option names, or the shipped one."""
    folder = store.SHIPPED if path is None else Path(os.path.expanduser(path))
    if not part_path(folder, "network").is_file():
        raise ModelError(f"{folder} holds no model; give a folder that `bnwsd train` wrote")
    return folder


def part_path(folder: Path, part: str) -> Path:
    """The file of one of `PARTS`."""
    return folder / f"{part}.npz"


def setting(preset: str, edges: bool, topics: bool) -> str:
    """The name of a combination of terms that has weights of its own."""
    return preset + "+edges" * edges + "+topics" * topics


def load_vectors(lexicon: Lexicon, folder: Path) -> SynsetVectors:
    """A folder's synset vectors."""
    path = part_path(folder, "vectors")
    table = store.load(path, "vectors").arrays["vectors"]
    if table.shape != (len(lexicon.synset_pos), DIMENSIONS):
        raise store.damaged(path, "its vectors are not WordNet 3.0's")
    return SynsetVectors(lexicon, table)


@dataclass(frozen=True, slots=True)
class Parameters:
    """What `bnwsd train` estimates for the network.

    Attributes:
        parents: The name of the rule that picks parents, from `PARENT_RULES`.
        hierarchy: The classes that senses share; none in the plain parameterisation.
        sense_counts: [sense] the counts of the prior.
        cue_weights: The context evidence.
        pair_counts: The counts of the CPTs.
        pair_totals: [relation] the count of all pairs.
        matrices: For each relation, then the sentence and the document, a matrix between synset
            vectors; none in the plain parameterisation.
        consistency: [kind of word] how well one sense per discourse holds.
        weights: The terms' weights for each `setting`.
        user_counts: [sense] what adapting has added to the prior's counts; empty if nothing.
        user_cues: What it has added to the context evidence.
    """

    parents: str
    hierarchy: Hierarchy
    sense_counts: Array
    cue_weights: HashedTable
    pair_counts: HashedTable
    pair_totals: Array
    matrices: Array
    consistency: Array
    weights: Mapping[str, Weights]
    user_counts: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    user_cues: HashedTable = field(
        default_factory=lambda: HashedTable.build(np.zeros(0, np.uint32), np.zeros(0, np.int8))
    )

    @classmethod
    def load(cls, lexicon: Lexicon, folder: Path) -> "Parameters":
        """Read a folder's network.npz."""
        path = part_path(folder, "network")
        stored = store.load(path, "network")
        arrays, record = stored.arrays, stored.record
        parameters = cls(
            record["parents"],
            Hierarchy(lexicon, arrays["synset_class"]),
            arrays["sense_counts"],
            HashedTable.from_arrays(arrays, "cue"),
            HashedTable.from_arrays(arrays, "pair"),
            arrays["pair_totals"],
            arrays["matrices"],
            arrays["consistency"],
            {
                name: {term: np.array(values, float) for term, values in weights.items()}
                for name, weights in record["weights"].items()
            },
            arrays["user_counts"],
            HashedTable.from_arrays(arrays, "user_cue"),
        )
        if not parameters._fit_together():
            raise store.damaged(path, "its arrays do not fit together")
        return parameters

    def save(self, folder: Path) -> None:
        """Write a folder's network.npz."""
        arrays = {
            "synset_class": self.hierarchy.synset_class,
            "sense_counts": self.sense_counts,
            **self.cue_weights.to_arrays("cue"),
            **self.pair_counts.to_arrays("pair"),
            "pair_totals": self.pair_totals,
            "matrices": self.matrices,
            "consistency": self.consistency,
            "user_counts": self.user_counts,
            **self.user_cues.to_arrays("user_cue"),
        }
        weights = {
            name: {term: values.tolist() for term, values in weights.items()}
            for name, weights in self.weights.items()
        }
        record = {"parents": self.parents, "weights": weights}
        store.save(part_path(folder, "network"), "network", arrays, record)

    def weights_for(self, options: Options) -> Weights:
        """The weights of the terms that the options ask for."""
        name = setting(options.preset, options.edges, options.topics)
        if name not in self.weights:
            raise ModelError(
                f"this model has no weights for the preset {options.preset}; use `--preset fast`, "
                f"or train it with `--presets fast,{options.preset}`"
            )
        soft = options.discourse == "soft"
        weights = {term: w for term, w in self.weights[name].items() if soft or term != DISCOURSE}
        return weights | ({ADAPTATION: np.ones(GROUPS)} if len(self.user_counts) else {})

    def sources(self) -> tuple[ContextEvidence, AdaptationEvidence]:
        """The sources of evidence that these parameters hold."""
        user_context = ContextEvidence(self.hierarchy, self.user_cues)
        return (
            ContextEvidence(self.hierarchy, self.cue_weights),
            AdaptationEvidence(self.sense_counts, self.user_counts, user_context),
        )

    def _fit_together(self) -> bool:
        lexicon, is_shared = self.hierarchy.lexicon, self.hierarchy.is_shared
        tables = (self.cue_weights, self.pair_counts, self.user_cues)
        return (
            self.parents in PARENT_RULES
            and self.hierarchy.synset_class.shape in ((0,), lexicon.synset_pos.shape)
            and self.sense_counts.shape == lexicon.sense_count.shape
            and self.user_counts.shape in ((0,), lexicon.sense_count.shape)
            and self.pair_totals.shape == (len(RELATIONS),)
            and (not is_shared or self.matrices.shape == (DOCUMENT_MATRIX + 1, *[DIMENSIONS] * 2))
            and self.consistency.shape == (KINDS,)
            and all(table.is_sound() for table in tables)
        )
