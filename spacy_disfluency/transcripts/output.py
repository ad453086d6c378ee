"""Write a file whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO
from uuid import uuid4

from .source import STANDARD_STREAM


@contextmanager
def open_output(path: Path) -> Iterator[IO[bytes]]:
    """What is written reaches `path`, or standard output for "-", only if the block ends without an error."""
    if path == STANDARD_STREAM or (path.exists() and not path.is_file()):  # A device cannot be replaced.
        with tempfile.TemporaryFile() as draft:
            yield draft
            draft.seek(0)
            with nullcontext(sys.stdout.buffer) if path == STANDARD_STREAM else path.open("wb") as target:
                shutil.copyfileobj(draft, target)
                target.flush()
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    beside = path.with_name(f".{uuid4().hex}.part")
    try:
        with beside.open("xb") as draft:
            if path.exists():
                shutil.copymode(path, beside)
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
        beside.replace(path)
    finally:
        beside.unlink(missing_ok=True)


def identity(path: Path) -> object:
    """Equal for all the names of one file: through links, or in another case where that is ignored."""
    if path == STANDARD_STREAM or not path.exists():
        return os.path.realpath(path)
    status = path.stat()
    return status.st_dev, status.st_ino
