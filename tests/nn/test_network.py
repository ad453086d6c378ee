import subprocess
import sys

import pytest
import torch

from spacy_disfluency.nn.adapter import Adapter
from spacy_disfluency.nn.embedding import Copies, band
from spacy_disfluency.nn.encoder import BiLSTM
from spacy_disfluency.nn.network import Network, Sizes
from spacy_disfluency.nn.search import IMPOSSIBLE
from spacy_disfluency.text.words import split_words


@pytest.fixture(autouse=True)
def predicting():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def test_band_holds_the_products_with_the_next_rows():
    left, right = torch.randn(2, 4, 3), torch.randn(2, 6, 3)
    want = [[[float(left[b, t] @ right[b, t + k]) for k in range(3)] for t in range(4)] for b in range(2)]
    torch.testing.assert_close(band(left, right, 3), torch.tensor(want))


def test_encoder_equals_torchs_bilstm_on_each_window_alone():
    ours, theirs = BiLSTM(width=4, depth=2, dropout=0), torch.nn.LSTM(4, 4, 2, bidirectional=True)
    for name, weight in theirs.named_parameters():
        kind, _, layer = name.removesuffix("_reverse").rpartition("_l")
        side = ours.backwards if name.endswith("_reverse") else ours.forwards
        weight.copy_(getattr(side[int(layer)], f"{kind}_l0"))
    states, lengths = torch.randn(3, 5, 4), [5, 2, 1]
    got = ours(states, torch.arange(5) < torch.tensor(lengths)[:, None])
    for row, length in enumerate(lengths):
        torch.testing.assert_close(got[row, :length], theirs(states[row, :length])[0])


def test_copies_see_words_stems_and_fragments():
    rows = torch.from_numpy(split_words(["wal walk walked walk"], "en").rows)[None]
    copies = Copies(width=2, reach=2)(rows, torch.randn(1, 4, 2), torch.ones(1, 4, dtype=torch.bool))[0]
    assert copies[1, 0].tolist() == [0, 0, 1, 0, 1]
    assert copies[1, 1].tolist() == [0, 0, 1, 1, 1]
    assert copies[0, 2].tolist() == [0, 0, 1, 1, 1]


def test_padding_changes_no_score():
    sizes = Sizes(width=8, depth=2, reach=3, learned_words=5, embed_width=4, vector_width=2, dropout=0.5)
    network = Network(sizes)
    rows = torch.from_numpy(split_words(["to to the the shop shop"], "en").rows)[None]
    alone = network(rows[:, :3], torch.ones(1, 3, dtype=torch.bool))
    padded = network(rows, torch.arange(6)[None] < 3)
    for got, want in zip(padded, alone, strict=True):
        torch.testing.assert_close(got[:, :3], want)
    assert (padded[0][:, 3:] == IMPOSSIBLE).all()


def test_adapter_equals_a_merged_weight_and_spares_the_frozen_layers():
    blocks = torch.nn.Sequential(torch.nn.Linear(3, 3), torch.nn.Linear(3, 3))
    first, second = blocks
    adapter = Adapter()
    adapter.attach(blocks, rank=2, frozen_layers=1)
    assert sorted(adapter.pairs) == ["1/down", "1/up"]
    adapter.pairs["1/up"].normal_()
    merged = second.weight + 2 * adapter.pairs["1/up"] @ adapter.pairs["1/down"]
    inputs = torch.randn(2, 4, 3)
    torch.testing.assert_close(blocks(inputs), first(inputs) @ merged.T + second.bias)


def test_the_torch_modules_import_no_spacy():
    code = "import sys, spacy_disfluency.nn.network; sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
