"""One pass of a frozen encoder over some sentences, kept for all the epochs that follow."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from tqdm import tqdm

from bnwsd.arrays import Array, gather
from bnwsd.encoders.pieces import Windows
from bnwsd.training.encoder.transformer import HALF, Packed, Transformer

PIECES = 1024
"""How many pieces a pass takes at once."""


@dataclass(frozen=True)
class States:
    """What a pass leaves.

    Attributes:
        lower: [piece, width] the states at the lowest tap, from which the layers above can start.
        features: [word, taps * width] each word's mean state at the taps.
        means: [window, width] each window's mean state in the last layer.
    """

    lower: Tensor
    features: Tensor
    means: Tensor


@torch.no_grad()
def read_states(transformer: Transformer, windows: Windows, taps: Sequence[int]) -> States:
    """Run the transformer over every window. A tap is a number of layers."""
    width = transformer.weights.width
    states = States(
        torch.empty(len(windows.pieces), width, dtype=HALF),
        torch.empty(len(windows.words), len(taps) * width, dtype=HALF),
        torch.empty(len(windows.offsets) - 1, width),
    )
    for batch in tqdm(list(windows.batches(PIECES)), "encoding", disable=None):
        packed = Packed([windows.group(batch)])
        layers = transformer.run(packed, transformer.embed(packed), range(taps[-1]))
        states.lower[piece_rows(windows, batch)] = layers[taps[0]]
        states.features[packed.words] = torch.cat([packed.pool(layers[t]) for t in taps], 1).to(
            HALF
        )
        states.means[batch] = packed.means(layers[taps[-1]])
    return states


def piece_rows(windows: Windows, batch: Array) -> Tensor:
    """The rows of `States.lower` that some windows take."""
    return torch.from_numpy(gather(windows.offsets, batch)[1])
