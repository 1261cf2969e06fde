"""Regenerating the accuracy page: its marked regions and its plot."""

import logging
import re
from collections.abc import Collection, Mapping
from pathlib import Path

import bnwsd
from bnwsd.atomic import replacing
from bnwsd.errors import InputError
from bnwsd.evaluation.answers import file_answers, first_sense_answers
from bnwsd.evaluation.benchmark import Benchmark, load_benchmark
from bnwsd.evaluation.outcomes import Outcomes, judge
from bnwsd.evaluation.statistics import precision_by_coverage
from bnwsd.evaluation.study import DEFAULT, Study, run_study
from bnwsd.evaluation.tables import ALL_WORDS_SET, Tables
from bnwsd.lexicon import load_lexicon
from bnwsd.options import PRESETS

PLOT = "images/precision-coverage.svg"

_PEERS = ("SyntagRank", "LMMS", "GlossBERT", "ARES", "EWISER", "BEM", "ESCHER")
_LEAST_COVERAGE = 0.02  # Precision over fewer words is noise.

logger = logging.getLogger(__name__)


def measure(sets: Path, peers: Path, presets: Collection[str], kept: Path | None = None) -> Tables:
    """Run presets on the framework's data sets, and score the peers' answers on the same.

    Args:
        sets: A folder with `ALL` and `senseval2`, each as `.data.xml` and `.gold.key.txt`.
        peers: A folder with a `NAME.ALL.key.txt` for each system.
        presets: The presets to run.
        kept: A folder that takes their results, and gives those of presets that are not run.
    """
    benchmark = load_benchmark(load_lexicon(), *_data_set(sets, "ALL"))
    all_words = _data_set(sets, ALL_WORDS_SET)
    others = {"First sense": judge(benchmark, first_sense_answers(benchmark, {}))}
    others |= _peers(benchmark, peers)
    studies = {}
    for preset in PRESETS:
        saved = kept and kept / f"{preset}.npz"
        if preset in presets:
            logger.info("running %s", preset)
            studies[preset] = run_study(bnwsd.load(preset), benchmark, *all_words)
            if saved:
                studies[preset].save(saved)
        elif saved and saved.exists():
            studies[preset] = Study.load(saved)
    if not studies:
        raise InputError("there are no results to show; name a preset to run")
    return Tables(benchmark, studies, others)


def rewrite_regions(page: Path, contents: Mapping[str, str]) -> None:
    """Replace what stands between `<!-- begin NAME -->` and `<!-- end NAME -->`."""
    text = page.read_text("utf-8")
    for name, content in contents.items():
        begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
        region = re.search(f"{re.escape(begin)}(.*?){re.escape(end)}", text, re.DOTALL)
        if region is None:
            raise InputError(f"{page} has no region {name!r}; add the lines {begin} and {end}")
        text = f"{text[: region.start(1)]}\n\n{content}\n\n{text[region.end(1) :]}"
    with replacing(page) as temporary:
        temporary.write_text(text, "utf-8")


def plot_precision(studies: Mapping[str, Study], path: Path) -> None:
    """Draw each preset's precision against coverage. The same results give the same bytes."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    for preset, study in studies.items():
        coverage, precision = precision_by_coverage(study.runs[DEFAULT])
        shown = coverage >= _LEAST_COVERAGE
        axes.plot(100 * coverage[shown], 100 * precision[shown], label=preset)
    axes.set(xlim=(0, 100), xlabel="Coverage of ALL's ambiguous words (%)", ylabel="Precision (%)")
    axes.grid(alpha=0.3)
    axes.legend()
    path.parent.mkdir(exist_ok=True)
    settings = mpl.rc_context({"svg.hashsalt": PLOT, "svg.fonttype": "none"})
    with settings, replacing(path) as temporary:
        figure.savefig(temporary, format="svg", metadata={"Date": None})


def _data_set(folder: Path, name: str) -> tuple[Path, Path]:
    """A set's corpus and key: in the folder or, as the framework ships them, one below it."""
    for place in (folder, folder / name):
        data, gold = place / f"{name}.data.xml", place / f"{name}.gold.key.txt"
        if data.is_file() and gold.is_file():
            return data, gold
    raise InputError(
        f"{folder} lacks {data.name} or {gold.name}; give the framework's Evaluation_Datasets"
    )


def _peers(benchmark: Benchmark, folder: Path) -> dict[str, Outcomes]:
    paths = {path.name.partition(".")[0]: path for path in sorted(folder.glob("*.ALL.key.txt"))}
    if not paths:
        raise InputError(f"{folder} holds no answers; name each system's file NAME.ALL.key.txt")
    names = {name.lower(): name for name in _PEERS}
    return {
        names.get(name, name): judge(benchmark, file_answers(benchmark, path))
        for name, path in paths.items()
    }
