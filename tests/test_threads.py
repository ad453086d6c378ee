import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spacy

from spacy_disfluency import LiveCleaner

TEXTS = (Path(__file__).parents[1] / "examples/interview.txt").read_text("utf-8").splitlines() * 5


def test_threads_that_share_a_pipeline_agree_with_one_thread(nlp):
    def results(nlp, text):
        doc, live = nlp(text), LiveCleaner(nlp)
        spans = [(s.start, s.end, s.label_, s._.confidence) for group in doc.spans.values() for s in group]
        piped = [each._.fluent_text for each in nlp.pipe([text, text[:30]])]
        fed = [live.feed(text[at : at + 40]) for at in range(0, len(text), 40)]
        return doc._.fluent_text, spans, piped, fed

    shared = spacy.blank("en")  # Its weights load at the first call, so the threads race for that too.
    shared.add_pipe("disfluency")
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(lambda text: results(shared, text), TEXTS))
    finally:
        sys.setswitchinterval(interval)
    assert together == [results(nlp, text) for text in TEXTS]
