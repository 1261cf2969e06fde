"""Training a model folder: from SemCor, from a user's corpus alone, or on top of another model."""

import logging
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from bnwsd import corpora, resources, store
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import OptionError
from bnwsd.lexicon import load_lexicon
from bnwsd.model import PARTS, Parameters, load_vectors, model_folder, part_path
from bnwsd.observer import load_model
from bnwsd.options import PRESETS, Options, whole_number
from bnwsd.parsing import Parser
from bnwsd.structure import PARENT_RULES
from bnwsd.terms import VECTOR_TERMS
from bnwsd.text import Text
from bnwsd.topics.settings import MAX_SEED
from bnwsd.training.corpus import read_by_keys
from bnwsd.training.encoder.glosses import embed_glosses
from bnwsd.training.glosses import definition_texts, example_texts
from bnwsd.training.labelled import tag_counts
from bnwsd.training.network import Batch, Material, adapted, estimate
from bnwsd.training.readings import train_readings
from bnwsd.training.split import BATCH_TOKENS, is_held_out
from bnwsd.training.topics import train_topics
from bnwsd.training.vectors import GLOSS_ENCODER, synset_vectors
from bnwsd.training.weights import fit_settings

StrPath = str | os.PathLike[str]

STEPS = ("vectors", "readings", "network", "topics", "weights")
PARAMETERISATIONS = ("hierarchy", "plain")
FEWEST_HELD_OUT = 2000
"""With fewer held-out tags than this, the terms' weights are not fitted again."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to train from scratch.

    Attributes:
        parameterisation: `hierarchy` smooths counts through WordNet's classes and glosses, and
            `plain` only towards the prior.
        parents: `structural`, or `previous` for the word before.
        steps: Which of `STEPS` to take. By default, all but `vectors` for SemCor, and `network`
            and `weights` for another corpus.
        presets: The presets whose weights are fitted.
        seed: Fixes the order of the examples, and the topics' samples.
    """

    parameterisation: str = "hierarchy"
    parents: str = "structural"
    steps: Sequence[str] | None = None
    presets: Sequence[str] = ("fast",)
    seed: int = 0

    def __post_init__(self) -> None:
        for name, given, allowed in (
            ("parameterisation", [self.parameterisation], PARAMETERISATIONS),
            ("parents", [self.parents], PARENT_RULES),
            ("steps", self.steps or (), STEPS),
            ("presets", self.presets, PRESETS),
        ):
            if isinstance(given, str) or not isinstance(given, Collection):
                raise OptionError(f"{name} must be a list of names, not {given!r}")
            if wrong := [value for value in given if value not in allowed]:
                raise OptionError(f"{name} must be among {', '.join(allowed)}, not {wrong[0]!r}")
        whole_number("seed", self.seed, 0, MAX_SEED)


def train(
    output: StrPath,
    corpus: Iterable[Text] | None = None,
    recipe: Recipe | None = None,
    base: StrPath | None = None,
) -> None:
    """Train from scratch on labelled texts, by default SemCor, and on WordNet's glosses.

    What the recipe does not train is copied from the `base` folder, by default the shipped one.
    """
    recipe = recipe or Recipe()
    if not isinstance(recipe, Recipe):
        raise OptionError(f"recipe must be a bnwsd.Recipe, not {recipe!r}")
    steps = recipe.steps or (STEPS[1:] if corpus is None else ("network", "weights"))
    with _staged(output, base) as folder:
        run = _Run(folder, corpus, recipe)
        for step in STEPS:
            if step in steps:
                getattr(run, step)()


def adapt(
    output: StrPath, corpus: Iterable[Text], base: StrPath | None = None, seed: int = 0
) -> None:
    """Train on labelled texts on top of the `base` model, by default the shipped one."""
    with _staged(output, base) as folder:
        run = _Run(folder, corpus, Recipe(seed=seed))
        parameters = Parameters.load(run.lexicon, folder)
        adapted(parameters, run.parse(run.texts, "documents"), seed).save(folder)


