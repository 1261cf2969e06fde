"""The head, which turns a word's pooled states into a query. `Graph.head` mirrors it."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bnwsd.arrays import Array
from bnwsd.training.encoder.transformer import HALF

_CHUNK = 4096
_SAMPLE = 30_000


@dataclass(frozen=True)
class Reduction:
    """Standardises rows and keeps their principal components, half whitened."""

    mean: Tensor
    scale: Tensor
    weight: Tensor

    @classmethod
    def fit(cls, rows: Tensor, size: int) -> "Reduction":
        sample = rows[:: 1 + len(rows) // _SAMPLE].float()
        mean, scale = sample.mean(dim=0), 1 / (sample.std(dim=0) + 1e-6)
        chunks = ((sample - mean) * scale).to(HALF).split(_CHUNK)
        covariance = torch.zeros(len(mean), len(mean))
        for chunk in chunks:
            covariance += (chunk.T @ chunk).float() / len(sample)
        spread, axes = (torch.tensor(part) for part in np.linalg.eigh(covariance.numpy()))
        spread = spread.flip(0)[:size]
        gain = spread**-0.25 / spread.sqrt().mean().sqrt()
        return cls(mean, scale, (axes.flip(1)[:, :size] * gain).T.contiguous().to(HALF))

    def __call__(self, rows: Tensor) -> Tensor:
        chunks = (((chunk - self.mean) * self.scale).to(HALF) for chunk in rows.split(_CHUNK))
        return torch.cat([chunk @ self.weight.T for chunk in chunks])


def leading(dimension: int, size: int) -> Tensor:
    """The map to the leading components of a reduced state.

    Queries and sense vectors both start from it, and so as the likeness of a word in its sentence
    to the lemmas before a definition.
    """
    return torch.eye(dimension, size) / 4


class Head(nn.Module):
    """A fixed reduction, then a linear map and a perceptron side by side, to unit length."""

    def __init__(self, reduction: Reduction, dimension: int, dropout: float) -> None:
        super().__init__()
        size = len(reduction.weight)
        self.reduction = reduction
        self.up = nn.Linear(size, size)
        self.down = nn.Linear(size, dimension)
        self.direct = nn.Linear(size, dimension)
        # Drawing a mask costs as much as the head itself, so each step takes a slice of one.
        self._masks = functional.dropout(torch.ones(2 * _CHUNK, size), dropout).to(HALF)
        with torch.no_grad():
            self.down.weight *= 0.3
            self.direct.weight *= 0.3
            self.direct.weight += leading(dimension, size)

    def forward(self, reduced: Tensor) -> Tensor:
        with torch.autocast("cpu", HALF):
            reduced = self._drop(reduced)
            hidden = self._drop(functional.gelu(self.up(reduced)))
            query = self.direct(reduced).float() + self.down(hidden).float()
        return functional.normalize(query)

    def arrays(self) -> dict[str, Array]:
        """The head under the names that `Graph.head` reads."""
        tensors = {
            "mean": self.reduction.mean,
            "scale": self.reduction.scale,
            "reduce.weight": self.reduction.weight,
            "reduce.bias": torch.zeros(len(self.reduction.weight)),
            **self.state_dict(),
        }
        return {f"head.{name}": tensor.float().numpy() for name, tensor in tensors.items()}

    def _drop(self, rows: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return rows
        start = int(torch.randint(len(self._masks) - len(rows), ()))
        return rows * self._masks[start : start + len(rows)]
