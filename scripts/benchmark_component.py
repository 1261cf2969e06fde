"""Time the spaCy component against the tagger alone on the same parsed documents, in CPU time."""

import argparse
import time
from collections import deque
from pathlib import Path

import bnwsd
from bnwsd.component import SenseTagger

ROUNDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a UTF-8 file; each paragraph is a document")
    parser.add_argument("--preset", default="fast")
    arguments = parser.parse_args()
    paragraphs = arguments.text.read_text("utf-8").split("\n\n")
    nlp = bnwsd.load_parser(exclude=["ner"])
    component = SenseTagger(bnwsd.Options(arguments.preset))

    start = time.process_time()
    docs = list(nlp.pipe(paragraphs))
    parse = time.process_time() - start
    ways = {"tagger.pipe": component.tagger.pipe, "component": component.pipe}
    seconds = dict.fromkeys(ways, float("inf"))
    for _ in range(ROUNDS):
        for name, pipe in ways.items():
            for doc in docs:
                doc.user_data.clear()
            start = time.process_time()
            deque(pipe(docs), maxlen=0)
            seconds[name] = min(seconds[name], time.process_time() - start)

    print(f"{len(docs):,} documents, {sum(map(len, docs)):,} tokens")
    print(f"component / tagger.pipe: {seconds['component'] / seconds['tagger.pipe']:.2f}")
    print(f"component / spaCy's pipeline: {seconds['component'] / parse:.2f}")


if __name__ == "__main__":
    main()
