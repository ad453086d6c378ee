from pathlib import Path

import pytest
import spacy

from spacy_disfluency import Cleaner, FluentDoc, read_fluent_docs

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="module")
def later():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "CITY", "pattern": "Denver"}])
    return pipeline


def test_spans_map_back(nlp, later):
    fluent = FluentDoc(nlp(" Um, we saw\r\nthe, uh, station in Denver.\n"), later)
    assert fluent.doc.text == "We saw the station in Denver."
    assert fluent.to_original(fluent.doc[2:4]).text == "the, uh, station"
    assert [fluent.to_original(token).text for token in fluent.doc][:3] == ["we", "saw", "the"]
    assert fluent.to_original(fluent.doc.ents[0]).label_ == "CITY"
    assert fluent.times(fluent.doc[0]) is None
    with pytest.raises(ValueError, match="not from"):
        fluent.to_original(fluent.original[:1])


@pytest.mark.parametrize(
    ("name", "speaker", "times"),
    [("whisper.json", None, (3.6, 4.02)), ("meeting.vtt", "Tom Reyes", (10.3, 15.9))],
)
def test_times_of_words_or_else_of_cues(nlp, later, name, speaker, times):
    turns = read_fluent_docs(EXAMPLES / name, later, cleaner=Cleaner(nlp))
    found = [(t.speaker, t.to_original(ent).text, t.times(ent)) for t in turns for ent in t.doc.ents]
    assert found == [(speaker, "Denver", times)]
