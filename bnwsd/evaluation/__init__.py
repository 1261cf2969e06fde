"""Measuring a tagger on a labelled corpus."""

from bnwsd.evaluation.report import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
