"""Scoring answer files as SENSEVAL's `scorer2` and the unified framework's scorer do.

Nothing here needs a model, WordNet or any library beyond Python's own.
"""

from bnwsd.scoring.keys import FORMATS, read_key
from bnwsd.scoring.score import InstanceScore, Score
from bnwsd.scoring.scorer import GRAINS, score_files

__all__ = ["FORMATS", "GRAINS", "InstanceScore", "Score", "read_key", "score_files"]
