"""WordNet senses for English text, from one Bayesian network a sentence.

    >>> import bnwsd
    >>> bnwsd.load().tag("The bank approved my loan.").words[0].sense_key
    'bank%1:14:00::'

Importing the package loads nothing heavy: each name below is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bnwsd.errors import BnwsdError, InputError, ModelError, OptionError, ResourceError, WordError
from bnwsd.explanation import Explanation
from bnwsd.options import Options
from bnwsd.results import Document, Sentence, Word
from bnwsd.text import Target, Text, Token
from bnwsd.version import __version__

if TYPE_CHECKING:
    from bnwsd.corpora import read, read_labelled
    from bnwsd.lexicon import RankedSense, Sense
    from bnwsd.parsing import load_parser
    from bnwsd.tagger import Tagger, load
    from bnwsd.topics.model import TopicModel
    from bnwsd.training.folder import Recipe, adapt, train

__all__ = [
    "BnwsdError",
    "Document",
    "Explanation",
    "InputError",
    "ModelError",
    "OptionError",
    "Options",
    "RankedSense",
    "Recipe",
    "ResourceError",
    "Sense",
    "Sentence",
    "Tagger",
    "Target",
    "Text",
    "Token",
    "TopicModel",
    "Word",
    "WordError",
    "__version__",
    "adapt",
    "load",
    "load_parser",
    "read",
    "read_labelled",
    "train",
]

_MODULES = {
    "RankedSense": "lexicon",
    "Sense": "lexicon",
    "Tagger": "tagger",
    "TopicModel": "topics.model",
    "load": "tagger",
    "load_parser": "parsing",
    "read": "corpora",
    "read_labelled": "corpora",
    "Recipe": "training.folder",
    "adapt": "training.folder",
    "train": "training.folder",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'bnwsd' has no attribute {name!r}")
    return getattr(import_module(f"bnwsd.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
