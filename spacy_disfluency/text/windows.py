"""Cut turns into overlapping windows, and group windows of like length into batches."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Windows(NamedTuple):
    """A padded batch. Each array has the shape (windows, longest window).

    words: which word stands at each place. Padding repeats the window's last word.
    real: False on padding.
    own: the places whose results count. Each word has exactly one, away from any edge that a cut made.
    """

    words: NDArray[np.int64]
    real: NDArray[np.bool_]
    own: NDArray[np.bool_]


def batch_windows(turns: NDArray[np.int64], *, size: int, margin: int, batch_words: int) -> Iterator[Windows]:
    """Cover the words with windows of at most `size`, each inside one turn."""
    edges = [0, *(np.flatnonzero(np.diff(turns)) + 1).tolist(), len(turns)]
    windows = [w for start, end in pairwise(edges) for w in _cut(start, end, size, margin)]
    windows.sort(key=lambda window: window[0] - window[1])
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


def _cut(start: int, end: int, size: int, margin: int) -> Iterator[tuple[int, int, int, int]]:
    own_start = start
    while end - start > size:
        own_end = start + size - margin
        yield start, start + size, own_start, own_end
        start, own_start = own_end - margin, own_end
    if start < end:
        yield start, end, own_start, end
