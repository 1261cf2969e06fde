"""The answers of a tagger, of the first-sense baseline and of another system's file."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tqdm import tqdm

from bnwsd.evaluation.alignment import align
from bnwsd.evaluation.benchmark import Benchmark, spelling
from bnwsd.scoring.keys import open_tags
from bnwsd.scoring.lines import PathLike
from bnwsd.scoring.scorer import answer_weights, require_shared
from bnwsd.text import POS, Text

if TYPE_CHECKING:
    from bnwsd.results import Document, Word
    from bnwsd.tagger import Tagger

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Answer:
    """One instance's answer.

    Attributes:
        weights: The weight of each tag.
        probability: The tagger's probability for its sense; 0 for any other system.
        candidates: The sense keys that the tagger chose among.
        entry: The lemma and part of speech that the tagger settled on.
    """

    weights: Mapping[str, float]
    probability: float = 0.0
    candidates: tuple[str, ...] = ()
    entry: tuple[str, str] | None = None


Answers = Mapping[str, Answer]
"""By instance id."""


def tagger_answers(benchmark: Benchmark, tagger: Tagger, raw: bool = False) -> Answers:
    """Tag the corpus with all that it gives or, if `raw`, from its characters alone."""
    texts = benchmark.texts
    inputs = (Text(text.text, text.id) if raw else text for text in texts)
    documents = tqdm(tagger.pipe(inputs), total=len(texts), unit="text", disable=None, leave=False)
    return document_answers(benchmark, documents)


def document_answers(benchmark: Benchmark, documents: Iterable[Document]) -> Answers:
    """The answers in one tagged document for each text. An id's first answer wins."""
    answers: dict[str, Answer] = {}
    for text, document in zip(benchmark.texts, documents, strict=True):
        for name, word in _answering_words(text, document):
            candidates = tuple(sense.key for sense in word.senses)
            entry = (word.lemma, word.pos)
            answer = Answer({word.sense_key: 1.0}, word.probability, candidates, entry)
            answers.setdefault(name, answer)
    return answers


def first_sense_answers(benchmark: Benchmark, tagged: Answers, raw: bool = False) -> Answers:
    """WordNet's first sense, for the corpus's lemma and part of speech or else the tagger's."""
    lexicon, answers = benchmark.lexicon, {}
    for instance in benchmark.instances:
        target, answer = instance.target, tagged.get(instance.id)
        entry = -1
        if not raw and target and target.lemma and target.pos:
            entry = lexicon.entry(target.lemma, POS.index(target.pos))
        if entry < 0 and answer and answer.entry:
            entry = lexicon.entry(answer.entry[0], POS.index(answer.entry[1]))
        if entry >= 0:
            answers[instance.id] = Answer({lexicon.key(lexicon.senses(entry).start): 1.0})
    return answers


def file_answers(benchmark: Benchmark, path: PathLike, encoding: str = "utf-8") -> Answers:
    """The answers in a file of either format, weighted as `bnwsd score` weights them."""
    warnings: list[str] = []
    entries = open_tags(path, None, encoding, is_key=False).instances(False, False, warnings)
    for warning in warnings:
        logger.warning("%s", warning)
    ids = dict.fromkeys(instance.id for instance in benchmark.instances)
    require_shared(path, entries, benchmark.path, ids)
    answers = {}
    for name, entry in entries.items():
        tags = tuple(spelling(benchmark.lexicon, tag) for tag in entry.tags)
        answers[name] = Answer(answer_weights(entry._replace(tags=tags)))
    return answers


def _answering_words(text: Text, document: Document) -> Iterator[tuple[str, Word]]:
    words, targets = document.words, text.targets or ()
    if document.source.targets is not None:
        return ((word.target.id, word) for word in words if word.target)
    aligned = align([target.parts for target in targets], [word.parts for word in words])
    return ((targets[target].id, words[word]) for target, word in sorted(aligned.items()))
