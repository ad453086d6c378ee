"""Words per second on one core, beside the tok2vec and tagger of en_core_web_sm.

    python benchmarks/speed.py TEXTS [--preset fast]

TEXTS has one turn a line, as plain text or as JSON with a "text" key, and may be gzipped. Each timing uses
a new pipeline, so the tokenizer's cache is cold, and counts processor time.
"""

import argparse
import gzip
import json
import os
import resource
import statistics
import time
from collections.abc import Callable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

import spacy
from spacy.language import Language


def read_texts(path: Path) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line)["text"] if line.startswith("{") else line.strip() for line in file]


def ours(preset: str) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("disfluency", config={"preset": preset})
    return nlp


def tagger() -> Language:
    return spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])


def rate(nlp: Language, texts: list[str], singly: bool, use: Callable[..., object]) -> float:
    nlp("Load the weights.")
    started = time.process_time()
    for doc in map(nlp, texts) if singly else nlp.pipe(texts):
        use(doc)
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--turns", type=int, help="read only so many")
    parser.add_argument("--characters", type=int, default=1_000_000, help="the length of the long text")
    args = parser.parse_args()
    texts = read_texts(args.texts)[: args.turns]
    joined = " ".join(texts)
    long_text = " ".join([joined] * (args.characters // len(joined) + 1))[: args.characters]

    # First, while the process's peak is still this pipeline's own
    nlp = ours(args.preset)
    nlp("Load the weights.")
    before = peak_megabytes()
    for text in long_text[: len(long_text) // 4], long_text:
        speed = rate(nlp, [text], True, lambda doc: doc._.fluent_text)
        print(
            f"one text of {len(text):,} characters: {speed:,.0f} words/s, {peak_megabytes() - before:.0f} MB"
        )

    for name, sample, singly in ("nlp.pipe", texts, False), ("nlp(text)", texts[:1000], True):
        pairs = [
            (
                rate(ours(args.preset), sample, singly, lambda doc: doc._.fluent_text),
                rate(tagger(), sample, singly, len),
            )
            for _ in range(args.runs)
        ]
        mine, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(a / b for a, b in pairs)
        print(f"{name}: {mine:,.0f} words/s, tagger {theirs:,.0f}, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
