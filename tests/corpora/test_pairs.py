from itertools import combinations, groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_disfluency.corpora import characters
from spacy_disfluency.corpora.alignment import find_cuts
from spacy_disfluency.corpora.markup import parse
from spacy_disfluency.corpora.own import OwnFiles
from spacy_disfluency.corpora.pairs import Unexplained, label_pair
from spacy_disfluency.training.references import reference_marks


def label(verbatim, cleaned, lang="en"):
    return list(label_pair(verbatim, cleaned, lang, OwnFiles(lang).is_pause))


@given(st.text("abu", max_size=8), st.text("abu", max_size=4))
def test_cuts_are_the_fewest_and_earliest_of_all(verbatim, cleaned):
    def runs(kept):
        groups = groupby(range(len(verbatim)), key=lambda i: i in kept)
        return [list(group) for is_kept, group in groups if not is_kept]

    def rank(kept):
        return sum(any(verbatim[i] != "u" for i in run) for run in runs(kept)), [-i for i in reversed(kept)]

    ways = combinations(range(len(verbatim)), len(cleaned))
    best = min((way for way in ways if "".join(verbatim[i] for i in way) == cleaned), key=rank, default=None)
    cuts = find_cuts(verbatim, cleaned, "u".__eq__)
    assert cuts is None if best is None else list(map(list, cuts)) == runs(best)


@pytest.mark.parametrize(
    ("markup", "cleaned"),
    [
        ("{F Um, } fly [ to Boston, + {E no wait, } to Denver ].", "Fly to Denver."),
        ("[ I went, + I {F uh } went ] home.", "I went home"),
        ("[ I really, + I really ] like [ it, it, + it ].", "I really like it."),
        ("It was, {D you know, } [ the, + the ] end.", "It was the end."),
        ("[ So I, + so we ] left, you know.", "So we left, you know."),
        ("Send it [ to Bob. + {E Sorry, } to Ann ].", "Send it to Ann."),
        ("{F Um. }", ""),
        ("Uh, nothing goes [inaudible] here.", "uh nothing goes here"),
    ],
)
def test_a_pair_reads_as_its_markup(markup, cleaned):
    expected = parse(markup)
    (got,) = label(expected.text, cleaned)
    assert (got.text, reference_marks(got.words)) == (expected.text, reference_marks(expected.words))


def test_stutters_labels_and_mandarin():
    (got,) = label("ANN: W-w-what is it?", "What is it?")
    assert [word.text for word in got.words if word.kind] == ["W", "w"]
    expected = characters.parse("{F呃，}[我们+我们]用Python写。")
    (got,) = label(expected.text, "我们用Python写。", "zh")
    assert reference_marks(got.words) == reference_marks(expected.words)


@pytest.mark.parametrize("cue", ["不对", "我是说", "说错了"])
def test_a_mandarin_cue_is_an_editing_term(cue):
    (got,) = label(f"周一，{cue}，周二开会。", "周二开会。", "zh")
    assert "".join(word.text for word in got.words if word.kind == "reparandum") == "周一"


def test_twins_that_wrap_differently_are_aligned_whole(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Last night, um, we had\ndinner with the, the neighbours who\nlive next door."
    )
    (tmp_path / "b.txt").write_text("Last night we had dinner with\nthe neighbours who live next\ndoor.")
    files = OwnFiles()
    got = files.twins(tmp_path / "a.txt", tmp_path / "b.txt")
    assert [word.text for piece in got for word in piece.words if word.kind] == ["um", "the"]
    assert not files.problems


@pytest.mark.parametrize(
    ("verbatim", "cleaned", "reason"),
    [
        ("We're gonna, um, go.", "We're going to go.", "'going to'"),
        ("Today we left.", "We left today.", "moves"),
        ("Thank you so much. We left.", "We left.", "the whole of 'Thank you so much.'"),
        ("We left", "", "the whole of"),
        ("", "We left.", "no verbatim"),
        ("We " + "talked and talked " * 7 + "left.", "We left.", "over 20"),
    ],
)
def test_what_deletion_cannot_explain_gets_no_labels(verbatim, cleaned, reason):
    (got,) = label(verbatim, cleaned)
    assert isinstance(got, Unexplained) and reason in got.reason


def test_a_reworded_sentence_costs_only_itself():
    first, fault, last = label(
        "We, we left early. Um, he's gonna stay there. Then, uh, it rained.",
        "We left early. He's going to stay there. Then it rained.",
    )
    assert (first.text, fault.start, last.text) == ("We, we left early.", 19, "Then, uh, it rained.")


def test_a_long_text_without_stops_is_split():
    cleaned = [f"w{i}" for i in range(3000)]
    verbatim = [word if i % 17 else f"{word} uh {word}" for i, word in enumerate(cleaned)]
    pieces = label(" ".join(verbatim), " ".join(cleaned))
    assert max(len(piece.words) for piece in pieces) < 130
    assert [word.text for piece in pieces for word in piece.words if not word.kind] == cleaned
