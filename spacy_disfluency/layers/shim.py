"""Thinc's PyTorch shim, made quick to predict with."""

from copy import deepcopy
from typing import Any

import torch
from thinc.api import ArgsKwargs, Optimizer, PyTorchShim

from ..nn.network import has_fast_bfloat16


class QuickShim(PyTorchShim):
    """Predicts with a frozen copy of its module, in bfloat16 where that is fast.

    A call then casts no weights and changes no state, so it is cheap, and safe among threads.
    """

    _frozen: tuple[torch.nn.Module, torch.nn.Module] | None = None  # The original, and its copy

    def predict(self, inputs: ArgsKwargs) -> Any:
        frozen = self._frozen
        if frozen is None or frozen[0] is not self._model:
            copy = deepcopy(self._model).eval().requires_grad_(False)
            # `to` also lays an LSTM's weights out anew, as cuDNN wants them.
            copy.to(torch.bfloat16 if has_fast_bfloat16(self.device) else torch.float32)
            frozen = self._frozen = self._model, copy
        with torch.inference_mode():
            return frozen[1](*inputs.args)

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self._frozen = None

    def to_device(self, device_type: str, device_id: int) -> None:
        super().to_device(device_type, device_id)
        self._frozen = None
