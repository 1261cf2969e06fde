"""The runs behind the published accuracy tables, for one preset at a time."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bnwsd import store
from bnwsd.evaluation.all_words import score_as_all_words
from bnwsd.evaluation.answers import document_answers, tagger_answers
from bnwsd.evaluation.benchmark import Benchmark
from bnwsd.evaluation.outcomes import Outcomes, judge
from bnwsd.evaluation.report import signature
from bnwsd.scoring.score import Tally

if TYPE_CHECKING:
    from bnwsd.tagger import Tagger

DEFAULT, RAW = "default", "raw"
ABLATIONS: Mapping[str, dict[str, Any]] = {
    "--no-edges": {"edges": False},
    "--no-topics": {"topics": False},
    "--discourse off": {"discourse": "off"},
    "--discourse soft": {"discourse": "soft"},
    "--discourse hard": {"discourse": "hard"},
    "--no-topics --discourse off": {"topics": False, "discourse": "off"},
    "--no-edges --no-topics --discourse off": {"edges": False, "topics": False, "discourse": "off"},
}

_KIND = "accuracy study"


@dataclass(frozen=True, slots=True)
class Study:
    """One preset's results.

    Attributes:
        signature: What produced them.
        runs: The outcomes of `DEFAULT`, `RAW`, and each ablation that changes an option.
        all_words: The score on SENSEVAL-2 in its original format.
    """

    signature: str
    runs: Mapping[str, Outcomes]
    all_words: Tally

    def save(self, path: Path) -> None:
        """Keep the results, so that a later run can leave this preset out."""
        arrays = {
            f"{number}.{name}": array
            for number, outcomes in enumerate(self.runs.values())
            for name, array in asdict(outcomes).items()
        }
        tally = [self.all_words.correct, self.all_words.attempted, self.all_words.total]
        record = {"signature": self.signature, "runs": list(self.runs), "all_words": tally}
        store.save(path, _KIND, arrays, record)

    @classmethod
    def load(cls, path: Path) -> Study:
        """Read what `save` wrote."""
        stored = store.load(path, _KIND)
        runs = {
            run: Outcomes(*(stored.arrays[f"{number}.{f.name}"] for f in fields(Outcomes)))
            for number, run in enumerate(stored.record["runs"])
        }
        return cls(stored.record["signature"], runs, Tally(*stored.record["all_words"]))


def run_study(tagger: Tagger, benchmark: Benchmark, data: Path, gold: Path) -> Study:
    """Tag the benchmark once for all ablations and once raw, and `data` in all-words form."""
    options = tagger.options
    changes: dict[str, dict[str, Any]] = {DEFAULT: {}} | {
        name: change for name, change in ABLATIONS.items() if replace(options, **change) != options
    }
    variants = tagger.variants(benchmark.texts, list(changes.values()))
    runs = {
        name: judge(benchmark, document_answers(benchmark, documents))
        for name, documents in zip(changes, variants, strict=True)
    }
    runs[RAW] = judge(benchmark, tagger_answers(benchmark, tagger, raw=True))
    return Study(signature(tagger, benchmark), runs, score_as_all_words(tagger, data, gold))
