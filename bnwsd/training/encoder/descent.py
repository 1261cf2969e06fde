"""Gradient descent, and the arithmetic of losses over ragged rows."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor
from torch.optim import Optimizer
from tqdm import tqdm

from bnwsd.arrays import Array

Step = TypeVar("Step")

_REPORTS = 20
_WARM_UP = 0.04

logger = logging.getLogger(__name__)


def descend(
    title: str, steps: Sequence[Step], loss: Callable[[Step], Tensor], *optimisers: Optimizer
) -> None:
    """Take the steps, with learning rates that rise briefly and then fall linearly to zero."""
    peaks = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    recent = []
    for done, step in enumerate(tqdm(steps, title, disable=None)):
        for group, peak in peaks:
            group["lr"] = peak * min((done + 1) / (_WARM_UP * len(steps)), 1 - done / len(steps))
        value = loss(step)
        value.backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        recent.append(value.item())
        if len(recent) * _REPORTS >= len(steps):
            mean = sum(recent) / len(recent)
            logger.info("%s: step %d of %d, loss %.3f", title, done + 1, len(steps), mean)
            recent.clear()


def adam(*groups: tuple[Sequence[Tensor], float, float]) -> Optimizer:
    """AdamW over groups of parameters, each with its learning rate and weight decay."""
    settings = [{"params": p, "lr": rate, "weight_decay": decay} for p, rate, decay in groups]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)


def products(queries: Tensor, word: Tensor, vectors: Tensor, row: Array) -> Tensor:
    """[state] the product of its word's query and its row's vector."""
    return (queries.index_select(0, word) * vectors.index_select(0, torch.from_numpy(row))).sum(1)


def log_softmax(scores: Tensor, rows: Tensor) -> Tensor:
    """The log-softmax within each row; `rows` gives each score's row, in rising order."""
    zeros = torch.zeros(int(rows[-1]) + 1)
    peaks = zeros.scatter_reduce(0, rows, scores.detach(), "amax", include_self=False)
    shifted = scores - peaks[rows]
    return shifted - zeros.index_add(0, rows, shifted.exp())[rows].log()
