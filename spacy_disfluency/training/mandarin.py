"""What each Mandarin training corpus is made of, and the ways that Mandarin transcripts are written."""

from collections.abc import Iterable, Iterator

from ..corpora import cs2w, vcsum
from ..corpora.utterance import Utterance
from . import views
from .sources import VERBATIM, Mix, Sources


class MandarinSources(Sources):
    def corpus(self, name: str, split: str = "train") -> tuple[Iterable[Utterance], Mix]:
        if name != "cs2w":
            raise ValueError(f"Unknown corpus {name!r}.")
        return cs2w.read_sentences(self.assets / "cs2w.zip", split, self.problems), VERBATIM

    def speech(self, name: str) -> Iterator[Utterance]:
        turns = vcsum.read_turns(self.assets / "vcsum.zip")
        return (piece for turn in turns for piece in views.chunks(turn, 60) if len(piece.words) > 2)
