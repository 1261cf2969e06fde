"""Writing a file so that it appears whole or not at all."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bnwsd.errors import BnwsdError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block ends without error."""
    temporary = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        yield temporary
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a failure to write a user's file under its own name, not the temporary one's."""
    try:
        yield
    except OSError as error:
        if isinstance(error, ConnectionError) or error.errno is None:  # Not the file's failure.
            raise
        raise BnwsdError(
            f"cannot write {path} ({error.strerror}); "
            "check that its folder exists, is yours to write and has room"
        ) from error
