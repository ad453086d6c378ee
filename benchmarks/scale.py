"""Two processes against one on a large folder, with the memory of each run.

    python benchmarks/scale.py TEXTS [--words 20000000] [--processes 2]

TEXTS is as for speed.py. Its turns are drawn at random into files of 20,000 words, and each gets a word never
seen before, so that a cache with no bound would show. Times are by the clock, and include starting up.
"""

import argparse
import gzip
import json
import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

FILE_WORDS = 20_000
COMMAND = [sys.executable, "-c", "import sys, spacy_disfluency.cli as c; sys.exit(c.main())", "clean"]


def write_folder(folder: Path, texts: list[str], files: int) -> int:
    rng, total = random.Random(0), 0
    folder.mkdir()
    for n in range(files):
        with (folder / f"{n:05}.txt").open("w", encoding="utf-8") as file:
            while total < (n + 1) * FILE_WORDS:
                turn = f"{rng.choice(texts)} name{total}"
                file.write(f"{rng.choice(['Ann', 'Bob'])}: {turn}\n")
                total += len(turn.split())
    return total


def run(folder: Path, output: Path, processes: int, files: int) -> tuple[float, list[float]]:
    """The seconds taken, and the peak megabytes of all the processes during each quarter of the files."""
    started, peaks = time.monotonic(), [0.0] * 4
    call = [*COMMAND, folder, "-o", output, "--processes", str(processes)]
    command = psutil.Popen(call, env=os.environ | {"OMP_NUM_THREADS": "1"})
    while command.poll() is None:
        with suppress(psutil.NoSuchProcess, FileNotFoundError):
            quarter = min(3, 4 * sum(name.endswith(".txt") for name in os.listdir(output)) // files)
            memory = sum(each.memory_info().rss for each in [command, *command.children()])
            peaks[quarter] = max(peaks[quarter], memory / 2**20)
        with suppress(psutil.TimeoutExpired):
            command.wait(0.25)
    if command.returncode:
        sys.exit(command.returncode)
    return time.monotonic() - started, peaks


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--words", type=int, default=20_000_000)
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    with (gzip.open if args.texts.suffix == ".gz" else open)(args.texts, "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["text"] if line.startswith("{") else line.strip() for line in file]
    files = max(1, args.words // FILE_WORDS)
    words = write_folder(scratch / "in", texts, files)
    print(f"{words:,} words in {files:,} files")

    outputs, times = (scratch / "one", scratch / "many"), []
    for output, processes in zip(outputs, (1, args.processes), strict=True):
        seconds, peaks = run(scratch / "in", output, processes, files)
        times.append(seconds)
        memory = ", ".join(f"{peak:.0f}" for peak in peaks)
        print(
            f"-j {processes}: {seconds:.1f} s, {words / seconds:,.0f} words/s, peak MB by quarter: {memory}"
        )
    names, other_names = (sorted(os.listdir(output)) for output in outputs)
    equal = names == other_names and all(
        len({(o / name).read_bytes() for o in outputs}) == 1 for name in names
    )
    print(f"speed-up {times[0] / times[1]:.2f}, outputs {'equal' if equal else 'DIFFER'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
