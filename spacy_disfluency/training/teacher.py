"""Have a trained pipeline label speech, with probabilities in place of hard labels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np
from spacy.language import Language
from spacy.util import minibatch

from ..component import DisfluencyDetector
from ..corpora.utterance import Utterance
from ..layers.batch import Posterior
from ..nn.head import DM, ET, FLUENT, FP, ROLES, R
from ..nn.search import Floats, deletion_probabilities
from .references import word_starts

_SHARD = 2000


def label(teacher: Language, utterances: Iterable[Utterance], cache: Path) -> Iterator[Utterance]:
    """Each shard's result is kept under a hash of its text and the weights, so a stopped run resumes."""
    detector: DisfluencyDetector = teacher.get_pipe("disfluency")  # type: ignore[assignment]
    weights = crc32(detector.to_bytes())
    cache.mkdir(parents=True, exist_ok=True)
    for shard in minibatch(utterances, _SHARD):
        file = cache / f"{weights:08x}-{crc32(' '.join(u.text for u in shard).encode()):08x}.npy"
        if not file.exists():
            np.save(file.with_suffix(".part.npy"), _label_shard(teacher, detector, shard))
            file.with_suffix(".part.npy").replace(file)
        rows = iter(np.load(file).tolist())
        for utterance in shard:
            words = tuple(word._replace(kind=None, roles=tuple(next(rows))) for word in utterance.words)
            yield replace(utterance, words=words)


def _label_shard(teacher: Language, detector: DisfluencyDetector, shard: list[Utterance]) -> Floats:
    batch, posterior = detector.posterior([teacher.make_doc(utterance.text) for utterance in shard])
    origins = zip(shard, batch.words.origins, strict=True)
    starts = np.concatenate([np.add(word_starts(utterance.words), at) for utterance, at in origins])
    roles = np.zeros((len(batch.words) + 1, ROLES), "f")
    roles[:-1, R] = 1  # What the model did not hear is a loop.
    roles[np.searchsorted(batch.words.starts, batch.heard.starts)] = _word_roles(posterior)
    return roles[np.searchsorted(batch.words.starts, starts)]


def _word_roles(posterior: Posterior) -> Floats:
    """The search says whether a word is in an edit, and the roles only say what it is there."""
    deleted = deletion_probabilities(posterior.runs).clip(0, 1)
    roles = posterior.roles.copy()
    cue = roles[:, ET] + roles[:, DM]
    spoken = 1 - roles[:, FP]
    share = cue / (cue + roles[:, R] + 1e-9)
    roles[:, R] = deleted * spoken * (1 - share)
    roles[:, ET] = deleted * spoken * share
    roles[:, DM] = np.minimum((cue - roles[:, ET]).clip(0), spoken * (1 - deleted))
    roles[:, FLUENT] = 1 - roles[:, :FLUENT].sum(1)
    return roles
