"""The data that bnwsd fetches rather than ships. `data/README.md` has its provenance."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class CondaPackage:
    """A package on conda-forge."""

    name: str
    version: str
    megabytes: int


@dataclass(frozen=True, slots=True)
class Resource:
    """A folder of data, and where to get it.

    Attributes:
        title: Its name in messages.
        name: Its maker's name for it.
        place: Its folder under the home folder.
        marker: A file in that folder.
        remedy: The maker's command that installs it.
        package: The conda package that has it.
        package_folder: Its folder in that package.
        wheel: The address of its maker's wheel; None if NLTK's downloader fetches it.
        wheel_folder: Its folder in that wheel, and so in `site-packages`.
        marker_size: The marker's size, to tell this release from another that is installed.
    """

    title: str
    name: str
    place: str
    marker: str
    remedy: str
    package: CondaPackage
    package_folder: str
    wheel: str | None = None
    wheel_folder: str = ""
    marker_size: int | None = None

    def is_in(self, folder: Path) -> bool:
        """Whether the folder holds this resource."""
        return os.path.isfile(folder / self.marker)


_NLTK_DATA = CondaPackage("nltk_data", "2022.05.27", 496)

WORDNET = Resource(
    title="WordNet 3.0",
    name="wordnet",
    place="nltk_data/corpora/wordnet",
    # WordNet 3.1 and Debian's rebuild of 3.0 have other byte offsets, and so another size.
    marker="data.verb",
    marker_size=2_772_517,
    remedy="python -m nltk.downloader wordnet",
    package=_NLTK_DATA,
    package_folder="lib/nltk_data/corpora/wordnet",
)

SEMCOR = Resource(
    title="SemCor",
    name="semcor",
    place="nltk_data/corpora/semcor",
    marker="brown1/tagfiles/br-a01.xml",
    remedy="python -m nltk.downloader semcor",
    package=_NLTK_DATA,
    package_folder="lib/nltk_data/corpora/semcor",
)

PARSER = Resource(
    title="spaCy's English model",
    name="en_core_web_sm",
    place="spacy/en_core_web_sm",
    marker="config.cfg",
    remedy="python -m spacy download en_core_web_sm",
    package=CondaPackage("spacy-model-en_core_web_sm", "3.8.0", 13),
    package_folder="site-packages/en_core_web_sm/en_core_web_sm-3.8.0",
    wheel="https://github.com/explosion/spacy-models/releases/download/"
    "en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl",
    wheel_folder="en_core_web_sm/en_core_web_sm-3.8.0",
)

FOR_TAGGING = (WORDNET, PARSER)
RESOURCES = (*FOR_TAGGING, SEMCOR)
