"""Reads written text, in which every word should stay."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from .files import find_files
from .utterance import Utterance
from .words import sentence_breaks, split_words

_LEVEL_NAMES = ("Elementary", "Intermediate", "Advanced")


def read_clinc(path: str | Path) -> Iterator[Utterance]:
    """CLINC150's typed commands to an assistant, from all of its splits."""
    for file in find_files(path, "data/data_full.json"):
        parts = json.loads(file.read_text(encoding="utf-8")).values()
        yield from _utterances((command for part in parts for command, _ in part), "clinc")


def read_wikipedia(path: str | Path) -> Iterator[Utterance]:
    """The Wikipedia sentences that come with CLINC150: lower case, with no punctuation."""
    for file in find_files(path, "data/all_wiki_sents.txt"):
        yield from _utterances(file.read_text(encoding="utf-8").splitlines(), "wikipedia")


def read_onestop(path: str | Path) -> Iterator[Utterance]:
    """The paragraphs of OneStopEnglish's news articles, at each reading level."""
    for file in find_files(path, "Texts-SeparatedByReadingLevel/*-Txt/*.txt"):
        lines = file.read_text(encoding="utf-8", errors="replace").replace("\ufeff", "").splitlines()
        paragraphs = (line for line in lines if line.strip() not in _LEVEL_NAMES)
        yield from _utterances(paragraphs, file.name.removesuffix(".txt"))


def _utterances(texts: Iterable[str], source: str) -> Iterator[Utterance]:
    for text in texts:
        if any(map(str.isalnum, text)):
            words = split_words(text)
            yield Utterance(words, source, sentence_breaks(words))
