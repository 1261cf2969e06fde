"""Finding data that spaCy's or NLTK's own tools have already installed."""

import importlib.util
import os
import stat
import zipfile
from pathlib import Path

from bnwsd.resources.catalogue import Resource


def find_installed(resource: Resource) -> Path | None:
    """The resource's folder, or NLTK's zip file of it."""
    if resource.wheel:
        spec = importlib.util.find_spec(resource.name)
        roots = spec.submodule_search_locations if spec else None
        paths = [Path(root).parent / resource.wheel_folder for root in roots or ()]
    else:
        import nltk.data

        names = (resource.name, f"{resource.name}.zip")
        paths = [Path(str(root), "corpora", name) for root in nltk.data.path for name in names]
    return next((path for path in paths if _holds(path, resource)), None)


def is_usable(path: Path, resource: Resource) -> bool:
    """Whether it can be read where it is. NLTK refuses links, and files that others can write."""
    if resource.wheel or not path.is_dir():
        return path.is_dir()
    shared = stat.S_IWGRP | stat.S_IWOTH if os.name == "posix" else 0
    files = [file.lstat() for file in path.iterdir() if file.is_file()]
    return all(
        stat.S_ISREG(f.st_mode) and f.st_nlink == 1 and not f.st_mode & shared for f in files
    )


def _holds(path: Path, resource: Resource) -> bool:
    try:
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                size = archive.getinfo(f"{resource.name}/{resource.marker}").file_size
        else:
            size = (path / resource.marker).stat().st_size
    except (OSError, KeyError, zipfile.BadZipFile):
        return False
    return resource.marker_size in (None, size)
