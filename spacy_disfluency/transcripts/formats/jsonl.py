"""JSON Lines: one record a line, read as a stream."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from ..errors import TranscriptError
from ..json_text import JsonText
from ..passage import Passage
from ..recognisers import Recognised, holds_copies
from ..source import Source
from .rows import SAMPLE, Fields, Row, find_fields, group_rows, make_row


class _Record(NamedTuple):
    """`values` has a dotted name for what is nested, as in "audio.text". A blank line is an empty record."""

    source: str
    line: int
    json: JsonText
    values: dict[str, Any]


def read_jsonl(source: Source, field: str | None) -> Iterator[Passage]:
    records = _records(source)
    head = list(islice(records, SAMPLE))
    sample = [record.values for record in head if record.values and not _is_transcript(record, field)]
    fields = Fields(field or "text", None, None, None, are_cues=False)
    if sample:
        fields = find_fields({key: key for values in sample for key in values}, sample, field, 1)
    for is_whole, run in groupby(chain(head, records), lambda record: _is_transcript(record, field)):
        if is_whole:
            yield from (Recognised(record.json, record.line) for record in run)
        else:
            yield from group_rows((_row(record, fields) for record in run), fields)


def _records(source: Source) -> Iterator[_Record]:
    for number, line in enumerate(source.lines(), 1):
        json = JsonText(line if line.strip() else "{}", number)
        if not isinstance(json.root, dict):
            raise TranscriptError("expected a JSON object", number)
        yield _Record(line, number, json, _flatten(json.root))


def _flatten(record: dict, depth: int = 8) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            values |= {f"{key}.{name}": inner for name, inner in _flatten(value, depth - 1).items()}
        else:
            values[key] = value
    return values


def _is_transcript(record: _Record, field: str | None) -> bool:
    """A recogniser's output on one line, whose copies of each word must stay in step."""
    return field in (None, "text") and holds_copies(record.json.root)


def _row(record: _Record, fields: Fields) -> Row:
    text = record.values.get(fields.text)
    if isinstance(text, list):
        raise TranscriptError(f"{fields.text!r} is a list, not a string", record.line)
    if not isinstance(text, str):
        return Row(record.source, record.line)
    owner, key = _owner(record.json.root, fields.text)
    return make_row(record.source, record.line, record.json.excerpt(owner, key), record.values, fields)


def _owner(record: dict, name: str) -> tuple[dict, str]:
    while not isinstance(record.get(name), str):
        key = next(key for key in record if name.startswith(f"{key}.") and isinstance(record[key], dict))
        record, name = record[key], name[len(key) + 1 :]
    return record, name
