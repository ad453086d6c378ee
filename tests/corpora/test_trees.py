import pytest

from spacy_disfluency.corpora.markup import parse
from spacy_disfluency.corpora.trees import paper_counts, parse_tree, tree_utterances

OPEN, PLUS, CLOSE = r"(RM (-DFL- \[))", r"(IP (-DFL- \+))", r"(RS (-DFL- \]))"
YOU_KNOW = "(PRN (S (NP-SBJ (PRP you)) (VP (VBP know))))"


@pytest.mark.parametrize(
    ("tree", "markup"),
    [
        ("(PRP I) (VBP do) (RB n't) (NP (-NONE- *T*-1)) (. .) (-DFL- E_S)", "I don't."),
        ("(, ,) (NNS kids) (POS ') (XX MUMBLEx) (VBG gon) (TO na) (, ,) (. .)", "kids' gonna,"),
        (
            f"(INTJ (UH Well) (, ,) (UH yeah)) (INTJ (UH um)) {YOU_KNOW}",
            "{D Well, } yeah {F um } {D you know }",
        ),
        ("(PRP you) (VBP know) (PRN (S (PRP I) (VBP hope))) (RB well)", "you know I hope well"),
        (
            f"(EDITED {OPEN} (XX w-) {YOU_KNOW} {PLUS}) (UH uh) (PRP we) {CLOSE} (VBD ran)",
            "[ w- {D you know } + {F uh } we ] ran",
        ),
        (f"(EDITED (CC so) {OPEN} (PRP we) {PLUS}) (CC so) (PRP we) {CLOSE}", "[ so we + so we ]"),
        (f"(EDITED {OPEN} (PRP we) {PLUS}) (PRP we)", "[ we + ] we"),
        (f"{OPEN} (PRP we) {PLUS} (PRP we) {CLOSE}", "we we"),
    ],
)
def test_a_tree_reads_as_its_markup(tree, markup):
    (utterance,) = tree_utterances([parse_tree(f"( (S {tree} ))")], "")
    assert utterance == parse(markup)


@pytest.mark.parametrize("text", ["(S (NN a)", "(S (NN a)))", "a (S (NN a))"])
def test_a_broken_tree_is_refused(text):
    with pytest.raises(ValueError, match="tree"):
        parse_tree(text)


def test_paper_counts():
    first = f"(S (UH Uh) (EDITED (PRP it) (BES 's) (NN ca-)) {YOU_KNOW} (XX thuh) (PRP it) (VBD ran) (. .))"
    trees = [parse_tree(first), parse_tree("(INTJ (UH Um) (. .))")]
    assert paper_counts([trees, []]) == (1, 1, 5, 2)
