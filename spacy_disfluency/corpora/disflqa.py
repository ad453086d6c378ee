"""Reads Disfl-QA, whose questions come in pairs, fluent and corrected, with no word labels."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from ..kinds import DISCOURSE_MARKER, EDITING_TERM, FILLED_PAUSE, REPARANDUM
from .files import find_files
from .problems import Problems
from .splits import check_split
from .utterance import Utterance, Word
from .words import is_filled_pause, split_words

# What ends the cuts of the train file. A cue is any run of these, as in "or no make that".
_CUES = (
    r"no+|nope|nah|or|rather|wait|hold on|instead|actually|well|like|maybe|really|yeah|i guess",
    r"(?:im |i am |so )?sorry|(?:excuse|pardon) me|my (?:bad|mistake)|apologies|correction|never ?mind",
    r"i mean(?:t)?(?: to (?:say|ask))?|i should say|that should be|i (?:want|need|wanted) to (?:know|ask)",
    r"(?:make|scratch|strike|forget|not) that(?: but| and)?|change (?:that|this) to|make it|no make",
    r"(?:just |first )?tell me(?: first)?|no just|let me (?:ask|rephrase)(?: that)?|how about",
    r"(?:or|uh|er) better|better yet|(?:more )?specifically|alternatively",
    r"u+h+m*|u+m+|e+r+m*|h+m+|a+h+|o+h+|[ue]r?gh+",
    r"w?h?oops?|oopsie|opps|oof|oy|whoa|wow|shoot|d(?:ang|arn)(?: it)?",
)
# The repair may start with an article that the fluent twin lacks; it then falls within the cut.
_CUE = re.compile(rf"(?: (?:{'|'.join(_CUES)}))+(?: the| an?)?$")

# A repair is a rough copy of its reparandum, at most this many words longer.
_SLACK = 3


def read_pairs(path: str | Path, split: str, problems: Problems) -> Iterator[Utterance]:
    """Each fluent question, after its disfluent twin if one cut turns that into it."""
    file = find_files(path, f"{check_split(split)}.json")[0]
    text = file.read_text(encoding="utf-8")
    for name, pair in json.loads(text).items():
        fluent, disfluent = _words(pair.get("original", "")), _words(pair.get("disfluent", ""))
        if not fluent or not disfluent:
            problems.add(file.name, text.partition(name)[0].count("\n") + 1, f"{name} lacks a question")
            continue
        if cut := _find_cut(_keys(disfluent), _keys(fluent)):
            yield Utterance(_label(disfluent, cut), name)
        yield Utterance(fluent, name)


def _words(question: str) -> tuple[Word, ...]:
    # Some questions hold a stray DEL character, spelled out.
    return split_words(re.sub(r"\\?u007[fF]|\x7f", "", question))


def _keys(words: tuple[Word, ...]) -> list[str]:
    return [re.sub(r"\W", "", word.text.lower()) for word in words]


def _find_cut(disfluent: list[str], fluent: list[str]) -> range | None:
    """The first stretch whose removal leaves the fluent words, so that of two copies the last stays."""
    extra = len(disfluent) - len(fluent)
    if extra > 0:
        for start in range(len(fluent) + 1):
            if disfluent[:start] + disfluent[start + extra :] == fluent:
                return range(start, start + extra)
    return None


def _label(words: tuple[Word, ...], cut: range) -> tuple[Word, ...]:
    keys = _keys(words)
    # The first word is never taken for a cue: an editing term needs a reparandum.
    cue = _CUE.search(" ".join(keys[cut.start : cut.stop]))
    cue_start = cut.stop - (len(cue[0].split()) if cue else 0)
    labelled = list(words)
    if all(map(is_filled_pause, keys[cut.start : cue_start])):  # "What, um, well, type": nothing is mended.
        for i in cut:
            labelled[i] = words[i]._replace(
                kind=FILLED_PAUSE if is_filled_pause(keys[i]) else DISCOURSE_MARKER
            )
        return tuple(labelled)
    repair_stop = cut.stop + _repair_length(keys[cut.start : cue_start], keys[cut.stop :], cut.start == 0)
    for i in range(cut.start, min(repair_stop, len(words))):
        if i >= cut.stop:
            labelled[i] = words[i]._replace(mends=(1,))
        else:
            kind, edit = (REPARANDUM, 1) if i < cue_start else (EDITING_TERM, None)
            labelled[i] = words[i]._replace(
                kind=FILLED_PAUSE if is_filled_pause(keys[i]) else kind, edit=edit
            )
    return tuple(labelled)


def _repair_length(reparandum: list[str], rest: list[str], opens_question: bool) -> int:
    """An estimate: up to the last shared word, then word for word. 0 for a fresh start."""
    matcher = SequenceMatcher(None, reparandum, rest[: len(reparandum) + _SLACK], autojunk=False)
    if shared := matcher.get_matching_blocks()[:-1]:
        return shared[-1].b + len(reparandum) - shared[-1].a
    return 0 if opens_question and len(reparandum) > _SLACK else len(reparandum)
