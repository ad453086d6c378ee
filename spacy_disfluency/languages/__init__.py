"""Facts about each language, as data."""

from .chinese import CHINESE
from .conventions import Conventions
from .english import ENGLISH

__all__ = ["Conventions", "conventions"]

_BY_CODE = {"en": ENGLISH, "zh": CHINESE}
_GENERIC = Conventions()


def conventions(lang: str) -> Conventions:
    return _BY_CODE.get(lang, _GENERIC)
