"""Render utterances in their views, and write them as DocBins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import minibatch

from ..corpora.utterance import Utterance
from . import views
from .references import make_reference
from .sources import Mix

CHUNK_SIZES = (30, 60, 100)


def training_views(utterances: Sequence[Utterance], mix: Mix, rng: Random) -> list[Utterance]:
    """One pass over the corpus, shuffled, each piece in a random view."""
    shown = []
    for utterance in utterances:
        view = rng.choices(list(mix), list(mix.values()))[0]
        if views.needs_its_spelling(utterance):
            view = views.as_transcribed
        size = 1 if view is views.as_in_paper else rng.choice(CHUNK_SIZES)
        shown += [view(chunk, rng) for chunk in views.chunks(utterance, size)]
    rng.shuffle(shown)
    # A third of a conversation's turns are "Yeah." and "Uh-huh.", and a few of them teach as much as all.
    return [u for u in shown if len(u.words) > 2 or any(w.kind for w in u.words) or rng.random() < 0.15]


def evaluation_views(utterances: Iterable[Utterance], mix: Mix) -> Iterator[Utterance]:
    (view,) = mix
    if view is views.as_in_paper:
        utterances = (sentence for utterance in utterances for sentence in views.chunks(utterance, 1))
    return (view(utterance, Random(0)) for utterance in utterances)


def write_docs(nlp: Language, utterances: Iterable[Utterance], path: Path, tagged: float = 0.0) -> int:
    """Write the references, a share of them tagged by `nlp`, and count their words.

    A model that sees Docs with tags and Docs without them serves pipelines of both kinds.
    """
    docs, words = DocBin(attrs=["TAG"]), 0
    for batch in minibatch((utterance for utterance in utterances if utterance.words), 2000):
        references = [make_reference(nlp, utterance) for utterance in batch]
        cut = round(tagged * len(references))
        for doc in chain(nlp.pipe(references[:cut]), references[cut:]):
            docs.add(doc)
        words += sum(len(utterance.words) for utterance in batch)
    path.parent.mkdir(parents=True, exist_ok=True)
    docs.to_disk(path)
    return words
