"""Write marks on a Doc, and read them back.

No single store survives everything that spaCy does to a Doc, so there are three. A span group's attrs hold
the exact marks and cuts, and survive a plain DocBin. `user_data` holds the extensions' values, and survives
`Doc.from_docs` and retokenising. The spans themselves survive `to_json`.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import repeat
from typing import Any
from zlib import crc32

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span, SpanGroup

from .cleaning import Cut, FluentText, clean
from .kinds import CORRECTION, DEFAULT_REMOVE, FILLED_PAUSE, REPARANDUM
from .marks import Mark

REPARANDA, FILLERS = "reparanda", "fillers"
TOKEN_DEFAULTS = {"is_disfluent": False, "disfluency": None}

_WORDS = re.compile(r"\w(?:.*[\w\u0300-\u036f])?", re.DOTALL)


def values_of(doc: Doc) -> dict[Any, Any]:
    """The extensions' values, under spaCy's keys: ("._.", name, start character, end character or None)."""
    return doc.user_data


def annotate(
    doc: Doc, marks: Sequence[Mark], fluent: FluentText, remove: Sequence[str] = DEFAULT_REMOVE
) -> None:
    """Write everything, replacing what an earlier run wrote."""
    for span in (span for key in (REPARANDA, FILLERS) for span in doc.spans.get(key, ())):
        for name in ("confidence", "repair"):
            values_of(doc).pop(("._.", name, span.start_char, span.end_char), None)
    layout = _Layout(doc, fluent.original, marks)
    layout.write_groups(cuts=list(map(tuple, fluent.cuts)), capitals=fluent.capitals, remove=list(remove))
    values_of(doc).update(layout.extension_values(fluent.cuts))


def annotate_reference(doc: Doc, marks: Sequence[Mark]) -> None:
    """Write only the span groups, which is all that training and scoring read."""
    _Layout(doc, doc.text, marks).write_groups()


def restore_extensions(doc: Doc) -> None:
    """Fill in the extensions' values that the Doc has lost."""
    fluent = read_fluent(doc)
    values = _Layout(doc, fluent.original, read_marks(doc)).extension_values(fluent.cuts)
    values_of(doc).update(values | values_of(doc))


def read_marks(doc: Doc) -> list[Mark]:
    if stored := _stored(doc):
        return [Mark(a, b, label, p, repair and tuple(repair)) for a, b, label, p, repair in stored["marks"]]
    text, marks = doc.text, []
    for key, unlabelled in ((REPARANDA, CORRECTION), (FILLERS, FILLED_PAUSE.upper())):
        for span in doc.spans.get(key, ()):
            start, end = span.start_char, span.end_char
            if words := _WORDS.search(text, start, end):
                confidence = values_of(doc).get(("._.", "confidence", start, end), 1.0)
                repair = values_of(doc).get(("._.", "repair", start, end))
                repair = repair and (start + repair[0], start + repair[1])
                marks.append(Mark(*words.span(), span.label_ or unlabelled, confidence, repair))
    return sorted(marks, key=lambda mark: (mark.start, -mark.end))


def read_fluent(doc: Doc) -> FluentText:
    stored = _stored(doc)
    if "cuts" in stored:
        return FluentText(doc.text, [Cut(*cut) for cut in stored["cuts"]], stored["capitals"])
    marks = read_marks(doc)
    return clean(doc.text, marks, _removed_kinds(doc, marks), doc.lang_)


def forget_record(doc: Doc) -> None:
    """From now on, read the marks from the spans and their extensions."""
    if REPARANDA in doc.spans:
        doc.spans[REPARANDA].attrs.pop("spans", None)


