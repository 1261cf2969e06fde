"""Matching answers with a key, and the credit that each earns."""

import math
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from bnwsd.errors import InputError, OptionError
from bnwsd.scoring.keys import Entry, open_tags
from bnwsd.scoring.lines import PathLike, at_line, quoted
from bnwsd.scoring.score import InstanceScore, Score, Tally
from bnwsd.scoring.sensemap import SenseMap, read_sense_map, summed

GRAINS = ("fine", "coarse", "mixed")


def score_files(
    answers: PathLike,
    key: PathLike,
    sense_map: PathLike | None = None,
    *,
    grain: str = "fine",
    minimal: bool = False,
    whole_map: bool = False,
    file_format: str | None = None,
    encoding: str = "utf-8",
) -> Score:
    """Score an answer file against a key. Each may be in either format.

    Args:
        answers: A system's answers.
        key: The right tags.
        sense_map: The hierarchy of tags. Without it the grain is fine, as in `scorer2`.
        grain: `fine`, `coarse` or `mixed`.
        minimal: Leave out the instances that have several right tags at that grain.
        whole_map: Use every line of an unsorted sense map. By default the lines that `scorer2`
            overlooks are left out, with a warning, so that the score is the official one.
        file_format: `senseval` or `unified` for both files, in place of recognising each.
        encoding: The files' encoding.

    Raises:
        InputError: A file is unreadable, empty or malformed, or the two share no instance.
        OptionError: The grain, format or encoding is unknown.
    """
    if grain not in GRAINS:
        raise OptionError(f"grain must be one of {', '.join(GRAINS)}, not {grain!r}")
    warnings: list[str] = []
    answer_file = open_tags(answers, file_format, encoding, is_key=False)
    key_file = open_tags(key, file_format, encoding, is_key=True)
    by_item = answer_file.format == key_file.format
    given = answer_file.instances(by_item, False, warnings)
    right = key_file.instances(by_item, True, warnings)
    require_shared(answers, given, key, right)

    if "gold" in Path(answers).name and "gold" not in Path(key).name:
        warnings.insert(0, f"{answers} was scored as the answers; the gold key comes second")
    if grain != "fine" and sense_map is None:
        warnings.insert(0, f"{grain} scoring needs a sense map; the score is fine-grained")
        grain = "fine"
    warnings.extend(
        at_line(answers, entry.line, f"{quoted(name)} is not in the key; this answer is ignored")
        for name, entry in given.items()
        if name not in right
    )

    def scored(hierarchy: SenseMap) -> tuple[InstanceScore, ...]:
        scores = _score_instances(given, right, hierarchy, grain)
        return tuple(score for score in scores if not minimal or len(score.key) == 1)

    whole = SenseMap({}) if sense_map is None else read_sense_map(sense_map, encoding, warnings)
    used = whole if whole_map or grain == "fine" else whole.as_scorer2_reads_it()
    instances = scored(used)
    tally = _tally(instances)
    if grain != "fine" and not whole.mentions(tag for e in right.values() for tag in e.tags):
        warnings.insert(0, f"{sense_map} lists none of the tags in {key}")
    if used != whole and (complete := _tally(scored(whole))) != tally:
        warnings.insert(
            0,
            f"{sense_map} is not sorted, so scorer2 overlooks "
            f"{len(whole.ancestors) - len(used.ancestors):,} of its lines, and this score does "
            f"the same; --whole-map uses them all, for precision {complete.precision:.3f}",
        )
    return Score(
        tally.correct,
        tally.attempted,
        tally.total,
        answers=str(answers),
        key=str(key),
        format=key_file.format,
        grain=grain,
        minimal=minimal,
        instances=instances,
        warnings=tuple(warnings),
    )


def answer_weights(entry: Entry) -> dict[str, float]:
    """The weight of each of an answer's tags. A sum below 1 is part of an attempt, and stands."""
    tags = entry.tags
    weights = [weight for weight in entry.weights if weight is not None]
    if len(weights) < len(tags):
        tags = tags if entry.item else tuple(dict.fromkeys(tags))  # Unified answers are sets.
        weights = [1.0] * len(tags)
    scale = max(sum(weights), 1.0)
    return summed((tag, weight / scale) for tag, weight in zip(tags, weights, strict=True))


def require_shared(
    path: PathLike, ids: Collection[str], other_path: PathLike, other_ids: Collection[str]
) -> None:
    """Refuse two files that have no instance in common, rather than score them zero."""
    if not any(name in other_ids for name in ids):
        raise InputError(
            f"{path} and {other_path} share no instance ids: the first has "
            f"{quoted(next(iter(ids)))} and the second {quoted(next(iter(other_ids)))}; "
            "check that they belong to the same data set"
        )


def _tally(instances: Collection[InstanceScore]) -> Tally:
    correct = math.fsum(instance.correct for instance in instances)
    return Tally(correct, math.fsum(instance.attempted for instance in instances), len(instances))


def _score_instances(
    given: Mapping[str, Entry],
    right: Mapping[str, Entry],
    hierarchy: SenseMap,
    grain: str,
) -> Iterator[InstanceScore]:
    for name, entry in right.items():
        key = dict.fromkeys(map(hierarchy.top, entry.tags) if grain == "coarse" else entry.tags)
        weights = answer_weights(given[name]) if name in given else {}
        if grain == "coarse":
            weights = summed((hierarchy.top(tag), weight) for tag, weight in weights.items())
        if grain == "mixed":
            earned = hierarchy.mixed_credits(weights, key)
            correct = math.fsum(weight * earned[tag] for tag, weight in weights.items())
        else:
            correct = math.fsum(weight for tag, weight in weights.items() if tag in key)
        yield InstanceScore(
            entry.item,
            entry.instance,
            tuple(key),
            tuple(weights.items()),
            min(correct, 1.0),
            min(math.fsum(weights.values()), 1.0),
        )
