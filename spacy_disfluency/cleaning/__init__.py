"""From marks to cleaned text, by deletion only."""

from .cuts import clean
from .fluent import Cut, FluentText

__all__ = ["Cut", "FluentText", "clean"]
