"""Reading every term of the networks off a stream of batches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bnwsd.arrays import Array, row_sums
from bnwsd.batch import Candidates, Tokens
from bnwsd.cpt.affinities import PairAffinities
from bnwsd.cpt.counts import PairCounts
from bnwsd.cpt.pairs import Pairs
from bnwsd.evidence import Source
from bnwsd.evidence.glosses import Bag, GlossFit, document_queries, sentence_queries
from bnwsd.lexicon import Lexicon
from bnwsd.model import DOCUMENT_MATRIX, SENTENCE_MATRIX, Parameters, load_vectors, part_path
from bnwsd.options import Options
from bnwsd.prior import log_prior
from bnwsd.solved import Mixtures
from bnwsd.structure import PARENT_RULES, Structure
from bnwsd.terms import (
    AFFINITIES,
    COMMONEST,
    COUNTS,
    GLOSSES,
    GROUPS,
    PRIOR,
    TOPIC,
    VOCABULARY,
    Terms,
)
from bnwsd.topics.prior import TopicPrior
from bnwsd.vectors import SynsetVectors


@dataclass(frozen=True, slots=True)
class Model:
    """The parts of a model folder that some options need, and the files that they came from."""

    parameters: Parameters
    vectors: SynsetVectors | None
    walks: TopicPrior | None
    sources: Sequence[Source]
    paths: Sequence[Path]


def load_model(lexicon: Lexicon, folder: Path, options: Options) -> Model:
    """Load what the options ask for, fetching the preset's encoder on first need."""
    parameters, paths = Parameters.load(lexicon, folder), [part_path(folder, "network")]
    vectors, walks, sources = None, None, []
    if parameters.hierarchy.is_shared:
        paths.append(part_path(folder, "vectors"))
        vectors = load_vectors(lexicon, folder)
    if options.topics:
        paths.append(Path(options.topic_model or part_path(folder, "topics")))
        walks = TopicPrior(lexicon, paths[-1])
    if options.preset != "fast":
        from bnwsd.evidence.encoder import EncoderEvidence

        paths.append(part_path(folder, options.preset))
        sources.append(EncoderEvidence(lexicon, paths[-1], options.encoder, options.threads))
    return Model(parameters, vectors, walks, sources, paths)


class Observer:
    """Computes the named terms, and carries a long document's context from part to part."""

    def __init__(self, model: Model, names: Collection[str]) -> None:
        sources: list[Source] = [*model.parameters.sources(), *model.sources]
        self._model, self._names = model, names
        self._sources = [source for source in sources if source.name in names]
        self._topic_counts: Array | None = None
        self._vocabulary: Array | None = None

    def observe(self, tokens: Tokens, candidates: Candidates) -> tuple[Terms, Mixtures | None]:
        """The next batch's terms, and its topic nodes."""
        parameters, walks = self._model.parameters, self._model.walks
        lexicon, senses = parameters.hierarchy.lexicon, candidates.state_sense
        unary = {PRIOR: log_prior(parameters.sense_counts[senses], candidates.reading_offsets)}
        unary |= {source.name: source.score(tokens, candidates) for source in self._sources}
        unary |= self._gloss_terms(tokens, candidates)
        mixtures = None
        if walks is not None and TOPIC in self._names:
            topics = walks.observe(tokens, candidates, self._topic_counts)
            unary[TOPIC], self._topic_counts = topics.log_ratio, topics.carried
            mixtures = Mixtures(walks, topics.mixtures, topics.covered)

        if COUNTS in self._names:
            structure = PARENT_RULES[parameters.parents](tokens, candidates)
        else:
            structure = Structure(*np.zeros((3, 0), np.int64))
        pairs = Pairs.of(structure, candidates.state_offsets, senses)
        tags = row_sums(lexicon.sense_count[senses], candidates.reading_offsets)
        group = np.where(tags >= COMMONEST, GROUPS - 1, lexicon.entry_pos[candidates.reading_entry])
        terms = Terms(
            candidates=candidates,
            structure=structure,
            state_group=group[candidates.state_reading],
            unary=unary,
            pair_offsets=pairs.offsets,
            edge_group=group[candidates.node_offsets[structure.parent]],
            pairwise=self._pair_terms(pairs),
        )
        return terms, mixtures

    def _gloss_terms(self, tokens: Tokens, candidates: Candidates) -> dict[str, Array]:
        vectors, matrices = self._model.vectors, self._model.parameters.matrices
        if vectors is None:
            return {}
        bag = Bag.of(vectors, candidates)
        fit = GlossFit(vectors, matrices[SENTENCE_MATRIX])
        terms = {GLOSSES: fit.score(candidates, *sentence_queries(bag, tokens, candidates))}
        if VOCABULARY in self._names:
            *queries, self._vocabulary = document_queries(bag, tokens, candidates, self._vocabulary)
            fit = GlossFit(vectors, matrices[DOCUMENT_MATRIX])
            terms[VOCABULARY] = fit.score(candidates, *queries)
        return terms

    def _pair_terms(self, pairs: Pairs) -> dict[str, Array]:
        parameters, vectors = self._model.parameters, self._model.vectors
        terms = {}
        if COUNTS in self._names:
            counts = PairCounts(
                parameters.hierarchy, parameters.pair_counts, parameters.pair_totals
            )
            terms[COUNTS] = counts.log_ratios(pairs)
        if vectors is not None and AFFINITIES in self._names:
            terms[AFFINITIES] = PairAffinities(vectors, parameters.matrices).log_ratios(pairs)
        return terms
