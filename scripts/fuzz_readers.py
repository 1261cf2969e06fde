"""Fuzz one reader with atheris (`pip install atheris`), starting from data/samples.

    python scripts/fuzz_readers.py FORMAT SECONDS

A reader may refuse its input with an `InputError`. Any other exception, or a text whose offsets
or heads are wrong, ends the run, and the input is saved in the current folder.
"""

import argparse
import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bnwsd"]):
    from bnwsd import corpora
    from bnwsd.errors import InputError
    from bnwsd.text import Text

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
SEEDS = {"any": "*", "text": "*.txt", "labelled": "corrected.*"}


def check(text: Text) -> None:
    text.text.encode()
    tokens = text.tokens or ()
    edges = [0, *(edge for token in tokens for edge in (token.start, token.end)), len(text.text)]
    assert edges == sorted(edges)
    assert all(token.head is None or 0 <= token.head < len(tokens) for token in tokens)
    assert set(text.sentences or ()) <= set(range(len(text.text) + 1))
    for target in text.targets or ():
        assert list(target.parts) == sorted(set(target.parts))
        assert all(0 <= start < end <= len(text.text) for start, end in target.parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=[*corpora.INPUT_FORMATS, "any", "labelled"])
    parser.add_argument("seconds", type=int)
    arguments = parser.parse_args()
    name = arguments.format

    def read(data: bytes) -> None:
        sys.stdin = io.TextIOWrapper(io.BytesIO(data))
        with suppress(InputError):
            if name == "labelled":
                texts = corpora.read_labelled("-")
            else:
                texts = corpora.read(
                    "-", input_format=None if name == "any" else name, on_bad_record=str
                )
            for text in texts:
                check(text)

    seeds = ",".join(map(str, SAMPLES.glob(SEEDS.get(name, f"*.{name}"))))
    with tempfile.TemporaryDirectory() as found:
        limits = [f"-max_total_time={arguments.seconds}", "-timeout=5", f"-seed_inputs={seeds}"]
        atheris.Setup([sys.argv[0], found, *limits], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
