import pytest

from spacy_disfluency.corpora.conllu import read_sentences
from spacy_disfluency.corpora.problems import Problems
from spacy_disfluency.training.references import reference_marks

# Each row: number, form, head, relation, and "!" for no space after it.
SENTENCE = """
    1 « 4 punct; 2 j' 4 nsubj !; 3 y 4 obj; 4 vais 0 root; 4.1 aller _ _; 5-6 au _ _; 5 à 7 case; 6 le 7 det;
    7 parc 14 reparandum !; 8 , 7 punct; 9 enfin 14 discourse !; 10 , 9 punct; 11-12 au _ _; 11 à 14 case;
    12 le 14 det; 13 ja~ 14 reparandum:x; 14 jardin 4 obl; 15 euh 7 discourse;
    16 bon 7 discourse !; 17 . 4 punct
"""


def lines(sentence):
    rows = [row.split() for row in sentence.split(";")]
    notes = {4: "_", 5: "Lang=fr|SpaceAfter=No"}
    return ["# a comment", *("\t".join([*r[:2], *"____", *r[2:4], "_", notes[len(r)]]) for r in rows), ""]


def read(*sentences):
    problems = Problems()
    text = [line for sentence in sentences for line in lines(sentence)]
    return list(read_sentences(text, "a.conllu", "euh".__eq__, problems)), list(problems)


def marked(utterance):
    text = utterance.text
    marks = reference_marks(utterance.words)
    return [(text[m.start : m.end], m.label, m.repair and text[slice(*m.repair)]) for m in marks]


def test_text_and_labels():
    (utterance,), problems = read(SENTENCE)
    assert (utterance.text, problems) == ("« j'y vais au parc, enfin, au ja~ jardin euh bon.", [])
    assert marked(utterance) == [
        ("au parc", "CORRECTION", "au ja~ jardin"),
        ("enfin", "EDITING_TERM", None),
        ("ja", "REPETITION", "jardin"),
        ("euh", "FILLED_PAUSE", None),
        ("bon", "DISCOURSE_MARKER", None),
    ]


def test_half_a_contraction_stays():
    (utterance,), _ = read("1-2 du _ _; 1 de 3 case; 2 le 3 reparandum; 3 pain 0 root")
    assert (utterance.text, marked(utterance)) == ("du pain", [])


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("1 a 2 dep; 2 b 1 dep", "tree"),
        ("1 a 9 dep", "tree"),
        ("1 a 9 reparandum", "tree"),
        ("1 a 1 reparandum", "tree"),
        ("1 a _ _", "not parsed"),
        ("x a 0 root", "tabs"),
        ("1 a 0 root; 2 a 1 reparandum", "earlier"),
    ],
)
def test_a_broken_sentence_is_reported_and_the_next_is_read(sentence, message):
    utterances, (problem,) = read(sentence, "1 oui 0 root")
    assert [utterance.text for utterance in utterances] == ["oui"]
    assert problem.line == 2 and message in problem.message
