"""The pretrained transformer in torch, on groups of windows packed with no padding."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from bnwsd.arrays import Array, offsets_of
from bnwsd.encoders.pieces import Group
from bnwsd.encoders.weights import LINEAR_MAPS, Weights

HALF = torch.bfloat16


class Packed:
    """Several groups as one sequence of pieces, on which a linear map is one product."""

    def __init__(self, groups: Sequence[Group]) -> None:
        self.shapes = [group.pieces.shape for group in groups]
        self.sizes = [group.pieces.size for group in groups]
        self.pieces = _joined([group.pieces.ravel() for group in groups])
        self.positions = _joined([np.tile(np.arange(size), count) for count, size in self.shapes])
        self.words = np.concatenate([group.words for group in groups])
        starts = offsets_of(self.sizes)[:-1]
        pooled = _joined([g.pooled + start for g, start in zip(groups, starts, strict=True)])
        shares = _joined([group.shares for group in groups])
        self._word, slot = shares.nonzero(as_tuple=True)
        self._rows, self._shares = pooled[self._word, slot], shares[self._word, slot, None]

    def pool(self, state: Tensor) -> Tensor:
        """[word, width] each word's mean state."""
        weighted = state.index_select(0, self._rows) * self._shares
        return torch.zeros(len(self.words), state.shape[1]).index_add(0, self._word, weighted)

    def means(self, state: Tensor) -> Tensor:
        """[window, width] each window's mean state."""
        parts = zip(state.float().split(self.sizes), self.shapes, strict=True)
        return torch.cat([part.view(*shape, -1).mean(dim=1) for part, shape in parts])


class Transformer:
    """Runs in bfloat16, and is frozen until `add_adapters` or `unfreeze`."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.tensors = {
            name: torch.tensor(array).to(HALF) for name, array in weights.arrays.items()
        }
        self.adapters: dict[str, tuple[Tensor, Tensor]] = {}

    def add_adapters(self, layers: range, rank: int) -> list[Tensor]:
        """Give the layers' linear maps a low-rank term, zero at first, and return its factors."""
        for name in (f"{layer}.{name}" for layer in layers for name in LINEAR_MAPS):
            outputs, inputs = self.tensors[f"{name}.weight"].shape
            left, right = torch.zeros(outputs, rank), torch.randn(rank, inputs) * inputs**-0.5
            self.adapters[name] = left.requires_grad_(), right.requires_grad_()
        return [factor for factors in self.adapters.values() for factor in factors]

    def unfreeze(self, layers: range) -> list[Tensor]:
        """Make all of the layers' arrays trainable, and return them."""
        prefixes = tuple(f"{layer}." for layer in layers)
        names = [name for name in self.tensors if name.startswith(prefixes)]
        for name in names:
            self.tensors[name] = torch.tensor(self.weights.arrays[name], requires_grad=True)
        return [self.tensors[name] for name in names]

    def changes(self) -> dict[str, Array]:
        """What training has changed, under the names that `adapt` reads."""
        changes = {
            f"{name}.delta": tensor.detach().numpy() - self.weights.arrays[name]
            for name, tensor in self.tensors.items()
            if tensor.requires_grad
        }
        for name, (left, right) in self.adapters.items():
            changes[f"{name}.weight.left"] = left.detach().numpy()
            changes[f"{name}.weight.right"] = right.detach().numpy()
        return changes

    def embed(self, packed: Packed) -> Tensor:
        """[piece, width] the input of the first layer."""
        words = self.tensors["words"][packed.pieces]
        return self._norm(words + self.tensors["positions"][packed.positions], "norm")

    def run(self, packed: Packed, state: Tensor, layers: range) -> dict[int, Tensor]:
        """The state after each of some layers, by how many layers lie below it."""
        states = {layers.start: state}
        for layer in layers:
            qkv, out, up, down = (f"{layer}.{name}" for name in LINEAR_MAPS)
            attended = self._attend(packed, self._linear(state, qkv))
            state = self._norm(state + self._linear(attended, out), f"{layer}.norm1")
            hidden = functional.gelu(self._linear(state, up))
            state = self._norm(state + self._linear(hidden, down), f"{layer}.norm2")
            states[layer + 1] = state
        return states

    def _attend(self, packed: Packed, joined: Tensor) -> Tensor:
        results = []
        for part, (count, length) in zip(joined.split(packed.sizes), packed.shapes, strict=True):
            heads = part.view(count, length, 3, self.weights.heads, -1).permute(2, 0, 3, 1, 4)
            query, key, value = heads.contiguous().unbind()
            logits = query @ key.mT * query.shape[-1] ** -0.5
            if "distances" in self.tensors:
                logits = logits + self.tensors["distances"][..., :length, :length]
            results.append(
                (logits.softmax(dim=-1) @ value).transpose(1, 2).flatten(2).flatten(0, 1)
            )
        return torch.cat(results)

    def _linear(self, rows: Tensor, name: str) -> Tensor:
        result = functional.linear(rows, *self._parameters_of(name))
        if name in self.adapters:
            left, right = self.adapters[name]
            return result.addmm_(rows @ right.to(HALF).T, left.to(HALF).T)
        return result

    def _norm(self, state: Tensor, name: str) -> Tensor:
        parameters = self._parameters_of(name)
        return functional.layer_norm(state, state.shape[1:], *parameters, self.weights.epsilon)

    def _parameters_of(self, name: str) -> tuple[Tensor, Tensor]:
        return self.tensors[f"{name}.weight"].to(HALF), self.tensors[f"{name}.bias"].to(HALF)


def _joined(arrays: list[Array]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))
