"""From texts to batches of parsed tokens."""

from bnwsd.parsing.inputs import MAX_CHARACTERS, as_text
from bnwsd.parsing.parser import Parser
from bnwsd.parsing.pipeline import load_parser

__all__ = ["MAX_CHARACTERS", "Parser", "as_text", "load_parser"]
