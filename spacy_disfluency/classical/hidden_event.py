"""System I: two hidden-event language models find the interruption points, and rules find the onsets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..text.features import NORM, TAG
from ..text.words import Ints, Words
from .chain import Doubles
from .context import BROKEN, STOP, opens_turn, punctuation, spelled_as_pause
from .events import event_posteriors, fit_events
from .fillers import cue_words
from .ngrams import NGrams
from .onsets import spread_to_onsets
from .system import Arrays, Sample

_FRAGMENT = -4


def word_tokens(words: Words) -> Ints:
    """All fragments are one token. A word that ends a sentence is a token of its own."""
    marks = punctuation(words)
    return np.where(marks == BROKEN, _FRAGMENT, words.rows[:, NORM] ^ (marks == STOP))


def tag_tokens(words: Words) -> Ints:
    """A tag, or a cue word itself, with the kind of punctuation after it."""
    norms, marks = words.rows[:, NORM], punctuation(words)
    is_cue = np.isin(norms, cue_words(words.lang)) | spelled_as_pause(words)
    return np.where(marks == BROKEN, _FRAGMENT, np.where(is_cue, norms, words.rows[:, TAG]) ^ marks << 32)


_TOKENS = {"word": word_tokens, "tag": tag_tokens}


@dataclass(frozen=True)
class HiddenEvent:
    """word_weight: the word model's part in the posterior. max_ngrams: how many each model keeps."""

    order: int
    word_weight: float
    max_ngrams: int

    def __post_init__(self) -> None:
        if not (3 <= self.order <= 7 and 0 <= self.word_weight <= 1 and self.max_ngrams > 0):
            raise ValueError(f"Needs an order of 3 to 7, a word_weight of 0 to 1, and some n-grams: {self}")

    def fit(self, samples: Sequence[Sample]) -> Arrays:
        turns = np.concatenate([opens_turn(sample.words.turns) for sample in samples]).cumsum()
        events = np.concatenate([sample.interruptions() for sample in samples])
        arrays = {}
        for name, tokens_of in _TOKENS.items():
            tokens = np.concatenate([tokens_of(sample.words) for sample in samples])
            model = fit_events(tokens, turns, events, self.order, self.max_ngrams)
            arrays |= {f"{name}.{field}": array for field, array in model._asdict().items()}
        return arrays

    def predict(self, arrays: Arrays, words: Words) -> Doubles:
        return spread_to_onsets(words, self.interruptions(arrays, words))

    def interruptions(self, arrays: Arrays, words: Words) -> Doubles:
        """The probability of an interruption point after each word."""
        by_word, by_tag = (
            event_posteriors(
                NGrams._make(arrays[f"{name}.{field}"] for field in NGrams._fields),
                tokens_of(words),
                words.turns,
                self.order,
            )
            for name, tokens_of in _TOKENS.items()
        )
        return self.word_weight * by_word + (1 - self.word_weight) * by_tag
