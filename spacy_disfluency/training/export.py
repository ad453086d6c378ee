"""Bundle a trained pipeline's model as a preset."""

from pathlib import Path

import safetensors.torch
from spacy.language import Language
from thinc.api import Config


def export_preset(nlp: Language, preset: str, folder: Path) -> None:
    """Write the architecture, and each PyTorch module's weights at half precision."""
    weights = folder / nlp.vocab.lang / preset
    weights.mkdir(parents=True, exist_ok=True)
    Config({"model": nlp.config.interpolate()["components"]["disfluency"]["model"]}).to_disk(
        folder / f"{preset}.cfg"
    )
    for node in nlp.get_pipe("disfluency").model.walk():  # type: ignore[attr-defined]
        for shim in node.shims:
            state = {
                name: t.half() if t.is_floating_point() else t for name, t in shim._model.state_dict().items()
            }
            (weights / f"{node.name}.safetensors").write_bytes(safetensors.torch.save(state))
