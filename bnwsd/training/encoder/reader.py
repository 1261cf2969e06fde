"""The upper layers of an encoder and its head, run from cached lower states."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from bnwsd.arrays import Array
from bnwsd.encoders.pieces import Windows
from bnwsd.training.encoder.head import Head
from bnwsd.training.encoder.states import PIECES, piece_rows
from bnwsd.training.encoder.transformer import Packed, Transformer

Step = Sequence[Array]
"""Sets of windows, each of one length, that are run together."""

_SETS = 4


@dataclass(frozen=True)
class Reader:
    """Reads the words of some windows. `lower` is as in `States`."""

    transformer: Transformer
    taps: Sequence[int]
    head: Head
    windows: Windows
    lower: Tensor

    def read(self, step: Step, wanted: Array) -> tuple[Array, Tensor]:
        """The step's words of which `wanted` [word] holds, and their queries."""
        packed = Packed([self.windows.group(batch) for batch in step])
        lower = self.lower[piece_rows(self.windows, np.concatenate(step))]
        layers = self.transformer.run(packed, lower, range(self.taps[0], self.taps[-1]))
        kept = wanted[packed.words]
        features = torch.cat([packed.pool(layers[tap]) for tap in self.taps], dim=1)[kept]
        return packed.words[kept], self.head(self.head.reduction(features))

    @torch.no_grad()
    def read_all(self, chosen: Array) -> Tensor:
        """[word, dimension] the queries of the chosen windows' words; zero for the others."""
        wanted = np.ones(len(self.windows.words), bool)
        queries = torch.zeros(len(wanted), self.head.direct.out_features)
        for batch in tqdm(list(self.windows.batches(PIECES, chosen)), "reading", disable=None):
            words, found = self.read([batch], wanted)
            queries[words] = found
        return queries

    def epoch(self, chosen: Array, random: np.random.Generator) -> list[Step]:
        """The chosen windows in random steps, each of several lengths and so of several sources."""
        batches = list(self.windows.batches(PIECES // _SETS, random.permutation(chosen)))
        order = random.permutation(len(batches))
        return [[batches[at] for at in part] for part in np.array_split(order, len(order) // _SETS)]
