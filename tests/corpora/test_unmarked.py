"""The corpora that have no disfluency markup: Rev's transcripts and written text."""

import json

from spacy_disfluency.corpora import prose, rev


def write(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text, encoding="utf-8")


def test_rev_turns(tmp_path):
    rows = [
        "token|speaker|punctuation",
        "Sa-|0|",
        "sales|0|",
        "rose|0|",
        "<inaudible>|0|.",
        "Uh|0|,",
        "4.5%|0|.",
    ]
    rows += ["<crosstalk>|1|.", '"Thanks|2|?']
    write(tmp_path, "earnings21/transcripts/nlp_references/7.nlp", "\n".join(rows))
    first, second = rev.read_turns(tmp_path)
    assert (first.text, first.breaks, first.source) == ("Sa- sales rose. Uh, 4.5%.", (3,), "7")
    assert [word.text for word in first.words if word.fragment] == ["Sa"]
    assert second.text == '"Thanks?'
    assert not first.labelled


def test_clinc_and_wikipedia(tmp_path):
    parts = {"train": [["set a timer", "timer"]], "oos_val": [["no, thanks", "oos"]]}
    write(tmp_path, "data/data_full.json", json.dumps(parts))
    write(tmp_path, "data/all_wiki_sents.txt", "the river is long\n\nit floods\n")
    assert [command.text for command in prose.read_clinc(tmp_path)] == ["set a timer", "no, thanks"]
    assert [sentence.text for sentence in prose.read_wikipedia(tmp_path)] == [
        "the river is long",
        "it floods",
    ]


def test_onestop_paragraphs(tmp_path):
    paragraph = "Dr. Oak studies pre- and post-war maps – “old ones.” She has many."
    text = f"\ufeffIntermediate \n{paragraph} \n\nThe end.\n"
    write(tmp_path, "Texts-SeparatedByReadingLevel/Int-Txt/Maps-int.txt", text)
    first, second = prose.read_onestop(tmp_path)
    assert (first.text, first.breaks, second.text) == (paragraph, (9,), "The end.")
    assert first.labelled
    assert not any(word.kind or word.fragment for word in first.words)


def test_masc_loses_its_tags_and_its_speech(tmp_path):
    write(tmp_path, "categories.txt", "spoken/call.txt telephone\nwritten/a.txt blog\nwritten/b.txt email\n")
    write(
        tmp_path, "written/a.txt", "We_PRP wo_MD n’t_RB pay_VB $_$ 5_CD ,_, \"_'' Al_NNP ’_POS s_NN \"_'' ._."
    )
    write(tmp_path, "written/b.txt", "Hello_UH")
    assert [paragraph.text for paragraph in prose.read_masc(tmp_path)] == ['We won’t pay $5, "Al’s".']


def test_state_of_the_union_loses_its_applause(tmp_path):
    write(tmp_path, "state_union/1999-Nobody.txt", "We can, we must. [Applause]\n\nThank you.")
    assert [line.text for line in prose.read_state_union(tmp_path)] == ["We can, we must.", "Thank you."]


def test_revs_test_calls_are_not_read(tmp_path):
    write(
        tmp_path, f"transcripts/nlp_references/{rev.TEST_CALLS[0]}.nlp", "token|speaker|punctuation\nHi|0|."
    )
    assert list(rev.read_turns(tmp_path)) == []


def test_reviews(tmp_path):
    write(
        tmp_path, "products/kettle.txt", "[t]Title\nlid[-2]##it leaks , a lot .\n <Pros>cheap, red</Pros>\n"
    )
    write(tmp_path, "products/README.txt", "## starts a sentence")
    write(tmp_path, "films/pos/1.txt", "it 's long ( too long ) .\n")
    assert [u.text for u in prose.read_product_reviews(tmp_path / "products")] == [
        "it leaks, a lot.",
        "cheap, red",
    ]
    assert [u.text for u in prose.read_movie_reviews(tmp_path / "films", "pos")] == ["it's long (too long)."]
