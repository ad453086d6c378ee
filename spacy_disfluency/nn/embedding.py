"""Turn each word's features into a vector, and compare it with its neighbours."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..text.features import FLAGS, NORM, OPENING, OPENING_MASK, PREFIX, SHAPE, STEM, SUFFIX, TAG

VECTOR_SCALE = 32
_AFFIX_ROWS = 2048
_TAG_ROWS = 1021
_TAG_WIDTH = 8
_LIKENESS_WIDTH = 32


def dropout(values: Tensor, rate: float) -> Tensor:
    """Drop the same units for a whole window, which costs far fewer random numbers.

    The shim flips `training` around each prediction, so threads would race on it. Grad mode is per thread.
    """
    if not (rate and torch.is_grad_enabled()):
        return values
    return values * F.dropout(torch.ones_like(values[:, :1]), rate)


def band(left: Tensor, right: Tensor, width: int) -> Tensor:
    """Item [b, t, k] is left[b, t] · right[b, t + k], for k below `width`."""
    length = left.shape[1]
    # Rows that are one item longer start one column further along, each time.
    products = F.pad((left @ right.transpose(1, 2)).flatten(1), (0, length))
    return products.unflatten(1, (length, -1))[..., :width]


class WordEmbedding(nn.Module):
    """Fixed vectors for a large lexicon; learned ones for its first words, for affixes and for tags."""

    keys: Tensor
    ranks: Tensor
    vectors: Tensor

    def __init__(self, *, lexicon: int, learned: int, width: int, vector_width: int) -> None:
        super().__init__()
        # Rank 0 is for unknown words, and the last key matches nothing.
        self.register_buffer("keys", torch.full((lexicon + 1,), 1 << 32))
        self.register_buffer("ranks", torch.zeros(lexicon + 1, dtype=torch.int32))
        self.register_buffer("vectors", torch.zeros(lexicon + 1, vector_width, dtype=torch.int8))
        self.learned = learned
        self.table = nn.EmbeddingBag(learned + 2 + 2 * _AFFIX_ROWS, width, mode="sum")
        self.tags = nn.Embedding(_TAG_ROWS, _TAG_WIDTH, padding_idx=0)
        nn.init.normal_(self.table.weight, std=0.1)
        nn.init.zeros_(self.tags.weight)  # A tag that training never saw then reads as no tag.
        self.width = vector_width + width + _TAG_WIDTH + FLAGS

    def set_lexicon(self, keys: Tensor, vectors: Tensor) -> None:
        """keys: the words' hashes, commonest first. vectors: one for each, of about unit variance."""
        self.keys[:-1], order = keys.sort()
        self.ranks[:-1] = order + 1
        self.vectors[1:] = (vectors * VECTOR_SCALE).round().clamp(-127, 127)

    def forward(self, rows: Tensor) -> Tensor:
        """(batch, words, columns) to (batch, words, width)."""
        norms = rows[..., NORM].contiguous()
        place = torch.searchsorted(self.keys, norms)
        rank = self.ranks[place].long() * (self.keys[place] == norms)
        own_row = rank.clamp(max=self.learned + 1)
        if torch.is_grad_enabled():  # Learn to cope with rare and unknown words.
            chance = torch.rand(rank.shape, device=rank.device)
            own_row = torch.where((chance < 0.15) & (rank > 200), self.learned + 1, own_row)
            known = (chance > 0.04) | (rank <= 1000)
            rank, own_row = rank * known, own_row * known
        prefix = self.learned + 2 + rows[..., PREFIX] % _AFFIX_ROWS
        suffix = self.learned + 2 + _AFFIX_ROWS + rows[..., SUFFIX] % _AFFIX_ROWS
        learned = self.table(torch.stack([own_row, prefix, suffix], -1).flatten(0, 1)).unflatten(
            0, rank.shape
        )
        flags = rows[..., SHAPE, None] >> torch.arange(FLAGS, device=rows.device) & 1
        fixed = F.embedding(rank, self.vectors) / (2 * VECTOR_SCALE)
        return torch.cat([fixed, learned, self.tags(rows[..., TAG] % _TAG_ROWS), flags.float()], -1)


class Copies(nn.Module):
    """How like each word is to those around it. A repair is a rough copy of its reparandum."""

    MEASURES = 4

    def __init__(self, *, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.project = nn.Linear(width, _LIKENESS_WIDTH)
        self.width = self.MEASURES * (2 * reach + 1)

    def forward(self, rows: Tensor, words: Tensor, real: Tensor) -> Tensor:
        """Same word, same stem, broken-off start, and a learned cosine: (batch, words, 4, 2 * reach + 1)."""
        span = 2 * self.reach + 1
        columns = rows.masked_fill(~real[..., None], -1).permute(2, 0, 1).contiguous()
        own = columns[..., None]
        around = F.pad(columns, (self.reach, self.reach), value=-1).unfold(2, span, 1)
        unit = F.normalize(self.project(words).float(), dim=-1) * real[..., None]
        copies = words.new_empty((*real.shape, self.MEASURES, span))
        copies[:, :, 0] = around[NORM] == own[NORM]
        copies[:, :, 1] = around[STEM] == own[STEM]
        copies[:, :, 2] = around[OPENING] & own[OPENING_MASK] == own[OPENING]
        copies[:, :, 3] = band(unit, F.pad(unit, (0, 0, self.reach, self.reach)), span)
        return copies
