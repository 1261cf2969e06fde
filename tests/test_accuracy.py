"""Pins each preset on the project's model-labelled sentences, against changes in libraries."""

import pytest

import bnwsd
from bnwsd.evaluation import evaluate


@pytest.mark.parametrize(("preset", "f1"), [("fast", 0.63), ("balanced", 0.84), ("accurate", 0.86)])
def test_homonyms(samples, preset, f1):
    report = evaluate(bnwsd.load(preset), samples / "homonyms.xml", samples / "homonyms.key")
    assert report.score.f1 >= f1
