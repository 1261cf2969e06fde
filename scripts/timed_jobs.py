#!/usr/bin/env python
"""One job of scripts/benchmark.py, in a process of its own. Prints its timings as JSON.

Each job warms up on the sample's last sentences, and is first timed on text that it has not met.
"""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

Timings = dict[str, float]
BERT = "google-bert/bert-base-uncased"
_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def rate(function: Callable[[list[Any]], Iterable[Any]], items: list[Any], words: int) -> float:
    """Words a second, when the function's results are all consumed."""
    gc.collect()  # Or the job might pay for the collection that loading has made due.
    start = time.perf_counter()
    for _ in function(items):
        pass
    return words / (time.perf_counter() - start)


def latency(function: Callable[[str], Any], texts: list[str]) -> float:
    """The median milliseconds for one text."""
    seconds = []
    for text in texts:
        start = time.perf_counter()
        function(text)
        seconds.append(time.perf_counter() - start)
    return 1000 * median(seconds)


def count(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def parser(bare: bool = False) -> Any:
    import bnwsd

    return bnwsd.load_parser(exclude=["ner", *(["attribute_ruler", "lemmatizer"] if bare else [])])


def parse(sample: dict[str, Any], bare: bool = False) -> Timings:
    nlp, book = parser(bare), sample["paragraphs"]
    list(nlp.pipe(sample["warm_up"]))
    return {
        "book": rate(lambda texts: nlp.pipe(texts, batch_size=64), book, count(book)),
        "sentence": latency(nlp, sample["sentences"]),
        "article": latency(nlp, sample["articles"]),
    }


def pipe(sample: dict[str, Any], preset: str) -> Timings:
    import bnwsd

    tagger, book = bnwsd.load(preset, threads=sample["cores"]), "\n\n".join(sample["paragraphs"])
    tagger.tag(" ".join(sample["warm_up"]))
    return {
        "book": rate(tagger.pipe, [book], count([book])),
        "sentence": latency(tagger.tag, sample["sentences"]),
        "article": latency(tagger.tag, sample["articles"]),
    }


def component(sample: dict[str, Any], preset: str) -> Timings:
    nlp, book = parser(), sample["paragraphs"]
    nlp.add_pipe("bnwsd", config={"preset": preset, "threads": sample["cores"]})
    list(nlp.pipe(sample["warm_up"]))
    return {"book": rate(lambda texts: nlp.pipe(texts, batch_size=64), book, count(book))}


def lesk_tagger(narrowed: bool) -> Callable[[list[Any]], Iterable[Any]]:
    """NLTK's Lesk for the content words of parsed documents.

    It reads a word's synsets in every part of speech, unless it is handed `narrowed` ones.
    """
    import nltk.data
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    from bnwsd import resources

    nltk.data.path.append(str(resources.wordnet_folder().parents[1]))

    def synsets(docs: list[Any]) -> Iterable[Any]:
        for sentence in (sentence for doc in docs for sentence in doc.sents):
            words = [token.text for token in sentence]
            for lemma, pos in ((t.lemma_, _POS[t.pos_]) for t in sentence if t.pos_ in _POS):
                if narrowed:
                    yield lesk(words, lemma, synsets=wordnet.synsets(lemma, pos))
                else:
                    yield lesk(words, lemma, pos)

    return synsets


def parsed(sample: dict[str, Any], system: str) -> Timings:
    """`fast` or Lesk on parsed paragraphs, then on the same again, with every cache full."""
    import bnwsd

    nlp, words = parser(), count(sample["paragraphs"])
    warm_up, docs = (
        list(nlp.pipe(sample[name], batch_size=64)) for name in ("warm_up", "paragraphs")
    )
    tag = bnwsd.load("fast").pipe if system == "fast" else lesk_tagger(system == "narrowed")
    list(tag(warm_up))
    return {"book": rate(tag, docs, words), "again": rate(tag, docs, words)}


def stand_ins(sample: dict[str, Any]) -> Timings:
    """BERT once a sentence, as in BEM, and once for each candidate's gloss, as in GlossBERT."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(sample["cores"])
    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT)

    def encode(*texts: list[str]) -> Any:
        with torch.inference_mode():
            return model(**tokenizer(*texts, padding=True, truncation=True, return_tensors="pt"))

    def each_gloss(items: list[Any]) -> Iterable[Any]:
        return (encode([text] * len(word), word) for text, words in items for word in words)

    def by_length(texts: list[str]) -> Iterable[Any]:
        ordered = sorted(texts, key=len)
        return (encode(ordered[at : at + 16]) for at in range(0, len(ordered), 16))

    encode(sample["warm_up"][:8])
    sentences, glossed = sample["sentences"], sample["glossed"]
    return {
        "bem": rate(lambda texts: (encode([text]) for text in texts), sentences, count(sentences)),
        "batched": rate(by_length, sentences, count(sentences)),
        "glossbert": rate(each_gloss, glossed, count(text for text, _ in glossed)),
    }


JOBS: dict[str, Callable[..., Timings]] = {
    job.__name__: job for job in (parse, pipe, component, parsed, stand_ins)
}

if __name__ == "__main__":
    path, name, *arguments = sys.argv[1:]
    print(json.dumps(JOBS[name](json.loads(Path(path).read_text("utf-8")), *arguments)))
