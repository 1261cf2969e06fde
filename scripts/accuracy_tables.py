#!/usr/bin/env python
"""Measure the presets beside the peers, print the tables, and rewrite them in docs/accuracy.md."""

import argparse
import logging
import sys
from pathlib import Path

from bnwsd.errors import BnwsdError
from bnwsd.evaluation.page import PLOT, measure, plot_precision, rewrite_regions
from bnwsd.options import PRESETS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "accuracy.md"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sets", type=Path, help="the folder of the unified framework's evaluation sets")
    add("peers", type=Path, help="a folder with a NAME.ALL.key.txt for each other system")
    add("--presets", nargs="*", choices=PRESETS, default=PRESETS, help="run only these")
    add(
        "--keep", type=Path, metavar="DIR", help="save results here; reuse those of presets not run"
    )
    add("--page", type=Path, default=PAGE, help="the page to rewrite; its plot goes in images/")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("bnwsd").setLevel(logging.INFO)
    try:
        tables = measure(arguments.sets, arguments.peers, arguments.presets, arguments.keep)
        regions = tables.by_name()
        for name, table in regions.items():
            print(f"## {name}\n\n{table}\n")
        rewrite_regions(arguments.page, regions)
        plot_precision(tables.studies, arguments.page.parent / PLOT)
    except (BnwsdError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
