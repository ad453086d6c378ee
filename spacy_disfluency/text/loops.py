"""Find a recogniser's loops: a word or phrase written many times over.

This is a rule because a loop can be any length, while the model deletes only so many words in a row.
"""

from typing import NamedTuple

import numpy as np

from .features import NORM, SHAPE, Shape
from .words import Words

_SHINGLE = 4
_SPELLED = Shape.NUMBER | Shape.LETTER | Shape.FILLER


class Loop(NamedTuple):
    """Words `start` to `end` repeat the `period` words that follow them."""

    start: int
    end: int
    period: int


def find_loops(words: Words) -> list[Loop]:
    """In a loop, each run of four words was last seen exactly one period earlier."""
    count = len(words) - _SHINGLE + 1
    if count < 2:
        return []
    norms = words.rows[:, NORM] + (words.turns << 32)
    shingles = norms[:count]
    for shift in range(1, _SHINGLE):
        shingles = shingles * 1_000_003 + norms[shift : shift + count]
    order = shingles.argsort(kind="stable")
    again = np.flatnonzero(shingles[order[1:]] == shingles[order[:-1]])
    distance = np.zeros(count + 1, np.int64)
    distance[order[again + 1]] = order[again + 1] - order[again]
    changes = np.flatnonzero(np.diff(distance)) + 1

    loops: list[Loop] = []
    for first, after in zip(changes.tolist(), changes[1:].tolist(), strict=False):
        if period := int(distance[first]):
            start = max(first - period, loops[-1].end if loops else 0)
            copies = (after + _SHINGLE - 1 - start) // period
            if copies > 1 and copies >= _copies_needed(words.rows[start : start + period, SHAPE]):
                loops.append(Loop(start, start + (copies - 1) * period, period))
    return loops


def _copies_needed(shapes: np.ndarray) -> int:
    """People say "no" five times and "zero" nine, but they do not repeat a long passage word for word."""
    if (shapes & _SPELLED).all():
        return 20
    return 6 if len(shapes) == 1 else 4 if len(shapes) < 5 else 3 if len(shapes) < 12 else 2
