#!/usr/bin/env python
"""Compare `bnwsd score` with recorded outputs of `scorer2`, and measure how its time grows.

Each line of CASES is a JSON object with the texts of three files, `answers`, `key` and `sensemap`,
and under `stdout` what `scorer2 answers key sensemap FLAGS` printed for each string of flags.
"""

import argparse
import contextlib
import io
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from bnwsd.cli.main import main as bnwsd
from bnwsd.scoring import Score, score_files

FILES = ("answers", "key", "sensemap")
NUMBER = re.compile(r"\d+\.\d+")


def check_cases(path: Path) -> bool:
    counts = {"identical": 0, "at a rounding tie": 0, "different": 0}
    lines = path.read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for number, case in enumerate(map(json.loads, lines), 1):
            for name in FILES:
                Path(name).write_text(case[name], "utf-8")
            for flags, expected in case["stdout"].items():
                found = printed([*FILES, *flags.split()])
                if found == expected:
                    counts["identical"] += 1
                elif differs_at_ties(found, expected, flags.split()):
                    counts["at a rounding tie"] += 1
                else:
                    counts["different"] += 1
                    print(f"case {number}, flags {flags!r}:\nscorer2:{expected}bnwsd:{found}")
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    return counts["different"] == 0


def printed(arguments: list[str]) -> str:
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        bnwsd(["score", *arguments])
    return output.getvalue()


def differs_at_ties(found: str, expected: str, flags: list[str]) -> bool:
    """Whether each figure of scorer2's is a rounding of ours. It computes in single precision."""
    if NUMBER.sub("#", found) != NUMBER.sub("#", expected):
        return False
    grain = flags[flags.index("-g") + 1] if "-g" in flags else "fine"
    score = score_files(*FILES, grain=grain, minimal="-m" in flags)
    return all(
        abs(float(figure) - exact) <= 0.5 * 10 ** -len(figure.partition(".")[2]) + 1e-9
        for figure, exact in zip(NUMBER.findall(expected), figures(score), strict=True)
    )


def figures(score: Score) -> list[float]:
    """The summary's figures before rounding, in its order."""
    return [
        *(score.precision, score.correct, score.attempted),
        *(score.recall, score.correct, score.total),
        *(100 * score.attempted / score.total, score.attempted, score.total),
    ]


def seconds_for(lines: int) -> float:
    """The CPU time to score this many weighted answers against a key in the opposite order."""
    with tempfile.TemporaryDirectory() as folder:
        answers, key = Path(folder, "answers"), Path(folder, "key")
        ids = [f"d{n // 1000} d{n // 1000}.t{n % 1000}" for n in range(lines)]
        answers.write_text("".join(f"{i} s{n % 3}/0.7 s3/0.3\n" for n, i in enumerate(ids)))
        key.write_text("".join(f"{i} s{n % 4}\n" for n, i in enumerate(reversed(ids))))
        start = time.process_time()
        score_files(answers, key)
        return time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", metavar="CASES", nargs="?", type=Path)
    parser.add_argument("--scaling", action="store_true", help="time 100,000 and 1,000,000 lines")
    arguments = parser.parse_args()
    if not (arguments.cases or arguments.scaling):
        parser.error("give CASES, --scaling or both")
    if arguments.cases and not arguments.cases.is_file():
        parser.error(f"{arguments.cases} is not a file")
    agrees = arguments.cases is None or check_cases(arguments.cases)
    if arguments.scaling:
        small, large = seconds_for(100_000), seconds_for(1_000_000)
        print(f"100,000 lines: {small:.2f} s; 1,000,000: {large:.2f} s; ratio {large / small:.1f}")
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
