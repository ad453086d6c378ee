"""Which calls and meetings are for training, for choices and for reporting."""

import re
from pathlib import Path

from .files import File, find_files

SPLITS = ("train", "dev", "test")

# Calls 4200 to 4499 are reserved by convention (Charniak and Johnson, 2001).
_CALLS = {"train": range(2000, 4000), "dev": range(4500, 5000), "test": range(4000, 4200)}
_HELD_OUT_MEETINGS = {"IS1003": "dev", "ES2008": "test", "TS3006": "test"}


def check_split(split: str) -> str:
    if split not in SPLITS:
        raise ValueError(f"split must be one of {', '.join(SPLITS)}, not {split!r}")
    return split


def find_calls(path: str | Path, pattern: str, split: str) -> list[tuple[str, File]]:
    """The name ("sw2005") and file of each Switchboard call in the split, in order of name."""
    numbers = _CALLS[check_split(split)]
    calls = [
        (f"sw{number[1]}", file)
        for file in find_files(path, pattern)
        if (number := re.search(r"(\d{4})\.", file.name)) and int(number[1]) in numbers
    ]
    return sorted(calls, key=lambda call: call[0])


def split_of_meeting(meeting: str) -> str:
    """The split of an AMI meeting such as "IS1003b". A series shares its speakers, so it stays together."""
    return _HELD_OUT_MEETINGS.get(meeting[:6], "train")
