"""Downloading packages from conda-forge through the user's conda client, and so its mirrors."""

import json
import logging
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from bnwsd.errors import ResourceError
from bnwsd.resources.catalogue import RESOURCES, CondaPackage, Resource

CLIENTS = ("micromamba", "mamba", "conda")

# The packages hold only data but are not built for every platform, so all ask for Linux's.
_SETTINGS = {
    "CONDA_SUBDIR": "linux-64",
    "CONDA_OVERRIDE_GLIBC": "2.34",
    "CONDA_REGISTER_ENVS": "false",
}

logger = logging.getLogger(__name__)


def download(packages: Sequence[CondaPackage], scratch: Path) -> dict[Resource, Path]:
    """Fetch the packages in one call, and return the folder of every resource in them.

    No environment is built. What the client's own caches lack goes to a cache in `scratch`, so
    that gigabytes of other corpora do not stay behind.
    """
    client = next(filter(None, map(shutil.which, CLIENTS)), None)
    if client is None:
        raise ResourceError(f"no conda client ({', '.join(CLIENTS)}) is on PATH")
    client = os.path.abspath(client)
    caches = _caches(client)
    # A warning, because a library call that blocks for minutes should say why.
    logger.warning(
        "fetching %s from conda-forge, once; this can take minutes",
        " and ".join(f"{package.name} ({package.megabytes} MB)" for package in packages),
    )
    command = [client, "create", "--yes", "--quiet", "--download-only", "--no-deps"]
    command += ["--prefix", str(scratch / "prefix"), "--override-channels", "-c", "conda-forge"]
    command += [f"{package.name}={package.version}" for package in packages]
    # The new cache is named relative to `scratch`, whose path may hold a comma.
    _run(command, {**_SETTINGS, "CONDA_PKGS_DIRS": ",".join(["./packages", *caches])}, scratch)
    searched = [scratch / "packages", *map(Path, caches)]
    return {r: _find(r, searched) for r in RESOURCES if r.package in packages}


def _caches(client: str) -> list[str]:
    """The client's package caches. Mamba and conda have different names for the list."""
    info = subprocess.run([client, "info", "--json"], input=b"", capture_output=True, check=False)
    try:
        fields = json.loads(info.stdout)
    except ValueError:
        return []
    return list(fields.get("package cache") or fields.get("pkgs_dirs", ()))


def _run(command: list[str], settings: Mapping[str, str], folder: Path) -> None:
    with (
        subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **settings},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process,
        tqdm(desc="downloading and unpacking", bar_format="{desc}: {elapsed}", disable=None) as bar,
    ):
        output = None
        try:
            while output is None:
                bar.refresh()
                with suppress(subprocess.TimeoutExpired):
                    output, _ = process.communicate(timeout=1)
        finally:
            process.kill()
    if process.returncode:
        last_words = " ".join(output.split()[-40:]) or f"status {process.returncode}"
        raise ResourceError(f"{Path(command[0]).name} failed ({last_words})")


def _find(resource: Resource, caches: Sequence[Path]) -> Path:
    # Conda unpacks at the top of a cache, and mamba under the parts of the channel's address.
    unpacked = f"{resource.package.name}-{resource.package.version}-*"
    for cache in caches:
        for parent, folders, _ in os.walk(cache):
            for folder in Path(parent).glob(f"{unpacked}/{resource.package_folder}"):
                if resource.is_in(folder):
                    return folder
            if "info" in folders:  # another unpacked package
                folders.clear()
    raise ResourceError(f"conda-forge's {resource.package.name} does not hold {resource.title}")
