"""Read a window in both directions."""

import torch
from torch import Tensor, nn

from .embedding import dropout


class BiLSTM(nn.Module):
    """A stacked BiLSTM that padding cannot reach.

    Packed sequences would do the same, but they leave the fast CPU kernel. So each window is reversed
    within its own length, and the padding always comes last.
    """

    def __init__(self, *, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        inputs = [width, *[2 * width] * (depth - 1)]
        self.forwards = nn.ModuleList(nn.LSTM(size, width, batch_first=True) for size in inputs)
        self.backwards = nn.ModuleList(nn.LSTM(size, width, batch_first=True) for size in inputs)
        self.dropout = dropout

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        """(batch, words, width) to (batch, words, 2 * width)."""
        batch, length = real.shape
        places = torch.arange(batch * length, device=real.device).view(batch, length)
        mirror = torch.where(
            real, 2 * places[:, :1] + real.sum(1, keepdim=True) - 1 - places, places
        ).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, mirror).view(batch, length, -1)

        for forward, backward in zip(self.forwards, self.backwards, strict=True):
            states = torch.cat([forward(states)[0], reverse(backward(reverse(states))[0])], -1)
            states = dropout(states, self.dropout)
        return states
