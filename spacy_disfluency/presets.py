"""The bundled models: each preset's architecture, and its weights for each language."""

from pathlib import Path

import srsly
from spacy import registry
from thinc.api import Config, Model, use_ops

from .layers.detector import Detector

WEIGHTS = Path(__file__).parent / "weights"


def preset_config(preset: str) -> dict:
    """The `model` block that a preset is built from."""
    presets = sorted(path.stem for path in WEIGHTS.glob("*.cfg"))
    if preset not in presets:
        raise ValueError(f"Unknown preset {preset!r}. Choose one of: {', '.join(presets)}.")
    return dict(Config().from_disk(WEIGHTS / f"{preset}.cfg")["model"])


def build_model(config: dict, base_model: str | None) -> Detector:
    if base_model is not None and "name" in (config.get("context") or {}):
        config = config | {"context": config["context"] | {"name": base_model}}
    return registry.resolve({"model": config})["model"]


def load_weights(model: Model, preset: str, lang: str) -> None:
    languages = sorted(path.parent.name for path in WEIGHTS.glob(f"*/{preset}"))
    if lang not in languages:
        raise ValueError(
            f"No {preset!r} disfluency model for the language {lang!r}. Languages that have one: "
            f"{', '.join(languages)}. To train another, run `spacy train` on your own marked-up "
            "transcripts, as docs/training.md shows."
        )
    for node in model.walk():
        for shim in node.shims:
            state = (WEIGHTS / lang / preset / f"{node.name}.safetensors").read_bytes()
            with use_ops(model.ops.name):  # A GPU is chosen for one thread, and this may be another.
                shim.from_bytes(srsly.msgpack_dumps({"config": {}, "state": state}))
