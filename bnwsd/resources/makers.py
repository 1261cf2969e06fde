"""Downloading a resource from the project that makes it. Every failure is a `ResourceError`."""

import shutil
import zipfile
import zlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from tqdm import tqdm

from bnwsd.errors import ResourceError
from bnwsd.resources.catalogue import Resource

TIMEOUT = 10.0
"""Seconds of silence after which a host counts as out of reach."""


def download(resource: Resource, scratch: Path) -> Path:
    """Download and unpack the resource in `scratch`, and return its folder."""
    try:
        if resource.wheel:
            archive = _download_wheel(resource.wheel, resource.title, scratch)
        else:
            archive = _download_with_nltk(resource, scratch)
    except (OSError, HTTPException, ValueError, SyntaxError) as error:  # SyntaxError: bad XML
        raise ResourceError(f"its maker's download failed ({error})") from error
    return unpack(archive, resource, scratch)


def unpack(archive: Path, resource: Resource, scratch: Path) -> Path:
    """Unpack the maker's wheel or zip file in `scratch`, and return the resource's folder."""
    try:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(scratch / "unpacked")
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ResourceError(f"{archive} is damaged ({error})") from error
    folder = scratch / "unpacked" / (resource.wheel_folder or resource.name)
    if not resource.is_in(folder):
        raise ResourceError(f"{archive.name} does not hold {resource.title}")
    return folder


def _download_wheel(address: str, title: str, scratch: Path) -> Path:
    """`spacy download` hands the same wheel to pip, which would change the user's environment."""
    wheel = scratch / address.rpartition("/")[2]
    with (
        urlopen(address, timeout=TIMEOUT) as response,
        tqdm.wrapattr(response, "read", total=response.length, desc=title, disable=None) as source,
        wheel.open("wb") as target,
    ):
        shutil.copyfileobj(source, target)
    return wheel


def _download_with_nltk(resource: Resource, scratch: Path) -> Path:
    from nltk import downloader

    # Where a firewall drops packets, NLTK itself would wait for minutes.
    urlopen(Request(downloader.Downloader.DEFAULT_URL, method="HEAD"), timeout=TIMEOUT).close()
    layout = "{l_bar}{bar}| {elapsed}"
    with tqdm(total=100, desc=resource.title, bar_format=layout, disable=None) as bar:
        for message in downloader.Downloader(download_dir=str(scratch)).incr_download(
            resource.name
        ):
            if isinstance(message, downloader.ErrorMessage):
                raise OSError(message.message)
            if isinstance(message, downloader.ProgressMessage):
                bar.update(int(message.progress) - bar.n)
            if isinstance(message, downloader.FinishPackageMessage):
                break
    return scratch / "corpora" / f"{resource.name}.zip"
