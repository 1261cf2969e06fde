"""Reading texts and corpora, and writing their tags."""

from bnwsd.corpora.labelled import read_labelled
from bnwsd.corpora.reader import INPUT_FORMATS, Reader, read, read_semcor
from bnwsd.corpora.writers import OUTPUT_FORMATS, write

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "Reader",
    "read",
    "read_labelled",
    "read_semcor",
    "write",
]
