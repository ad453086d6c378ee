"""Score every run of DEL actions, and each word's role."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .embedding import Copies, band
from .search import IMPOSSIBLE

# A word's roles: each of `kinds.KINDS`, then none of them, then whether it is part of a repair
ROLES = 6
R, FP, ET, DM, FLUENT, REPAIR = range(ROLES)
_PAIR_WIDTH = 32


class TransitionHead(nn.Module):
    """The state is the stack's extent and the buffer's position, so all states are scored at once.

    Each DEL scores its word. The OUT that clears the stack compares the stack's first word with the
    buffer's, since a repair tends to begin as its reparandum did.
    """

    def __init__(self, *, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        side = _PAIR_WIDTH + Copies.MEASURES + 1
        self.sizes = [side, side, side, 1, ROLES]
        self.hidden = nn.Linear(width, width // 2)
        self.output = nn.Linear(width // 2, sum(self.sizes))
        self.empty_buffer = nn.Parameter(torch.zeros(side))
        self.by_length = nn.Parameter(-2 - torch.arange(reach) / 2)

    def forward(self, states: Tensor, copies: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        """Return the scores of runs, (batch, words, reach), and of roles, (batch, words, ROLES)."""
        outputs = self.output(F.relu(self.hidden(states))).float()
        first, last, following, pushed, roles = outputs.split(self.sizes, -1)
        following = torch.where(F.pad(real, (0, 1))[:, 1:, None], following.roll(-1, 1), self.empty_buffer)
        closing = F.pad(last + following, (0, 0, 0, self.reach - 1))

        with torch.autocast(states.device.type, enabled=False):
            pair = band(first[..., :_PAIR_WIDTH], closing[..., :_PAIR_WIDTH], self.reach) / 4
        weights = first[..., _PAIR_WIDTH:, None] + closing[..., _PAIR_WIDTH:].unfold(1, self.reach, 1)
        likeness = (weights[:, :, 1:] * copies[..., self.reach + 1 :]).sum(2)
        stack = self._ahead(pushed[..., 0]).cumsum(-1)
        runs = pair + weights[:, :, 0] + likeness + stack + self.by_length
        return runs.clamp(IMPOSSIBLE, -IMPOSSIBLE).masked_fill(~self._ahead(real), IMPOSSIBLE), roles

    def _ahead(self, values: Tensor) -> Tensor:
        return F.pad(values, (0, self.reach - 1)).unfold(1, self.reach, 1)
