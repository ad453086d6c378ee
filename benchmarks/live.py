"""Live cleaning against cleaning whole turns: accuracy, delay, time for each word, and memory.

    python benchmarks/live.py FILE [--turns N] [--preset fast] [--lookahead 3] [--sentences]

FILE has a label for each word, as docs/accuracy.md describes. Each turn is fed word by word, then flushed.
"""

import argparse
import gzip
import json
import os
import random
import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import psutil

from spacy_disfluency import LiveCleaner

WORD = re.compile(r"\w+(?:['’]\w+)*")


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def places(kept: Sequence[str], said: Sequence[str]) -> list[int]:
    """The earliest place where each kept word can have been said. Fails unless words were only deleted."""
    found: list[int] = []
    for word in kept:
        found.append(said.index(word, found[-1] + 1 if found else 0))
    return found


def removed_words(text: str, cleaned: str) -> set[int]:
    """Offsets of the words that went, judged by the two texts alone. Of a repeat, the last copy stays."""
    starts = [word.start() for word in WORD.finditer(text)][::-1]
    return set(starts) - {starts[i] for i in places(words_of(cleaned)[::-1], words_of(text)[::-1])}


def accuracy(records: list[dict], removed: list[set[int]]) -> str:
    counts = Counter(
        (label != "K", start in gone)
        for record, gone in zip(records, removed, strict=True)
        for start, _, label in record["words"]
        if label != "?"
    )
    hits, lost, missed = counts[True, True], counts[False, True], counts[True, False]
    f, per_1000 = 200 * hits / (2 * hits + lost + missed), 1000 * lost / (lost + counts[False, False])
    return f"removed_f {f:.2f}, lost_per_1000 {per_1000:.2f}"


def delays(fed: list[str], finals: list[str]) -> list[int]:
    """How many more words were fed before each was final. A cut word waits for the next one that stays."""
    said = [(step, word) for step, piece in enumerate(fed) for word in words_of(piece)]
    kept = [(step, word) for step, piece in enumerate(finals) for word in words_of(piece)]
    ends = places([word for _, word in kept], [word for _, word in said])
    final_at = [*(step for step, _ in kept), len(fed) - 1]
    return [final_at[np.searchsorted(ends, i)] - step for i, (step, _) in enumerate(said)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--turns", type=int, help="take a seeded sample of so many")
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--lookahead", type=int, default=3)
    parser.add_argument("--sentences", action="store_true")
    args = parser.parse_args()
    with (gzip.open if args.file.suffix == ".gz" else open)(args.file, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    records = random.Random(0).sample(records, min(args.turns or len(records), len(records)))
    texts = [record["text"] for record in records]
    live = LiveCleaner(preset=args.preset, lookahead=args.lookahead, sentences=args.sentences)

    removed, waits, costs, changes = [], [], [], 0
    for text in texts:
        fed, finals, tail = text.split(), [], ""
        for word in fed:
            started = time.process_time()
            update = live.feed_word(word)
            costs.append(1000 * (time.process_time() - started))
            changes += not (update.final + update.tail).startswith(tail)
            finals.append(update.final)
            tail = update.tail
        finals[-1] += live.flush()
        removed.append(removed_words(text, "".join(finals)))
        waits += delays(fed, finals)

    offline = [
        {at for token in doc if token._.is_disfluent for at in range(token.idx, token.idx + len(token))}
        for doc in live.nlp.pipe(texts)
    ]
    print(f"{len(records):,} turns, {len(costs):,} words")
    print(f"whole turns: {accuracy(records, offline)}")
    print(f"live:        {accuracy(records, removed)}")
    print(f"further words until final: mean {np.mean(waits):.2f}, 95% within {np.percentile(waits, 95):.0f}")
    print(f"ms for each word: mean {np.mean(costs):.2f}, 99% within {np.percentile(costs, 99):.2f}")
    print(f"text already shown in the tail changes at {100 * changes / len(costs):.1f}% of words")

    megabytes = []
    for n, text in enumerate(texts):
        live.feed(f"{text} name{n} ")  # A word never seen before, as real speech brings
        megabytes.append(psutil.Process().memory_info().rss / 2**20)
    quarters = ", ".join(
        f"{part.max():.0f}" for part in np.array_split(np.array(megabytes), min(4, len(texts)))
    )
    print(f"all as one turn that is never flushed, peak MB in each quarter: {quarters}")


if __name__ == "__main__":
    main()
