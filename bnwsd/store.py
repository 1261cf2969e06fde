"""The parameter store: named arrays and one JSON record in an `.npz` file, never pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bnwsd.arrays import Array
from bnwsd.atomic import replacing
from bnwsd.errors import ModelError

FORMAT = 1
SHIPPED = Path(__file__).parent / "parameters"
"""The model folder in the wheel."""

_RECORD = "record.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


class _Fields(dict[str, Any]):
    """A mapping in which a missing name means a damaged file."""

    def __init__(self, path: Path, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        self.path = path

    def __missing__(self, name: str) -> Any:
        raise damaged(self.path, f"it has no {name!r}")


@dataclass(frozen=True, slots=True)
class Stored:
    """The contents of one file. The arrays are read-only."""

    arrays: Mapping[str, Array]
    record: Mapping[str, Any]


def save(path: Path, kind: str, arrays: Mapping[str, Array], record: Mapping[str, Any]) -> None:
    """Write a file atomically. The same contents give the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        header = {"format": FORMAT, "kind": kind, **record}
        archive.writestr(zipfile.ZipInfo(_RECORD), json.dumps(header, indent=1))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)


def load(path: Path, kind: str) -> Stored:
    """Read a file of the given kind, checking its format version and checksums."""
    arrays = {}
    try:
        with zipfile.ZipFile(path) as archive:
            record = json.loads(archive.read(_RECORD))
            _check(path, kind, record)
            for name in archive.namelist():
                if name.endswith(".npy"):
                    with archive.open(name) as member:
                        array = np.lib.format.read_array(member, allow_pickle=False)
                    array.flags.writeable = False
                    arrays[name.removesuffix(".npy")] = array
    except OSError as error:
        raise ModelError(
            f"cannot read the model file {path} ({error.strerror}); "
            "restore it, or give the path that `bnwsd train` or `bnwsd topics` wrote"
        ) from error
    except _DAMAGE as error:
        raise damaged(path, str(error)) from error
    return Stored(_Fields(path, arrays), _Fields(path, record))


def fingerprint(paths: Iterable[Path]) -> str:
    """Eight hex digits that change with any of the files, from the checksums that they hold."""
    checksum = 0
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                checksum = zlib.crc32(f"{member.filename}:{member.CRC}".encode(), checksum)
    return f"{checksum:08x}"


def damaged(path: Path, cause: str) -> ModelError:
    """The error for a file whose contents are wrong."""
    return ModelError(f"the model file {path} is damaged ({cause}); restore it or train it again")


def _check(path: Path, kind: str, record: Mapping[str, Any]) -> None:
    if record["format"] > FORMAT:
        raise ModelError(
            f"{path} has format {record['format']}, and this release reads up to {FORMAT}; "
            "upgrade bnwsd"
        )
    if record["kind"] != kind:
        raise ModelError(f"{path} holds {record['kind']} parameters; give a {kind} file instead")