class _Run:
    """The steps of one training, each of which rewrites a file of the folder."""

    def __init__(self, folder: Path, corpus: Iterable[Text] | None, recipe: Recipe) -> None:
        self.lexicon = load_lexicon()
        self._folder, self._corpus, self._recipe = folder, corpus, recipe
        self._parser = Parser(BATCH_TOKENS)

    @cached_property
    def texts(self) -> list[Text]:
        if self._corpus is None:
            return list(corpora.read_semcor(resources.semcor_folder()))
        return read_by_keys(self.lexicon, self._finder(), self._corpus)

    def parse(self, texts: Iterable[Text], name: str) -> list[Batch]:
        logger.info("Parsing the %s", name)
        finder = self._finder()
        progress = tqdm(list(texts), unit="text", disable=None, leave=False)
        return [(tokens, finder.find(tokens)) for tokens in self._parser.batches(progress)]

    def vectors(self) -> None:
        table = synset_vectors(self.lexicon, embed_glosses(self.lexicon, GLOSS_ENCODER))
        record = {"encoder": GLOSS_ENCODER}
        store.save(part_path(self._folder, "vectors"), "vectors", {"vectors": table}, record)

    def readings(self) -> None:
        logger.info("Learning to tell lemmas and multiwords")
        train_readings(self.lexicon, self.texts, part_path(self._folder, "readings"))

    def network(self) -> None:
        lexicon, recipe = self.lexicon, self._recipe
        counts = lexicon.sense_count
        if self._corpus is not None:
            counts = tag_counts(lexicon, [*self._training, *self._held_out])
        synsets = range(len(lexicon.synset_pos))
        material = Material(
            self._training,
            self.parse(example_texts(lexicon, synsets), "examples"),
            self.parse(definition_texts(lexicon, synsets), "definitions"),
        )
        is_plain = recipe.parameterisation == "plain"
        vectors = None if is_plain else load_vectors(lexicon, self._folder)
        parameters = estimate(lexicon, material, counts, vectors, recipe.parents, recipe.seed)
        # Until they are fitted, the terms keep the weights that they had in the base model.
        base = Parameters.load(lexicon, self._folder)
        if not (is_plain or base.hierarchy.is_shared):  # It has none for the vectors' terms.
            base = Parameters.load(lexicon, store.SHIPPED)
        absent = VECTOR_TERMS if is_plain else ()
        weights = {
            name: {term: weight for term, weight in old.items() if term not in absent}
            for name, old in base.weights.items()
        }
        replace(parameters, weights=weights).save(self._folder)

    def topics(self) -> None:
        logger.info("Sampling topics")
        walks = train_topics(self.lexicon, self._training, self._recipe.seed)
        walks.save(part_path(self._folder, "topics"))

    def weights(self) -> None:
        if not self._held_out_texts:
            logger.info(
                "The corpus is too small to hold documents out: the weights stay as they were"
            )
            return
        for preset in self._recipe.presets:
            logger.info("Fitting the weights of %s", preset)
            model = load_model(self.lexicon, self._folder, Options(preset))
            weights = {**model.parameters.weights, **fit_settings(model, self._held_out, preset)}
            replace(model.parameters, weights=weights).save(self._folder)

    def _finder(self) -> CandidateFinder:
        """A new one each time, since a step may have replaced the readings."""
        return CandidateFinder(self.lexicon, part_path(self._folder, "readings"))

    @cached_property
    def _held_out_texts(self) -> list[Text]:
        held = [text for text in self.texts if is_held_out(text.id)]
        tags, total = (sum(len(text.targets or ()) for text in ts) for ts in (held, self.texts))
        return held if FEWEST_HELD_OUT <= tags <= total / 2 else []

    @cached_property
    def _held_out(self) -> list[Batch]:
        return self.parse(self._held_out_texts, "held-out documents")

    @cached_property
    def _training(self) -> list[Batch]:
        held = {text.id for text in self._held_out_texts}
        return self.parse((text for text in self.texts if text.id not in held), "documents")


@contextmanager
def _staged(output: StrPath, base: StrPath | None) -> Iterator[Path]:
    """A copy of the base model to work in. Its files move to `output` only if all goes well."""
    source, destination = model_folder(base), Path(os.path.expanduser(output))
    try:
        destination.mkdir(parents=True, exist_ok=True)
        temporary = tempfile.TemporaryDirectory(prefix=".training-", dir=destination)
    except OSError as error:
        raise OptionError(
            f"cannot write a model to {destination} ({error.strerror}); give a writable folder"
        ) from error
    with temporary as name:
        staging = Path(name)
        parts = [part for part in PARTS if part_path(source, part).is_file()]
        for part in parts:
            shutil.copyfile(part_path(source, part), part_path(staging, part))
        yield staging
        for path in sorted(staging.glob("*.npz")):
            path.replace(destination / path.name)
