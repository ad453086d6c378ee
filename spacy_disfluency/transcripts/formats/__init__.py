"""One reader for each format, and the choice between them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from ..errors import TranscriptError
from ..passage import Passage
from ..recognisers import read_json
from ..source import Source
from .captions import TIMING, read_srt, read_vtt
from .jsonl import read_jsonl
from .plain import read_plain
from .table import has_header, read_table

READERS: dict[str, Callable[[Source, str | None], Iterable[Passage]]] = {
    "text": lambda source, field: [read_plain(source.read())],
    "vtt": lambda source, field: [read_vtt(source.read())],
    "srt": lambda source, field: [read_srt(source.read())],
    "json": lambda source, field: [read_json(source.read())],
    "jsonl": read_jsonl,
    "csv": lambda source, field: read_table(source, field, ",;\t|"),
    "tsv": lambda source, field: read_table(source, field, "\t,;|"),
}
SUFFIXES = {f".{name}": name for name in READERS} | {".txt": "text", ".md": "text", ".ndjson": "jsonl"}

_SRT = re.compile(rf"(?:\d+\s*)?{TIMING.pattern}")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_JSONL = re.compile(r"\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")
_DOCUMENT = re.compile(r"\{\\rtf|%PDF|<\?xml|<!doctype|<html", re.IGNORECASE)


def read_passages(source: Source, path: Path, format: str | None, field: str | None) -> Iterable[Passage]:
    """`field` names the text column of a table, or the text key of JSON Lines."""
    format = format or _detect(source.head.lstrip(), path.suffix.lower(), field)
    if format not in READERS:
        raise TranscriptError(f"unknown format {format!r}. Choose from: {', '.join(READERS)}.")
    return READERS[format](source, field) if source.head else []


def _detect(head: str, suffix: str, field: str | None) -> str:
    """A clear sign in the content beats the name: captions and tables are often saved as .txt."""
    named = SUFFIXES.get(suffix)
    if head.startswith("WEBVTT"):
        return "vtt"
    if _SRT.match(head):
        return "vtt" if named == "vtt" else "srt"
    if _JSONL.match(head):
        return "jsonl"
    if named == "jsonl" and head.startswith("["):
        return "json"
    if named not in (None, "text"):
        return named
    if _JSON.match(head):
        return "jsonl" if field else "json"
    if (suffix and not named) or _DOCUMENT.match(head):
        raise TranscriptError(f"unknown format. If it is one of {', '.join(READERS)}, say so with --format.")
    return "tsv" if has_header(head, field) else "text"
