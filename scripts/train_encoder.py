"""Rebuild the encoders' parameter files, balanced.npz and accurate.npz.

Needs the extra `train`. An interrupted run carries on from the checkpoints in the work folder.
"""

import argparse
import logging
from pathlib import Path

from bnwsd.encoders.pretrained import PRETRAINED
from bnwsd.lexicon import load_lexicon
from bnwsd.training.encoder.pipeline import Run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for 9 GB of checkpoints")
    parser.add_argument("output", type=Path, help="the model folder to write into")
    parser.add_argument("--preset", choices=PRETRAINED, help="only this one (default: both)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("bnwsd").setLevel(logging.INFO)
    run = Run(load_lexicon(), arguments.work, arguments.seed)
    for preset in [arguments.preset] if arguments.preset else PRETRAINED:
        run.train(preset, arguments.output / f"{preset}.npz")


if __name__ == "__main__":
    main()
