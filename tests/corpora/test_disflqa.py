import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_disfluency.corpora.disflqa import read_pairs
from spacy_disfluency.corpora.markup import parse
from spacy_disfluency.corpora.problems import Problems


def read(fluent, disfluent, problems=None):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dev.json").write_text(json.dumps({"q1": {"original": fluent, "disfluent": disfluent}}))
        return list(read_pairs(folder, "dev", Problems() if problems is None else problems))


@pytest.mark.parametrize(
    ("fluent", "markup"),
    [
        ("Who built the mill there?", "Who built [ the dam, + {E no wait, } the mill ] there?"),
        ("Where is the mill?", "[ When + {E or } {F uh } {E make that } where ] is the mill?"),
        ("Is the old mill open?", "Is [ the mill + {E sorry } the old mill ] open?"),
        ("Who built it?", "[ How tall was that tower + {E scratch that } ] who built it?"),
        ("Who built it?", "[ Why + who ] built it?"),
        ("Who built it?", "Who {F um } {D well } built it?"),
    ],
)
def test_a_pair_reads_as_its_markup(fluent, markup):
    expected = parse(markup)
    assert [u.words for u in read(fluent, expected.text)] == [expected.words, parse(fluent).words]


@pytest.mark.parametrize(
    "disfluent", ["Who built the dam, no, I mean mill, or dug it?", "Who built the mill?"]
)
def test_without_one_cut_only_the_fluent_twin_is_read(disfluent):
    assert [utterance.text for utterance in read("Who built the mill?", disfluent)] == ["Who built the mill?"]


def test_a_missing_question_is_reported():
    problems = Problems()
    assert read("Who?", "", problems) == []
    assert len(problems) == 1


words = st.lists(st.sampled_from(["who", "the", "mill", "no", "uh", "or"]), min_size=1, max_size=5)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(words, words, st.integers(0, 5))
def test_what_is_unlabelled_is_the_fluent_twin(fluent, extra, at):
    disfluent, _ = read(" ".join(fluent), " ".join(fluent[:at] + extra + fluent[at:]))
    assert [word.text for word in disfluent.words if not word.kind] == fluent
