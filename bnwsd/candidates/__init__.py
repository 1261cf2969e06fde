"""Which words get a sense node, and which senses are its states."""

from bnwsd.candidates.finder import CandidateFinder

__all__ = ["CandidateFinder"]
