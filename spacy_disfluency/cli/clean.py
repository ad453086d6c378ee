"""`spacy-disfluency clean`."""

import argparse
import os
from pathlib import Path

from . import options
from .messages import report
from .options import STANDARD_STREAM


def add_parser(commands: options.Commands) -> None:
    parser = commands.add_parser("clean", help="write the same file, cleaned")
    parser.set_defaults(run=run)
    target = parser.add_mutually_exclusive_group().add_argument
    target("-o", "--output", metavar="OUT", help="a file, or a folder for several (default: standard output)")
    target("--in-place", action="store_true", help="overwrite the input")
    option = parser.add_argument
    option("--review", type=Path, metavar="HTML", help="also write a page that shows what was cut")
    option("--edits", type=Path, metavar="JSON", help="also list the cuts, with offsets and times")
    options.add_cut_options(parser)
    options.add_model_options(parser)
    options.add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..files import clean_file
    from ..jobs import Job, attempt, plan

    has_folder = any(path.is_dir() for path in args.inputs)
    if has_folder and not (args.output or args.in_place):
        raise ValueError("a folder needs -o FOLDER or --in-place")
    output = None if args.in_place else Path(args.output or STANDARD_STREAM)
    many = has_folder or len(args.inputs) > 1
    if args.output and args.output.endswith(("/", os.sep)):
        Path(args.output).mkdir(parents=True, exist_ok=True)
    files = options.find_inputs(args.inputs, [path for path in (output, args.review, args.edits) if path])
    jobs, cleaner = plan(files, many, output, args.review, args.edits), options.make_cleaner(args)

    def clean(job: Job) -> None:
        reading = {"format": args.format, "field": args.field, "in_place": args.in_place}
        clean_file(job.path, job.output, review=job.review, edits=job.edits, cleaner=cleaner, **reading)

    outcomes = (attempt(clean, job) for job in jobs)
    return report(outcomes, len(jobs), progress=many and output != STANDARD_STREAM)
