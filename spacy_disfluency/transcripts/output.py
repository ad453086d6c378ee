"""Write a file whole or not at all."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO
from uuid import uuid4
from zlib import crc32

from .source import STANDARD_STREAM

_DRAFT = re.compile(r"(\.[0-9a-f]{8}-)[0-9a-f]{32}\.part")


@contextmanager
def open_output(path: Path) -> Iterator[IO[bytes]]:
    """What is written reaches `path`, or standard output for "-", only if the block ends without an error."""
    if is_stream(path):
        with tempfile.TemporaryFile() as draft:
            yield draft
            draft.seek(0)
            with nullcontext(sys.stdout.buffer) if path == STANDARD_STREAM else path.open("wb") as target:
                shutil.copyfileobj(draft, target)
                target.flush()
        return
    beside = draft_path(path)
    try:
        with open_draft(beside, path) as draft:
            yield draft
        beside.replace(path.resolve())
    finally:
        beside.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """A pipe or a device can be neither replaced nor read twice."""
    return path == STANDARD_STREAM or (path.exists() and not path.is_file())


def draft_path(target: Path) -> Path:
    """A new hidden name beside `target`, so that one rename can put the draft in its place."""
    target = target.resolve()
    return target.with_name(f"{_draft_prefix(target)}{uuid4().hex}.part")


@contextmanager
def open_draft(draft: Path, target: Path) -> Iterator[IO[bytes]]:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as stream:
        if target.exists():
            shutil.copymode(target, draft)
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


def remove_drafts(targets: Iterable[Path]) -> None:
    """Remove what killed processes have left beside these files. Other files' drafts may be in use."""
    prefixes = {(target.parent, _draft_prefix(target)) for target in map(Path.resolve, targets)}
    for folder in {folder for folder, _ in prefixes}:
        for path in folder.glob(".*.part"):
            if (match := _DRAFT.fullmatch(path.name)) and (folder, match[1]) in prefixes:
                path.unlink(missing_ok=True)


def _draft_prefix(target: Path) -> str:
    return f".{crc32(os.fsencode(target.name)):08x}-"  # The name itself may be too long to add to.


def identity(path: Path) -> object:
    """Equal for all the names of one file: through links, or in another case where that is ignored."""
    if path == STANDARD_STREAM or not path.exists():
        return os.path.realpath(path)
    status = path.stat()
    return status.st_dev, status.st_ino
