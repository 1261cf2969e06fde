"""Fetch what tagging needs now rather than on first use, and show where each thing is.

Whatever is installed already is left as it is. BNWSD_HOME moves the data folder, and
BNWSD_SOURCE=conda-forge goes straight to a conda client where the makers' hosts are out of reach.
"""

import argparse

from bnwsd.options import PRESETS, Options
from bnwsd.visible import visible

EXAMPLES = """
bnwsd download
bnwsd download --preset fast --semcor
BNWSD_HOME=/data/bnwsd BNWSD_SOURCE=conda-forge bnwsd download
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preset",
        choices=PRESETS,
        default=Options().preset,
        help="the preset to make ready (default: %(default)s)",
    )
    parser.add_argument("--semcor", action="store_true", help="also fetch SemCor, for training")


def run(arguments: argparse.Namespace) -> int:
    from bnwsd import resources
    from bnwsd.lexicon import load_lexicon

    _show("WordNet", resources.wordnet_folder())
    _show("parser", resources.parser_folder())
    if arguments.semcor:
        _show("SemCor", resources.semcor_folder())
    load_lexicon()
    if arguments.preset != "fast":
        from bnwsd.encoders import fetch

        _show("encoder", fetch(arguments.preset))
    return 0


def _show(title: str, place: object) -> None:
    print(f"{title:8} {visible(str(place))}", flush=True)
