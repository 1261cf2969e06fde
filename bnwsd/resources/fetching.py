"""Bringing a resource into the home folder, safely under concurrent or interrupted runs.

One process at a time holds the lock. It works in a scratch folder and renames the result into
place, so a resource's folder is whole if it is there at all.
"""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bnwsd.errors import ResourceError
from bnwsd.resources import conda, makers
from bnwsd.resources.catalogue import FOR_TAGGING, Resource
from bnwsd.resources.installed import find_installed

SOURCES = ("makers", "conda-forge")

_SCRATCH = ".fetching-"

logger = logging.getLogger(__name__)


def fetch(resource: Resource, home: Path, installed: Path | None) -> None:
    """Put the resource in its place: a copy of `installed`, or else from the first source."""
    try:
        with _exclusive(home) as scratch:
            if resource.is_in(home / resource.place):
                return
            if installed is None:
                folders = _download(resource, home, scratch)
            elif installed.is_dir():
                folders = {resource: installed}
            else:
                folders = {resource: _unpack_installed(installed, resource, scratch)}
            for found, folder in folders.items():
                if not found.is_in(home / found.place):
                    _keep(folder, home / found.place, scratch)
    except OSError as error:
        raise ResourceError(
            f"cannot put {resource.title} in {home} ({error}); "
            "set BNWSD_HOME to a writable folder with free space"
        ) from error


@contextmanager
def _exclusive(home: Path) -> Iterator[Path]:
    """Hold the home folder's lock, and yield an empty folder on the same file system."""
    home.mkdir(0o755, parents=True, exist_ok=True)
    lock = FileLock(home / ".lock")
    try:
        held = lock.acquire(timeout=1)
    except Timeout:
        logger.warning("waiting for another download into %s", home)
        held = lock.acquire()
    with held:
        for abandoned in home.glob(f"{_SCRATCH}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with tempfile.TemporaryDirectory("", _SCRATCH, home, ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)


def _download(resource: Resource, home: Path, scratch: Path) -> dict[Resource, Path]:
    chosen = os.environ.get("BNWSD_SOURCE")
    if chosen and chosen not in SOURCES:
        raise ResourceError(f"BNWSD_SOURCE must be {', '.join(SOURCES)} or unset, not {chosen!r}")
    failures = []
    for source in [chosen] if chosen else SOURCES:
        try:
            if source == "makers":
                logger.info("fetching %s into %s", resource.title, home)
                return {resource: makers.download(resource, scratch)}
            # One call brings all that tagging lacks, and whatever else those packages hold.
            lacking = [r for r in FOR_TAGGING if not (r.is_in(home / r.place) or find_installed(r))]
            packages = dict.fromkeys(wanted.package for wanted in (resource, *lacking))
            return conda.download(list(packages), scratch)
        except ResourceError as error:
            logger.debug("%s", error, exc_info=True)
            failures.append(" ".join(str(error).split()))
    retry = "unset BNWSD_SOURCE" if chosen else "put a working conda client on PATH"
    raise ResourceError(
        f"cannot fetch {resource.title}: {', and '.join(failures)}; {retry}, run "
        f"`{resource.remedy}`, or set BNWSD_HOME to a copy of a folder that `bnwsd download` filled"
    )


def _unpack_installed(archive: Path, resource: Resource, scratch: Path) -> Path:
    try:
        return makers.unpack(archive, resource, scratch)
    except ResourceError as error:
        raise ResourceError(f"{error}; remove it and run `bnwsd download`") from error


def _keep(source: Path, place: Path, scratch: Path) -> None:
    """Copy a folder, writable by its owner alone as NLTK demands, and rename it into place."""
    copy = scratch / f"new-{place.name}"
    copy.mkdir(0o755)
    for path in sorted(source.rglob("*")):
        target = copy / path.relative_to(source)
        if path.is_dir():
            target.mkdir(0o755)
        else:
            target.touch(0o644)
            shutil.copyfile(path, target)
    for parent in reversed(place.parents):
        if not parent.exists():
            parent.mkdir(0o755)
    if place.exists() or place.is_symlink():
        place.rename(scratch / f"incomplete-{place.name}")
    copy.rename(place)