def _removed_kinds(doc: Doc, marks: Sequence[Mark]) -> Collection[str]:
    """The `remove` setting, or else what the tokens' flags show of it."""
    if REPARANDA in doc.spans and "remove" in doc.spans[REPARANDA].attrs:
        return doc.spans[REPARANDA].attrs["remove"]
    values, seen, flagged = values_of(doc), set(), set()
    for mark in marks:
        if values.get(("._.", "disfluency", mark.start, None)) == mark.kind:
            seen.add(mark.kind)
            if values.get(("._.", "is_disfluent", mark.start, None), mark.kind in DEFAULT_REMOVE):
                flagged.add(mark.kind)
    return flagged | (set(DEFAULT_REMOVE) - seen)


def _stored(doc: Doc) -> dict[str, Any]:
    """The exact record, unless it is lost, or someone has since changed the spans."""
    if REPARANDA not in doc.spans:
        return {}
    group = doc.spans[REPARANDA]
    return group.attrs if group.attrs.get("spans") == _fingerprint(group, doc.spans.get(FILLERS, ())) else {}


def _fingerprint(*groups: Iterable[Span]) -> int:
    return crc32(repr([(s.start_char, s.end_char, s.label) for group in groups for s in group]).encode())


class _Layout:
    """Marks laid over a Doc's tokens."""

    def __init__(self, doc: Doc, text: str, marks: Sequence[Mark]) -> None:
        self.doc, self.text, self.marks = doc, text, marks
        if marks:
            offsets = doc.to_array([IDX, LENGTH])
            self.starts, self.ends = offsets[:, 0].tolist(), offsets.sum(1).tolist()
        else:
            self.starts = doc.to_array(IDX).tolist()
        covered = [(mark, *self._tokens_of(mark)) for mark in marks]
        self.covered = [(mark, first, after) for mark, first, after in covered if first < after]

    def write_groups(self, **record: Any) -> None:
        doc = self.doc
        reparanda = SpanGroup(doc, name=REPARANDA)
        fillers = SpanGroup(doc, name=FILLERS)
        reparanda.attrs.update(record, marks=list(map(tuple, self.marks)), scores=[])
        fillers.attrs["scores"] = []
        for mark, first, after in self.covered:
            group = reparanda if mark.kind == REPARANDUM else fillers
            group.append(Span(doc, first, after, mark.label))
            group.attrs["scores"].append(mark.confidence)
        reparanda.attrs["spans"] = _fingerprint(reparanda, fillers)
        doc.spans[REPARANDA], doc.spans[FILLERS] = reparanda, fillers

    def extension_values(self, cuts: Sequence[Cut]) -> dict[tuple, Any]:
        starts = self.starts
        values: dict[tuple, Any] = {}
        for name, default in TOKEN_DEFAULTS.items():
            values.update(zip(zip(repeat("._."), repeat(name), starts, repeat(None)), repeat(default)))
        for mark, first, after in self.covered:
            start, end = starts[first], self.ends[after - 1]
            values["._.", "confidence", start, end] = mark.confidence
            # Relative offsets stay right when `Doc.from_docs` shifts the key.
            values["._.", "repair", start, end] = mark.repair and (
                mark.repair[0] - start,
                mark.repair[1] - start,
            )
            for i in range(first, after):
                if _WORDS.search(self.text, starts[i], self.ends[i]):
                    values["._.", "disfluency", starts[i], None] = mark.kind
        start = end = 0
        for cut in cuts:
            start, end = start if cut.start == end else cut.start, cut.end
            for i in range(bisect_right(self.ends, cut.start), bisect_right(self.ends, end)):
                values["._.", "is_disfluent", starts[i], None] = starts[i] >= start
        return values

    def _tokens_of(self, mark: Mark) -> tuple[int, int]:
        """The tokens that a mark touches, less one at either end that has letters outside it."""
        first, after = bisect_right(self.ends, mark.start), bisect_left(self.starts, mark.end)
        starts_early = _WORDS.search(self.text, self.starts[first], mark.start)
        ends_late = _WORDS.search(self.text, mark.end, self.ends[after - 1])
        return first + bool(starts_early), after - bool(ends_late)
