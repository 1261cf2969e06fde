"""Fitting the weights of the network's terms by conditional likelihood.

    log P(labels | observations) = log Z(labels clamped) - log Z

The gradient for a weight is its term's expectation with the labels clamped, less that without.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from bnwsd.arrays import Array, log_normalise, spread
from bnwsd.discourse import Discourse
from bnwsd.inference.native import expectations, solve
from bnwsd.model import setting
from bnwsd.observer import Model, Observer
from bnwsd.terms import (
    CONTEXT,
    COUNTS,
    DISCOURSE,
    DOCUMENT_TERMS,
    EDGE_TERMS,
    GROUPS,
    PRIOR,
    TOPIC,
    VECTOR_TERMS,
    Terms,
    Weights,
)
from bnwsd.training.labelled import Labelled
from bnwsd.training.network import Batch, label_documents

CAUTION = 0.85
"""Scales all fitted weights alike, which softens probabilities and seldom changes a tag.

Other text is harder than SemCor. This is about where the mean log-likelihood of held-out SemCor
and SemEval-2007 peaks.
"""

_TIE = 30.0
"""How strongly a term's weights for the groups of words are drawn to their mean."""
_CURVATURE = 30.0  # Scales the mean loss so that the optimiser's first step is about right.


def fit_settings(model: Model, held_out: Sequence[Batch], preset: str) -> dict[str, Weights]:
    """A preset's weights with and without edges and topics, from documents that `model` lacks."""
    parameters = model.parameters
    lexicon = parameters.hierarchy.lexicon
    names = [PRIOR, CONTEXT, TOPIC, COUNTS, *(source.name for source in model.sources)]
    names += VECTOR_TERMS if model.vectors else ()
    observer, batches = Observer(model, names), []
    for batch in label_documents(lexicon, held_out, parameters.sense_counts, parameters.parents):
        terms = observer.observe(batch.tokens, batch.candidates)[0]
        batches.append((terms.including(PRIOR, batch.base), batch))

    settings: dict[str, Weights] = {}
    latest = {name: np.full(GROUPS, 0.5) for name in names}
    for edges, topics in product((False, True), repeat=2):
        unused = (() if edges else EDGE_TERMS) + (() if topics else DOCUMENT_TERMS)
        used = [name for name in names if name not in unused]
        weights = fit_weights(batches, {name: latest[name] for name in used}, used)
        latest |= weights
        discourse = Discourse(lexicon, parameters.consistency)
        second = [(_with_discourse(discourse, *batch, weights), batch[1]) for batch in batches]
        start = {**weights, DISCOURSE: np.full(GROUPS, 0.5)}
        weights = fit_weights(second, start, [DISCOURSE])
        cautious = {name: (CAUTION * weight).round(3) for name, weight in weights.items()}
        settings[setting(preset, edges, topics)] = cautious
    return settings


def _with_discourse(discourse: Discourse, terms: Terms, batch: Labelled, weights: Weights) -> Terms:
    network = terms.network(weights)
    prior = log_normalise(network.log_prior, batch.candidates.reading_offsets)
    term = discourse.soft(batch.tokens, batch.candidates, solve(network).marginals, prior)
    return terms.including(DISCOURSE, term)


def fit_weights(
    batches: list[tuple[Terms, Labelled]], start: Weights, free: Collection[str]
) -> Weights:
    """Refit the `free` weights, each at least 0, and keep the others as they are in `start`."""
    from scipy.optimize import minimize

    names = [name for name in start if name in free]
    clamps = [_clamp(labelled) for _, labelled in batches]
    scale = _CURVATURE / max(sum(int(labelled.is_labelled.sum()) for _, labelled in batches), 1)

    def weights_at(point: Array) -> Weights:
        return {**start, **dict(zip(names, point.reshape(len(names), GROUPS), strict=True))}

    def loss(point: Array) -> tuple[float, Array]:
        table = point.reshape(len(names), GROUPS)
        apart = table - table.mean(axis=1, keepdims=True)
        total, gradient = _TIE / 2 * float((apart**2).sum()), _TIE * apart
        for (terms, _), clamp in zip(batches, clamps, strict=True):
            network = terms.weighted(weights_at(point))
            log_z, states, pairs = expectations(network)
            clamped = expectations(replace(network, log_prior=network.log_prior + clamp))
            total += log_z - clamped[0]
            gradient += terms.sums(names, states - clamped[1], pairs - clamped[2])
        return total * scale, gradient.ravel() * scale

    first = np.array([start[name] for name in names]).ravel()
    bounds = [(0, None)] * len(first)
    result = minimize(loss, first, jac=True, bounds=bounds, options={"ftol": 1e-6, "maxcor": 30})
    return weights_at(result.x.round(3))


def _clamp(labelled: Labelled) -> Array:
    """[state] -inf for the wrong senses of labelled nodes."""
    is_labelled = spread(labelled.is_labelled, labelled.candidates.state_offsets)
    return np.where(is_labelled & ~labelled.gold, -np.inf, 0.0)
