"""Tagging a labelled corpus and reporting how it went."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from bnwsd.arrays import Array
from bnwsd.evaluation.answers import file_answers, first_sense_answers, tagger_answers
from bnwsd.evaluation.benchmark import Benchmark, load_benchmark
from bnwsd.evaluation.outcomes import Outcomes, judge
from bnwsd.evaluation.statistics import (
    PairedTest,
    bootstrap_interval,
    calibration_error,
    paired_test,
)
from bnwsd.options import whole_number
from bnwsd.scoring.lines import PathLike
from bnwsd.scoring.score import Tally

if TYPE_CHECKING:
    from bnwsd.tagger import Tagger


@dataclass(frozen=True, slots=True)
class SystemScore(Tally):
    """One system's score on all instances, and on subsets of them. Shares run from 0 to 1.

    Attributes:
        interval: The 95% bootstrap interval of F1.
        supersense_accuracy: The share of all instances whose answer has a right supersense.
        by_data_set: The score on each data set that the ids name.
        by_pos: The score on `nouns`, `verbs`, `adjectives` and `adverbs`.
        by_sense: The score on `first sense`, `not first sense` and `not in SemCor`.
    """

    interval: tuple[float, float]
    supersense_accuracy: float
    by_data_set: Mapping[str, Tally]
    by_pos: Mapping[str, Tally]
    by_sense: Mapping[str, Tally]

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain values."""
        record = Tally.to_dict(self)
        record |= {"interval": list(self.interval), "supersense_accuracy": self.supersense_accuracy}
        for name in ("by_data_set", "by_pos", "by_sense"):
            record[name] = {subset: part.to_dict() for subset, part in getattr(self, name).items()}
        return record


@dataclass(frozen=True, slots=True)
class Evaluation:
    """What `evaluate` measures.

    Attributes:
        signature: The model, its options, and where the lemmas came from.
        score: The tagger's score.
        first_sense: The baseline's.
        against_first_sense: The tagger against the baseline.
        compared: The other system's score, if there is one.
        against_compared: The tagger against that system.
        candidate_coverage: The share of instances with a right sense among their candidates.
        calibration_error: On words with several candidates; None if there are none.
        unknown_keys: The gold tags that WordNet 3.0 lacks, after the key map.
        unanswerable: How many instances have no right tag in WordNet 3.0.
        missing: How many instances of the key are not in the corpus.
    """

    signature: str
    score: SystemScore
    first_sense: SystemScore
    against_first_sense: PairedTest
    compared: SystemScore | None
    against_compared: PairedTest | None
    candidate_coverage: float
    calibration_error: float | None
    unknown_keys: tuple[str, ...]
    unanswerable: int
    missing: int

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain values, with the tagger's score at the top level."""
        record = asdict(self) | {
            "first_sense": self.first_sense.to_dict(),
            "compared": self.compared and self.compared.to_dict(),
            "unknown_keys": list(self.unknown_keys),
        }
        del record["score"]
        return self.score.to_dict() | record


def evaluate(
    tagger: Tagger,
    data: PathLike,
    gold: PathLike,
    *,
    raw: bool = False,
    compare: PathLike | None = None,
    key_map: PathLike | None = None,
    encoding: str = "utf-8",
    seed: int = 0,
) -> Evaluation:
    """Tag a corpus and score it beside the first-sense baseline.

    Args:
        tagger: From `bnwsd.load`.
        data: A corpus that marks its instances.
        gold: Their right tags, in either key format.
        raw: Tag the plain text, with no tokens, sentences, lemmas or targets.
        compare: Another system's answers, to test the tagger against.
        key_map: Lines of `gold_tag sense_key...` that translate gold tags to WordNet 3.0.
        encoding: The encoding of `gold`, `compare` and `key_map`.
        seed: Seeds the bootstrap and the paired tests.

    Raises:
        InputError: A file is unreadable or malformed, or shares no instance with the others.
    """
    seed = whole_number("seed", seed, 0)
    benchmark = load_benchmark(tagger.lexicon, data, gold, key_map, encoding)
    theirs = None
    if compare is not None:
        theirs = judge(benchmark, file_answers(benchmark, compare, encoding))
    answers = tagger_answers(benchmark, tagger, raw)
    ours = judge(benchmark, answers)
    baseline = judge(benchmark, first_sense_answers(benchmark, answers, raw))
    clusters = benchmark.clusters()
    return Evaluation(
        signature=signature(tagger, benchmark, raw),
        score=_system_score(benchmark, ours, clusters, seed),
        first_sense=_system_score(benchmark, baseline, clusters, seed),
        against_first_sense=paired_test(ours, baseline, clusters, seed),
        compared=_system_score(benchmark, theirs, clusters, seed) if theirs else None,
        against_compared=paired_test(ours, theirs, clusters, seed) if theirs else None,
        candidate_coverage=float(np.mean(ours.covered)),
        calibration_error=calibration_error(ours),
        unknown_keys=tuple(benchmark.unknown_keys()),
        unanswerable=sum(not instance.senses for instance in benchmark.instances),
        missing=sum(instance.target is None for instance in benchmark.instances),
    )


def signature(tagger: Tagger, benchmark: Benchmark, raw: bool = False) -> str:
    """The tagger's signature, and what the corpus gave it."""
    given = "lemmas:predicted|input:raw" if raw else f"lemmas:{benchmark.lemma_source()}"
    return f"{tagger.signature}|{given}"


def _system_score(
    benchmark: Benchmark, outcomes: Outcomes, clusters: Array, seed: int
) -> SystemScore:
    def tallies(masks: Mapping[str, Array]) -> dict[str, Tally]:
        return {name: outcomes.tally(mask) for name, mask in masks.items()}

    overall = outcomes.tally()
    return SystemScore(
        overall.correct,
        overall.attempted,
        overall.total,
        interval=bootstrap_interval(outcomes, clusters, seed),
        supersense_accuracy=float(np.mean(outcomes.supersense)),
        by_data_set=tallies(benchmark.data_sets()),
        by_pos=tallies(benchmark.parts_of_speech()),
        by_sense=tallies(benchmark.kinds_of_sense()),
    )
