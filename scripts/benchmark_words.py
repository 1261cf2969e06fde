"""Time parsing and candidates against spaCy's own parse of the same text, in CPU seconds."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bnwsd import corpora, store
from bnwsd.candidates import CandidateFinder
from bnwsd.lexicon import load_lexicon
from bnwsd.parsing import Parser, load_parser
from bnwsd.text import Text

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument(
        "path", type=Path, help="any input of `bnwsd tag`; only its text is used"
    )
    arguments.add_argument("--documents", type=int, help="read only the first so many")
    options = arguments.parse_args()
    documents = zip(range(options.documents or 10**9), corpora.read(options.path), strict=False)
    texts = [Text(text.text) for _, text in documents]

    lexicon, parser = load_lexicon(), Parser()
    nlp = load_parser(exclude=["senter", "attribute_ruler", "lemmatizer", "ner"])
    sentence = next(parser.batches([Text("The great hurricane devastated the region.")]))
    finder, loading = timed(lambda: CandidateFinder(lexicon, store.SHIPPED / "readings.npz"))
    _, first = timed(lambda: finder.find(sentence))

    paragraphs = [paragraph for text in texts for paragraph in text.text.split("\n\n")]
    _, spacy = timed(lambda: sum(map(len, nlp.pipe(paragraphs, batch_size=64))))
    batches, parsing = timed(lambda: list(parser.batches(texts)))
    nodes, finding = timed(lambda: sum(len(finder.find(tokens)) for tokens in batches))
    print(f"{sum(map(len, batches)):,} tokens, {nodes:,} nodes; spaCy alone takes {spacy:.1f} s")
    print(f"parsing     {parsing / spacy:.3f} of spaCy alone")
    print(f"candidates  {finding / spacy:.3f} of spaCy alone")
    print(f"cold start  {1000 * (loading + first):.0f} ms to load candidates and read a sentence")


if __name__ == "__main__":
    main()
