"""The `spacy-disfluency` command. It imports spaCy only once there is work to do."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .kinds import DEFAULT_REMOVE, KINDS

if TYPE_CHECKING:
    from .jobs import Found
    from .transcripts.cleaner import Cleaner

T = TypeVar("T")

_STANDARD = Path("-")
_SETTINGS = ("pipeline", "lang", "preset", "remove", "threshold", "keep", "base_model")


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 if all went well, 1 if a file failed, and 2 if the call itself is wrong."""
    parser = _parser()
    args = parser.parse_args(argv)
    if not args.inputs and sys.stdin.isatty():
        parser.error("name a file or a folder, or pipe text in")
    args.inputs = args.inputs or [_STANDARD]
    try:
        return args.run(args)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ImportError) as error:
        print(f"spacy-disfluency: {_describe(error)}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "inputs", nargs="*", type=Path, metavar="IN", help="files or folders (default: standard input)"
    )
    option = common.add_argument_group("what goes").add_argument
    option(
        "--remove",
        type=_items,
        action="extend",
        metavar="KINDS",
        help=f"comma-separated, from {', '.join(KINDS)} (default: {','.join(DEFAULT_REMOVE)})",
    )
    option("--threshold", type=float, metavar="P", help="cut only what is at least this sure (default: 0.5)")
    option(
        "--keep", type=_items, action="extend", metavar="WORDS", help="comma-separated words that never go"
    )
    option("--keep-file", type=Path, metavar="FILE", help="the same, with a word or phrase on each line")
    option = common.add_argument_group("the model").add_argument
    option("--preset", metavar="NAME", help="a bundled model: fast (default), accurate or open")
    option("--lang", metavar="CODE", help="clean as this language (default: what the file declares, else en)")
    option("--pipeline", metavar="NAME", help="your own spaCy pipeline, by name or folder")
    option(
        "--base-model", metavar="NAME", help="the name or folder of the transformer under the accurate preset"
    )
    option = common.add_argument_group("the input").add_argument
    option("--format", help="text, vtt, srt, json, jsonl, csv or tsv (default: found from the file)")
    option("--field", metavar="NAME", help="the column or key that holds the text, in CSV, TSV and JSONL")

    parser = argparse.ArgumentParser(
        prog="spacy-disfluency", description="Remove fillers, repeats and corrections from transcripts."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    clean = commands.add_parser("clean", parents=[common], help="write the same file, cleaned")
    clean.set_defaults(run=_clean)
    target = clean.add_mutually_exclusive_group().add_argument
    target("-o", "--output", metavar="OUT", help="a file, or a folder for several (default: standard output)")
    target("--in-place", action="store_true", help="overwrite the input")
    clean.add_argument(
        "--review", type=Path, metavar="HTML", help="also write a page that shows what was cut"
    )
    clean.add_argument(
        "--edits", type=Path, metavar="JSON", help="also list the cuts, with offsets and times"
    )
    show = commands.add_parser("show", parents=[common], help="show what would be cut")
    show.set_defaults(run=_show)
    show.add_argument("--color", choices=("auto", "always", "never"), default="auto")
    return parser


def _clean(args: argparse.Namespace) -> int:
    from .files import clean_file
    from .jobs import Job, plan

    has_folder = any(path.is_dir() for path in args.inputs)
    if has_folder and not (args.output or args.in_place):
        raise ValueError("a folder needs -o FOLDER or --in-place")
    output = None if args.in_place else Path(args.output or _STANDARD)
    many = has_folder or len(args.inputs) > 1
    if args.output and args.output.endswith(("/", os.sep)):
        Path(args.output).mkdir(parents=True, exist_ok=True)
    files = _find(args.inputs, [path for path in (output, args.review, args.edits) if path])
    jobs, cleaner = plan(files, many, output, args.review, args.edits), _cleaner(args)

    def run(job: Job) -> None:
        options = {"format": args.format, "field": args.field, "in_place": args.in_place}
        clean_file(job.path, job.output, review=job.review, edits=job.edits, cleaner=cleaner, **options)

    return _run_each(jobs, run, progress=many and output != _STANDARD)


def _show(args: argparse.Namespace) -> int:
    from .files import read_cleaned
    from .review.terminal import review_lines
    from .transcripts.output import open_output

    files, cleaner = _find(args.inputs), _cleaner(args)
    colour = args.color == "always" or (
        args.color == "auto" and sys.stdout.isatty() and not os.getenv("NO_COLOR")
    )

    def run(found: "Found") -> None:
        lines = review_lines(read_cleaned(found.path, cleaner, args.format, args.field), colour)
        with open_output(_STANDARD) as output:
            for part in ([f"==> {found.path} <=="] if len(files) > 1 else [], lines):
                output.writelines(f"{line}\n".encode(sys.stdout.encoding, "replace") for line in part)

    return _run_each(files, run, progress=False)


def _find(inputs: Sequence[Path], leave_out: Sequence[Path] = ()) -> list["Found"]:
    from .jobs import find_files

    files, skipped = find_files(inputs, leave_out)
    if skipped:
        types = ", ".join(sorted({path.suffix.lower() or "no suffix" for path in skipped}))
        print(f"spacy-disfluency: skipped {len(skipped)} of no known type ({types})", file=sys.stderr)
    if not files:
        raise ValueError(f"no transcripts in {', '.join(map(str, inputs))}")
    return files


def _cleaner(args: argparse.Namespace) -> "Cleaner":
    from .transcripts.cleaner import Cleaner
    from .transcripts.source import open_source

    if args.keep_file:
        with open_source(args.keep_file) as source:
            args.keep = [*(args.keep or ()), *source.read().splitlines()]
    cleaner = Cleaner(**{name: value for name in _SETTINGS if (value := getattr(args, name)) is not None})
    gc.freeze()  # Else parsing a large file makes the collector walk all of spaCy and PyTorch.
    return cleaner


def _run_each(jobs: Sequence[T], run: Callable[[T], None], progress: bool) -> int:
    """A file that fails gets one line, and the others are still done."""
    from tqdm import tqdm

    status = 0
    for job in tqdm(jobs, unit="file", disable=None if progress else True):
        try:
            run(job)
        except BrokenPipeError:
            raise
        except (ValueError, OSError) as error:
            tqdm.write(f"spacy-disfluency: {_describe(error)}", file=sys.stderr)
            status = 1
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split())


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
