"""WordNet 3.0 as read-only arrays."""

from bnwsd.lexicon.database import POINTERS
from bnwsd.lexicon.lexicon import Lexicon, load_lexicon
from bnwsd.lexicon.sense import RankedSense, Sense

__all__ = ["POINTERS", "Lexicon", "RankedSense", "Sense", "load_lexicon"]
