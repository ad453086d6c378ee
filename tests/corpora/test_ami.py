import pytest

from spacy_disfluency.corpora.ami import read_turns
from spacy_disfluency.corpora.markup import parse
from spacy_disfluency.corpora.problems import Problems


def link(first, last=None):
    return f'<nite:child href="words.xml#id(w{first}){f"..id(w{last})" if last else ""}"/>'


def dsfl(code, *children):
    return f'<dsfl><nite:pointer href="dsfl-types.xml#id(ami_dsfl_{code})"/>{"".join(children)}</dsfl>'


def element(index, token):
    if token == "*":
        return f'<vocalsound nite:id="w{index}"/>'
    return f'<w nite:id="w{index}" trunc="{str(token.endswith("-")).lower()}">{token.rstrip("-")}</w>'


@pytest.fixture
def meeting(tmp_path):
    def write(name, text, layer=None, segments=None):
        tokens = text.split()
        layers = {
            "words": [element(index, token) for index, token in enumerate(tokens)],
            "segments": [f"<segment>{link(*span)}</segment>" for span in segments or [(0, len(tokens) - 1)]],
            "disfluency": layer,
        }
        for kind, nodes in layers.items():
            if nodes is not None:
                (tmp_path / kind).mkdir(exist_ok=True)
                root = ['<nite:root xmlns:nite="http://nite.sourceforge.net/">', *nodes, "</nite:root>"]
                (tmp_path / kind / f"{name}.A.{kind}.xml").write_text("\n".join(root))
        return tmp_path

    return write


def test_nested_edits_and_fillers(meeting):
    repeat = dsfl(12, dsfl(19, link(1)), dsfl(18, link(2)))
    replace = dsfl(13, dsfl(19, repeat, link(3)), dsfl(4, link(5)), dsfl(18, link(6, 7)))
    path = meeting("ES2002a", "Well the the knob * sorry the T_V_s , um .", [dsfl(3, link(0)), replace])
    (turn,) = read_turns(path, "train", Problems())
    assert turn.words == parse("{D Well } [ [ the + the ] knob + {E sorry } the TVs, ] {F um. }").words
    assert (turn.source, turn.labelled) == ("ES2002a", True)


def test_a_mistake_of_grammar_is_not_a_disfluency(meeting):
    path = meeting("ES2002a", "it work", [dsfl(7, dsfl(19, link(1)), dsfl(18))])
    assert [turn.words for turn in read_turns(path, "train", Problems())] == [parse("it work").words]


@pytest.mark.parametrize("layer", [None, []])
def test_segments_without_a_layer(meeting, layer):
    path = meeting("EN2001a", "Yes . A bu- button . * Good", layer, [(0, 5), (6,), (7,)])
    first, second = read_turns(path, "train", Problems())
    assert (first.text, first.breaks, second.text) == ("Yes. A bu button.", (1,), "Good")
    assert [word.text for word in first.words if word.fragment] == ["bu"]
    assert not first.labelled


def test_splits(meeting):
    names = {"train": "IS1001a", "dev": "IS1003b", "test": "TS3006c"}
    (path,) = {meeting(name, "Hello there") for name in names.values()}
    for split, name in names.items():
        assert [turn.source for turn in read_turns(path, split, Problems())] == [name]


def test_a_dead_link_is_reported_once(meeting):
    path = meeting("ES2002a", "we we", [dsfl(3, link(0)), dsfl(12, dsfl(19, link(9)))])
    problems = Problems()
    list(read_turns(path, "train", problems))
    assert list(map(str, problems)) == ["ES2002a.A.disfluency.xml:3: a link points at no word"]
