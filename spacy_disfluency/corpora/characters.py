"""Builds Mandarin utterances, whose words are single characters and runs of Latin letters or digits."""

import re
from collections.abc import Iterable, Sequence

from ..kinds import DISCOURSE_MARKER, FILLED_PAUSE
from ..languages.chinese import FILLED_PAUSES
from ..text.words import word_pattern
from . import markup
from .utterance import Utterance, Word

_MARK = re.compile(r"\{[FDE]|[\[\]+}]")
_SPACE = "\ue000"  # Stands in for a real space, since the markup's parser splits at those
_SENTENCE_END = re.compile("[。？！?!]")


def split_characters(text: str) -> list[Word]:
    """The words of plain text. What stands before the first is part of it."""
    lead, *parts = word_pattern("zh").split(text)
    words = list(map(Word, parts[::2], parts[1::2]))
    return [words[0]._replace(text=lead + words[0].text), *words[1:]] if words else []


def utterance(words: Sequence[Word], source: str = "", labelled: bool = True) -> Utterance:
    breaks = tuple(i for i, word in enumerate(words[:-1], 1) if _SENTENCE_END.search(word.after))
    return Utterance(tuple(words), source, breaks, labelled)


def parse(text: str) -> Utterance:
    """Read bracket markup with no spaces around its marks: `改到[周三，+{E不对，}周四]下午。`"""
    spaced = _MARK.sub(r" \g<0> ", text.replace(" ", _SPACE).replace("{F", "{D"))
    words: list[Word] = []
    for phrase in markup.parse(spaced).words:
        lead, *parts = word_pattern("zh").split((phrase.text + phrase.after).replace(" ", ""))
        if words:
            words[-1], lead = words[-1]._replace(after=words[-1].after + lead), ""
        for form, gap in zip(parts[::2], parts[1::2], strict=True):
            is_pause = phrase.kind == DISCOURSE_MARKER and form in FILLED_PAUSES
            words.append(phrase._replace(text=lead + form, after=gap, fragment=False))
            words[-1], lead = words[-1]._replace(kind=FILLED_PAUSE) if is_pause else words[-1], ""
    return utterance(list(_with_spaces(words)))


def _with_spaces(words: Iterable[Word]) -> Iterable[Word]:
    return (word._replace(after=word.after.replace(_SPACE, " ")) for word in words)
