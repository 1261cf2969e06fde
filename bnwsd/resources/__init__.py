"""WordNet, SemCor and the parser: found where they are installed, or fetched on first need.

`BNWSD_HOME` moves the data folder, and `BNWSD_SOURCE` picks one source for downloads. Once a
resource is in the data folder, finding it costs one `stat`.
"""

import os
from pathlib import Path

from bnwsd.resources.catalogue import PARSER, SEMCOR, WORDNET, Resource
from bnwsd.resources.installed import find_installed, is_usable

__all__ = ["home", "parser_folder", "semcor_folder", "wordnet_folder"]


def home() -> Path:
    """The data folder, which may not exist yet."""
    if chosen := os.environ.get("BNWSD_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()
    from platformdirs import user_data_path

    return user_data_path("bnwsd", appauthor=False)


def wordnet_folder() -> Path:
    """The folder with WordNet 3.0's database files."""
    return _folder(WORDNET)


def semcor_folder() -> Path:
    """The folder with SemCor, as NLTK distributes it."""
    return _folder(SEMCOR)


def parser_folder() -> Path:
    """The folder of spaCy's small English pipeline, for `spacy.load`."""
    return _folder(PARSER)


def _folder(resource: Resource) -> Path:
    folder = home() / resource.place
    if resource.is_in(folder):
        return folder
    installed = find_installed(resource)
    if installed and is_usable(installed, resource):
        return installed
    from bnwsd.resources.fetching import fetch

    fetch(resource, home(), installed)
    return folder
