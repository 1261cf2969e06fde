"""The accuracy tables, in Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.evaluation.benchmark import Benchmark
from bnwsd.evaluation.outcomes import Outcomes
from bnwsd.evaluation.statistics import (
    bootstrap_interval,
    calibration_error,
    paired_test,
    precision_by_coverage,
)
from bnwsd.evaluation.study import ABLATIONS, DEFAULT, RAW, Study
from bnwsd.scoring.score import percent

ALL_WORDS_SET, TUNING_SET = "senseval2", "semeval2007"
_SET_NAMES = {
    "senseval2": "SE2",
    "senseval3": "SE3",
    "semeval2007": "SE07",
    "semeval2013": "SE13",
    "semeval2015": "SE15",
}
_COVERAGES = (1.0, 0.75, 0.5, 0.25)


@dataclass(frozen=True, slots=True)
class Tables:
    """The results on the framework's ALL.

    Attributes:
        benchmark: ALL.
        studies: By preset.
        others: The baseline and the peers, by the name to show.
    """

    benchmark: Benchmark
    studies: Mapping[str, Study]
    others: Mapping[str, Outcomes]

    def by_name(self) -> dict[str, str]:
        """Each table, under the name of its region in the page."""
        return {
            "sets": self._sets(),
            "pos": self._subsets(self.benchmark.parts_of_speech()),
            "senses": self._subsets(self.benchmark.kinds_of_sense()),
            "raw": self._raw(),
            "all-words": self._all_words(),
            "calibration": self._calibration(),
            "ablation": self._ablation(),
            "signatures": "\n".join(f"- `{study.signature}`" for study in self.studies.values()),
        }

    @property
    def _systems(self) -> dict[str, Outcomes]:
        ours = {f"**`{preset}`**": study.runs[DEFAULT] for preset, study in self.studies.items()}
        systems = {**self.others, **ours}
        return dict(sorted(systems.items(), key=lambda system: system[1].tally().f1))

    def _subset_rows(self, masks: Mapping[str, Array]) -> list[list[str]]:
        sizes = ["*instances*", *(f"*{mask.sum():,}*" for mask in masks.values())]
        return [sizes] + [
            [name, *(percent(outcomes.tally(mask).f1) for mask in masks.values())]
            for name, outcomes in self._systems.items()
        ]

    def _subsets(self, masks: Mapping[str, Array]) -> str:
        return markdown_table(["F1", *masks], self._subset_rows(masks))

    def _sets(self) -> str:
        sets, clusters = self.benchmark.data_sets(), self.benchmark.clusters()
        masks = {_SET_NAMES.get(name, name): mask for name, mask in sets.items()}
        masks[f"ALL without {_SET_NAMES[TUNING_SET]}"] = ~sets[TUNING_SET]
        masks["ALL"] = np.ones(len(clusters), bool)
        intervals = [
            "–".join(map(percent, bootstrap_interval(outcomes, clusters)))
            for outcomes in self._systems.values()
        ]
        rows = zip(self._subset_rows(masks), ["", *intervals], strict=True)
        return markdown_table(["F1", *masks, "95% interval"], ([*row, last] for row, last in rows))

    def _raw(self) -> str:
        rows = []
        for preset, study in self.studies.items():
            raw, gold = study.runs[RAW].tally(), study.runs[DEFAULT].tally()
            covered = float(study.runs[RAW].covered.mean())
            shares = map(percent, (covered, raw.precision, raw.recall))
            rows.append([f"`{preset}`", *shares, _points(raw.recall - gold.recall)])
        header = ["Among the candidates", "Precision", "Recall", "Against gold lemmas"]
        return markdown_table(["Preset", *header], rows)

    def _all_words(self) -> str:
        mask, rows = self.benchmark.data_sets()[ALL_WORDS_SET], []
        for preset, study in self.studies.items():
            score, gold = study.all_words, study.runs[DEFAULT].tally(mask)
            shares = map(percent, (score.precision, score.recall, score.f1))
            rows.append([f"`{preset}`", *shares, _points(score.f1 - gold.f1)])
        return markdown_table(["Preset", "Precision", "Recall", "F1", "Against gold lemmas"], rows)

    def _calibration(self) -> str:
        rows = []
        for preset, study in self.studies.items():
            outcomes = study.runs[DEFAULT]
            coverage, precision = precision_by_coverage(outcomes)
            shares = map(percent, precision[np.searchsorted(coverage, _COVERAGES)].tolist())
            rows.append([f"`{preset}`", f"{calibration_error(outcomes):.3f}", *shares])
        kept = (f"Precision at {share:.0%}" for share in _COVERAGES)
        return markdown_table(["Preset", "Calibration error", *kept], rows)

    def _ablation(self) -> str:
        clusters = self.benchmark.clusters()

        def cell(study: Study, name: str) -> str:
            if name not in study.runs:
                return "default"
            test = paired_test(study.runs[name], study.runs[DEFAULT], clusters)
            return f"{percent(study.runs[name].tally().f1)}, {test.describe()}"

        studies = self.studies.values()
        rows = ([f"`{name}`", *(cell(study, name) for study in studies)] for name in ABLATIONS)
        return markdown_table(["Options", *(f"`{preset}`" for preset in self.studies)], rows)


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table whose first column is text and whose others are figures."""
    rule = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
