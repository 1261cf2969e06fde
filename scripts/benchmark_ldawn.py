#!/usr/bin/env python
"""Time a sweep of LDAWN against one of tomotopy's plain LDA, on SemCor's nouns and one core.

Needs `pip install tomotopy`. The two take turns, and their CPU times are compared.
"""

import argparse
import time
from statistics import median

import tomotopy
from ldawn_figures import Experiment, semcor_nouns

from bnwsd.lexicon import load_lexicon
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.settings import Settings

SWEEPS = 20


def seconds_a_sweep(run):
    start = time.process_time()
    run()
    return (time.process_time() - start) / SWEEPS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    lexicon, settings = load_lexicon(), Settings(arguments.topics)
    nouns = Experiment(lexicon, semcor_nouns(lexicon))
    ldawn = Sampler(nouns.hierarchy, nouns.alpha, nouns.corpus, settings)
    lda = tomotopy.LDAModel(k=settings.topics, alpha=settings.tau, seed=0)
    lda.optim_interval = 0
    for entries in nouns.entries:
        lda.add_doc([lexicon.entry_lemmas[entry] for entry in entries])
    runs = (lambda: ldawn.run(ldawn.sweeps + SWEEPS), lambda: lda.train(SWEEPS, workers=1))
    _warm_up, *rounds = (
        [seconds_a_sweep(run) for run in runs] for _ in range(arguments.rounds + 1)
    )
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"{len(nouns.corpus):,} nouns, {settings.topics} topics")
    print(f"LDAWN {1e3 * ours:.1f} ms a sweep")
    print(f"tomotopy {tomotopy.__version__} ({tomotopy.isa}) {1e3 * theirs:.1f} ms a sweep")
    print(f"ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
