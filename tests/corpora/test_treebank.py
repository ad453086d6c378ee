import shutil
from pathlib import Path

import pytest

from spacy_disfluency.corpora.problems import Problems
from spacy_disfluency.corpora.treebank import read_dps, read_mrg

ROOT = Path(__file__).parents[1] / "fixtures" / "treebank3"


def labels(utterances):
    return [
        (word.text, word.after, word.edit is not None, bool(word.mends), word.fragment)
        for utterance in utterances
        for word in utterance.words
    ]


def test_dps_turns_and_their_reparanda():
    turns = [turn for turn in read_dps(ROOT, "train", Problems()) if turn.source == "sw2001"]
    assert [(turn.text, " ".join(word.text for word in turn.words if word.edit)) for turn in turns] == [
        ("Um, we, we sold, I mean, we lent the canoe. But it's,", "we we sold"),
        ("Well, th-, kayaks don't leak.", "th"),
        ("Yeah. It's had a, a hole for years.", "a"),
        ("Did you try any thing on it?", ""),
        ("We tried ta-, tape it was cheap and glue and/or wax.", "ta"),
        ("You, you know, my brother's boat is green too", "You"),
        ("Uh-huh.", ""),
        ("And he paddled to the, uh, to the island in it.", "to the"),
        ("Right.", ""),
        ("That was, that is a long trip.", ""),
        ("It takes two, uh, three hours.", "two"),
        ("Oh, I would need a sandwich, a big sandwich.", "a sandwich"),
        ("We always take some apples.", ""),
        ("And I, I think there is a lighthouse.", "I"),
    ]
    assert turns[0].breaks == (10,)
    assert [word.text for turn in turns for word in turn.words if word.fragment] == ["th", "ta"]


def test_a_bad_bracket_costs_one_turn_and_is_reported_at_its_line():
    problems = Problems()
    unlabelled = [turn.text for turn in read_dps(ROOT, "train", problems) if not turn.labelled]
    assert unlabelled == ["That was, that is a long trip.", "We always take some apples."]
    lines = (ROOT / "dysfl/dps/swbd/2/sw2001.dps").read_text().splitlines()
    assert [(p.file, lines[p.line - 1].split()[-3]) for p in problems] == [
        ("sw2001.dps", "trip/NN"),
        ("sw2001.dps", "apples/NNS"),
    ]
    assert problems.counts() == {"'[' is never closed": 1, "']' has no '['": 1}
    assert f"sw2001.dps:{next(iter(problems)).line}: '[' is never closed" in problems.report()


@pytest.mark.parametrize(("split", "call"), [("dev", "sw4501"), ("test", "sw4001")])
def test_the_two_formats_agree(split, call):
    problems = Problems()
    turns, sentences = list(read_dps(ROOT, split, problems)), list(read_mrg(ROOT, split, problems))
    assert labels(turns) == labels(sentences) != []
    assert {utterance.source for utterance in turns + sentences} == {call}
    assert not problems


def test_mrg_trusts_edited_over_broken_brackets():
    sentences = {
        s.text: [word.text for word in s.words if word.edit] for s in read_mrg(ROOT, "train", Problems())
    }
    assert sentences["That was, that is a long trip."] == ["That", "was"]
    assert sentences["We always take some apples."] == []
    assert sentences["And he paddled to the, uh, to the island in it."] == ["to", "the"]
    assert not any("Speaker" in text or "MUMBLE" in text for text in sentences)


def test_a_broken_tree_does_not_swallow_the_next(tmp_path):
    (tmp_path / "swbd/2").mkdir(parents=True)
    (tmp_path / "swbd/2/sw2002.mrg").write_text("*x* (c) *x*\n( (S (UH Yes)\n  (. .) )\n( (S (UH No) ))\n")
    problems = Problems()
    assert [sentence.text for sentence in read_mrg(tmp_path, "train", problems)] == ["No"]
    assert list(map(str, problems)) == ["sw2002.mrg:2: a tree is never closed"]


def test_a_dps_file_in_another_layout_is_reported(tmp_path):
    (tmp_path / "swbd/2").mkdir(parents=True)
    (tmp_path / "swbd/2/sw2002.dps").write_text("A.1: Hello there. /\n")
    (tmp_path / "swbd/2/sw2003.dps").write_text("===\nSpeakerA1/SYM ./.\nHello/UH there E_S\n")
    problems = Problems()
    list(read_dps(tmp_path, "train", problems))
    assert [(problem.file, problem.line) for problem in problems] == [("sw2002.dps", 1), ("sw2003.dps", 3)]


def test_a_zip_or_an_inner_folder_reads_the_same(tmp_path):
    archive = shutil.make_archive(str(tmp_path / "ldc"), "zip", ROOT.parent, ROOT.name)
    expected = list(read_dps(ROOT, "train", Problems()))
    assert list(read_dps(archive, "train", Problems())) == expected
    assert list(read_dps(ROOT / "dysfl/dps/swbd", "train", Problems())) == expected


def test_a_wrong_path_or_split_is_an_error(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(FileNotFoundError):
            list(read_dps(path, "train", Problems()))
    with pytest.raises(ValueError, match="train, dev, test"):
        list(read_dps(ROOT, "valid", Problems()))
