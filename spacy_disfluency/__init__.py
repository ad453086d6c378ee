"""Find fillers, repeats and corrections in transcribed speech."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .files import clean_file
    from .fluent_doc import FluentDoc, read_fluent_docs
    from .live import LiveCleaner
    from .review.notebook import render_spans
    from .transcripts.cleaner import Cleaner
    from .transcripts.errors import TranscriptError

__all__ = [
    "Cleaner",
    "FluentDoc",
    "LiveCleaner",
    "TranscriptError",
    "clean_file",
    "read_fluent_docs",
    "render_spans",
]

# Every spaCy pipeline imports this package, and so does `--help`. Each name loads when first used.
_MODULES = {
    "Cleaner": ".transcripts.cleaner",
    "FluentDoc": ".fluent_doc",
    "LiveCleaner": ".live",
    "TranscriptError": ".transcripts.errors",
    "clean_file": ".files",
    "read_fluent_docs": ".fluent_doc",
    "render_spans": ".review.notebook",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
