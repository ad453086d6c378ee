import csv
import io
import os
import zipfile
from pathlib import Path

import pytest

from spacy_disfluency.corpora import swda
from spacy_disfluency.corpora.markup import parse
from spacy_disfluency.corpora.problems import Problems
from spacy_disfluency.corpora.trees import paper_counts

DATA = Path(os.environ.get("SPACY_DISFLUENCY_DATA", "no-data")) / "swda.zip"


@pytest.fixture
def call(tmp_path):
    """Zip rows of (act tag, caller, text[, trees, tree numbers]) in the upstream layout."""

    def write(*rows):
        table = io.StringIO()
        csv.writer(table).writerows([("act_tag", "caller", "text", "trees", "ptb_treenumbers"), *rows])
        with zipfile.ZipFile(tmp_path / "swda.zip", "w") as archive:
            archive.writestr("swda/sw00utt/sw_0001_2001.utt.csv", table.getvalue())
            archive.writestr("swda/sw00utt/sw_0002_4300.utt.csv", table.getvalue())
            archive.writestr("__MACOSX/swda/sw00utt/sw_0001_2001.utt.csv", b"\xff\x00")
        return tmp_path / "swda.zip"

    return write


def words_of(path):
    return [turn.words for turn in swda.read_turns(path, "train", Problems())]


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("<Cough> # {F ((Uh)), } # we (( )) ran <laughter>. / *[[a [note] + /]]", "{F Uh, } we ran."),
        ("[[I, + I,] +] {D you know,} {door} ran./", "[ [ I, + I, ] + ] {D you know, } ran."),
        ("<Noise>. Did it? <<very faint>>. /", "Did it?"),
        ("-- [ a we-, + a well-fed ] cat, - /", "[ a we-, + a well-fed ] cat,"),
    ],
)
def test_only_speech_is_read(call, text, markup):
    assert words_of(call(("sd", "A", text))) == [parse(markup).words]


def test_a_repair_is_joined_across_the_listeners_turns(call):
    path = call(
        ("sd", "A", "We took [ the, + -/"),
        ("b", "B", "[ Yes, + yes. ] /"),
        ("sd", "A", "{F uh, } the ] bus --"),
        ("b", "B", "Right. /"),
        ("+", "A", "-- home. /"),
    )
    expected = ["We took [ the, + {F uh, } the ] bus home.", "[ Yes, + yes. ]", "Right."]
    assert words_of(path) == [parse(text).words for text in expected]


def test_a_bracket_that_never_closes_labels_nothing(call):
    path = call(
        ("sd", "A", "Fine. /"),
        ("sd", "A", "[ We ran. /"),
        ("b", "B", "Yes. /"),
        ("sd", "A", "[ I, + I ] hid. /"),
    )
    problems = Problems()
    turns = list(swda.read_turns(path, "train", problems))
    assert [turn.labelled for turn in turns] == [False, True, True]
    assert [word.text for turn in turns for word in turn.words if word.kind] == ["I"]
    assert list(map(str, problems)) == ["sw_0001_2001.utt.csv:3: '[' is never closed"]


@pytest.mark.parametrize("opening", ["So we, we left. /", "{F Uh, } [ we, + we ] left. /"])
def test_a_call_that_is_not_marked_throughout_is_unlabelled(call, opening):
    path = call(("sd", "A", opening), ("sd", "B", "Uh, I, I stayed. /"))
    assert [turn.labelled for turn in swda.read_turns(path, "train", Problems())] == [False, False]


def test_a_tree_that_spans_rows_is_read_once(call):
    long, short = "(S (EDITED (PRP We)) (PRP we) (VBD ran))", "(INTJ (UH Yes))"
    path = call(("sd", "A", "", long, "9"), ("x", "B", ""), ("+", "A", "", f"{long}|||{short}", "9|||10"))
    sentences = list(swda.read_trees(path, "train", Problems()))
    assert [sentence.words for sentence in sentences] == [parse("[ We + ] we ran").words, parse("Yes").words]


@pytest.mark.skipif(not DATA.exists(), reason="SPACY_DISFLUENCY_DATA names no folder with swda.zip")
@pytest.mark.parametrize(
    ("split", "counts"),
    [
        pytest.param("train", (496, 83_822, 648_098, 32_849), marks=pytest.mark.slow),
        ("dev", (52, 5_331, 47_976, 3_083)),
        ("test", (63, 6_818, 57_868, 3_444)),
    ],
)
def test_counts_of_the_real_corpus(split, counts):
    assert paper_counts(trees for _, trees in swda.read_parses(DATA, split, Problems())) == counts
