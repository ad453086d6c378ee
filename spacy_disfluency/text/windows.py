"""Cut turns into overlapping windows, and group the windows into batches."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Windows(NamedTuple):
    """A padded batch. Each array has the shape (rows, places).

    words: which word stands at each place. Padding holds any word.
    real: False on padding.
    own: the places whose results count. Each word has exactly one, away from any edge that a cut made.
    """

    words: NDArray[np.int64]
    real: NDArray[np.bool_]
    own: NDArray[np.bool_]


def batch_windows(turns: NDArray[np.int64], *, size: int, margin: int, batch_words: int) -> Iterator[Windows]:
    """Cover the words with windows of at most `size`, each inside one turn and in a row of its own."""
    windows = sorted(_windows(turns, size, margin), key=lambda window: window[0] - window[1])
    while windows:
        longest = windows[0][1] - windows[0][0]
        count = max(1, batch_words // longest)
        # Stop early where padding would cost more than another batch.
        padding = np.cumsum([longest - (end - start) for start, end, _, _ in windows[:count]])
        count = int(np.searchsorted(padding, batch_words // 8, side="right"))
        start, end, own_start, own_end = np.array(windows[:count]).T[:, :, None]
        del windows[:count]
        index = start + np.arange(longest)
        yield Windows(np.minimum(index, end - 1), index < end, (own_start <= index) & (index < own_end))


def pack_windows(turns: NDArray[np.int64], *, size: int, margin: int, batch_words: int) -> Iterator[Windows]:
    """The same windows, end to end in full rows, with a place of padding after each.

    Batches come in few shapes, since PyTorch compiles a kernel for each one that it meets.
    """
    windows = list(_windows(turns, size, margin))
    if not windows:
        return
    needs = [end - start + 1 for start, end, _, _ in windows]
    length = -(-needs[0] // 8) * 8 if len(needs) == 1 else max(32, 1 << (max(needs) - 1).bit_length())
    places, rows = fill_rows(needs, length)
    count = max(1, batch_words // length)
    rows += -rows % (1 << max(0, (rows % count).bit_length() - 3))  # The last batch gets a round number.
    words, kinds = np.zeros(rows * length, np.int64), np.zeros((2, rows * length), bool)
    start, end, own_start, own_end, place = np.array([*zip(*windows, strict=True), places]).repeat(needs, 1)
    offsets = np.arange(len(start)) - np.repeat([0, *accumulate(needs[:-1])], needs)
    index, place = start + offsets, place + offsets
    words[place] = np.minimum(index, end - 1)
    kinds[:, place] = index < end, (own_start <= index) & (index < own_end)
    whole = Windows(words.reshape(rows, length), *kinds.reshape(2, rows, length))
    for first in range(0, rows, count):
        yield Windows._make(part[first : first + count] for part in whole)


def fill_rows(lengths: Sequence[int], size: int) -> tuple[list[int], int]:
    """Fill each row with the longest items that fit. Gives their places, and the number of rows."""
    waiting = sorted(range(len(lengths)), key=lengths.__getitem__)
    left = sorted(lengths)
    starts, rows, room = [0] * len(lengths), 0, 0
    while waiting:
        if room < left[0]:
            rows, room = rows + 1, size
        at = bisect_right(left, room) - 1
        starts[waiting.pop(at)] = rows * size - room
        room -= left.pop(at)
    return starts, rows


def _windows(turns: NDArray[np.int64], size: int, margin: int) -> Iterator[tuple[int, int, int, int]]:
    """The start and end of each window, and of its own words."""
    for start, end in pairwise([0, *(np.flatnonzero(turns[1:] != turns[:-1]) + 1).tolist(), len(turns)]):
        own_start = start
        while end - start > size:
            own_end = start + size - margin
            yield start, start + size, own_start, own_end
            start, own_start = own_end - margin, own_end
        if start < end:
            yield start, end, own_start, end
