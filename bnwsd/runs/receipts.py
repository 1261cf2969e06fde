"""What lets a rerun skip a shard: a record of what it was made from, kept in the output folder."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bnwsd.atomic import replacing
from bnwsd.errors import BnwsdError
from bnwsd.runs.outputs import Output

_PRIVATE = ".bnwsd"
_PARTIAL = ".*.partial"


class Receipts:
    """The receipts of one folder, for a run whose model and options `settings` spells out."""

    def __init__(self, folder: Path, settings: str) -> None:
        self._folder, self._settings = folder, settings
        self._origins: dict[Output, dict[str, str | None]] = {}

    def problems_if_finished(self, shard: Output) -> list[str] | None:
        """The bad records of a shard that is already written; None if it is still to do."""
        name = str(shard.inputs[0])
        origin = {"settings": self._settings, "input": name, "input_sha256": _digest(name)}
        try:
            receipt = json.loads(self._path(shard).read_bytes())
            if receipt["origin"] == origin and receipt["output_sha256"] == _digest(str(shard.path)):
                return [str(problem) for problem in receipt["problems"]]
        except (OSError, ValueError, LookupError, TypeError):
            pass
        self._origins[shard] = origin
        return None

    def mark(self, partial: Path) -> None:
        """Record a shard's temporary file as this run's, for the next to remove if it is killed."""
        (self._folder / _PRIVATE / partial.name).touch()

    def write(self, shard: Output) -> None:
        """Record a shard that has just been put in place."""
        receipt = {
            "origin": self._origins.pop(shard),
            "output_sha256": _digest(str(shard.path)),
            "problems": shard.problems,
        }
        with replacing(self._path(shard)) as partial:
            partial.write_text(json.dumps(receipt, indent=1), encoding="ascii")

    def _path(self, shard: Output) -> Path:
        name = bytes(Path(shard.path or "").relative_to(self._folder))
        return self._folder / _PRIVATE / f"{hashlib.sha256(name).hexdigest()[:32]}.json"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other runs out of an output folder, and clear away what a killed one left in it."""
    (folder / _PRIVATE).mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / _PRIVATE / "lock").acquire(timeout=0)
    except filelock.Timeout:
        raise BnwsdError(f"another run is writing to {folder}; wait for it to end") from None
    with lock:
        _clear(folder)
        try:
            yield
        finally:
            _clear(folder)


def _clear(folder: Path) -> None:
    """Remove marks and their files. An unmarked file may be one that another command is writing."""
    marked = {path.name for path in (folder / _PRIVATE).glob(_PARTIAL)}
    for path in folder.rglob(_PARTIAL) if marked else ():
        if path.name in marked:
            path.unlink()


def _digest(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
