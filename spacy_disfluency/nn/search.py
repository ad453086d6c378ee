"""Exact inference over OUT/DEL action sequences.

A sequence's score is the sum of the scores of its runs of DEL, each of which an OUT or the end closes.
That lets a dynamic programme replace the beam of Wang et al. (2017). Arrays of runs have the shape
(..., words, reach): item [i, k] is the run of k + 1 words that starts at word i.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

IMPOSSIBLE = -100.0


def run_probabilities(scores: Floats) -> Floats:
    """The probability of each run, summed over all sequences. Runs past the end must be `IMPOSSIBLE`."""
    batch, length, reach = scores.shape
    # Read backwards, a run ends where it started, so one recurrence serves both directions.
    totals = _prefix_totals(np.concatenate([_by_end(scores, IMPOSSIBLE), scores[:, ::-1]]))
    before, after = totals[:batch], totals[batch:, ::-1]
    after = sliding_window_view(np.pad(after[:, 2:], ((0, 0), (0, reach))), reach, axis=1)[:, :length]
    logs = ((before[:, :length] - before[:, -1:])[..., None] + after).astype(np.float32) + scores
    return np.exp(np.maximum(logs, -40))  # Lower still, and the result is a slow denormal.


def deletion_probabilities(runs: Floats) -> Floats:
    """The probability that each word's action is DEL."""
    reaching = runs @ np.tri(runs.shape[-1], dtype=np.float32)
    return _by_end(reaching, 0).sum(-1)


def runs_from_deletions(deleted: Floats, reach: int) -> Floats:
    """The runs that result when one random threshold is applied to each word's probability of DEL."""
    padded = np.pad(deleted, (1, reach))
    ahead = sliding_window_view(padded[1:], reach + 1)
    inside = np.minimum.accumulate(ahead[:, :-1], axis=1)
    return np.maximum(inside - np.maximum(padded[: len(deleted), None], ahead[:, 1:]), 0)


def _by_end(runs: Floats, fill: float) -> Floats:
    """Index runs by their last word."""
    *batch, _, reach = runs.shape
    padded = np.concatenate([np.full((*batch, reach - 1, reach), fill, np.float32), runs], axis=-2)
    return sliding_window_view(padded, reach, axis=-2)[..., ::-1].diagonal(axis1=-2, axis2=-1)


def _prefix_totals(ending: Floats) -> NDArray[np.float64]:
    """Item t + 1 is the log of the summed weight of all sequences over the first t words. Item 0 is 0."""
    batch, length, reach = ending.shape
    weights = np.exp(ending.transpose(1, 2, 0), dtype=np.float64, order="C")
    # Totals only grow, so holding the recent ones as shares of the newest keeps them in range.
    shares = np.ones((length + reach + 1, batch))
    growth = np.ones((length + 2, batch))
    for t in range(length):
        recent = shares[length - t : length - t + reach + 1]
        growth[t + 2] += np.einsum("kb,kb->b", recent[1:], weights[t])
        recent /= growth[t + 2]
    return np.log(growth).cumsum(0).T
