"""Synthetic Mandarin. A recipe replaces some of a sentence's words with one string of bracket markup."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from ..corpora.characters import parse
from ..corpora.utterance import Utterance
from .grammar import Fill, read_grammar

Words = list[str]

_LENGTHS = [1] * 9 + [2] * 6 + [3] * 2 + [4, 5]
_COPIES = [1] * 16 + [2] * 4 + [3, 4]
_CONTENT = ("n", "v", "a", "i", "l", "t", "s", "b", "j", "z")  # How jieba's tags for open classes begin
_TRIES = 10


def generate(
    fluent: Iterable[Utterance],
    entries: Iterable[tuple[str, int, str]],
    segment: Callable[[str], Words],
    count: int,
    seed: int,
) -> Iterator[Utterance]:
    """Make `count` labelled utterances. entries: each word of a dictionary, with its frequency and tag."""
    speaker = _Speaker(entries, segment, Random(seed))
    bases = [segment(u.text) for u in fluent if set(u.text).isdisjoint("[]{}+")]
    for _ in range(count):
        yield parse("".join(speaker.utterance(bases)))


class _Speaker:
    def __init__(
        self, entries: Iterable[tuple[str, int, str]], segment: Callable[[str], Words], rng: Random
    ) -> None:
        self.grammar, self.segment, self.rng = read_grammar("chinese"), segment, rng
        self.correctable, self.meant_twice, self.auxiliaries = (
            set(self.grammar.members(rule)) for rule in ("correctable", "meant_twice", "auxiliary")
        )
        self.tags: dict[str, str] = {}
        # Words by their tag, and by their first or last character. A common word is listed more often.
        self.alike: defaultdict[str, Words] = defaultdict(list)
        for word, frequency, tag in entries:
            self.tags[word] = tag
            if 1 < len(word) < 5 and tag.startswith(_CONTENT):
                for name in tag, f"{word[0]}-", f"-{word[-1]}":
                    self.alike[name] += [word] * int((frequency / 4) ** 0.4)
        self.slips = {
            self.repetition: 30,
            self.fragment: 20,
            self.rough_copy: 12,
            self.wrong_word: 6,
            self.pause: 20,
            self.marker: 7,
        }

    def utterance(self, bases: Sequence[Words]) -> Words:
        draw, slips = self.rng.random(), 0.15
        if draw < 0.2:
            words = self.corrected_frame()
        elif draw < 0.45:
            words = self.segment(self.say("lookalike"))
        elif draw < 0.53:
            words, slips = self.segment(self.say("sentence")), 0.7
        elif draw < 0.8:
            words = self.reworded(self.rng.choice(bases), 0.6)
        else:
            words, slips = self.reworded(self.rng.choice(bases), 0.1), 1.0
        while self.chance(slips):
            (slip,) = self.rng.choices(list(self.slips), list(self.slips.values()))
            any(slip(words, *self.place(words)) for _ in range(_TRIES))
            slips *= 0.3
        return words

    def reworded(self, base: Words, share: float) -> Words:
        """Fluent text with other words, some of which meet in a doubled character: 学生生活."""
        words = list(base)
        for i, word in enumerate(base):
            if len(word) > 1 and self.chance(share):
                words[i] = self.other(self.tags.get(word, ""), word)
        for i in range(1, len(words)):
            if len(words[i - 1]) > 1 and self.is_plain(words, i - 1, i + 1) and self.chance(share / 8):
                if len(words[i]) > 1:
                    other = self.other(f"{words[i - 1][-1]}-", words[i])
                    words[i] = words[i] if other.startswith(words[i - 1]) else other
                else:
                    words[i - 1] = self.other(f"-{words[i]}", words[i - 1])
        return words

    def corrected_frame(self) -> Words:
        """A sentence from the grammar, with one value said wrong and then put right."""
        fills: list[Fill] = []
        text = self.grammar.say("sentence", self.rng, fills)
        values = [fill for fill in fills if fill.rule in self.correctable and text.count(fill.text) == 1]
        if not values:
            return self.segment(text)
        rule, right = self.rng.choice(values)
        before, after = map(self.segment, text.split(right))
        words = [*before, right, *after]
        self.correct(words, len(before), self.say(rule))
        return words

    def wrong_word(self, words: Words, start: int, end: int) -> bool:
        word = words[start]
        return len(word) > 1 and self.correct(words, start, self.other(self.tags.get(word, ""), word))

    def correct(self, words: Words, at: int, wrong: str) -> bool:
        """The speaker may go back before the wrong word, and may have gone on past it."""
        if wrong == words[at]:
            return False
        start, end = (
            at - self.rng.choice([0, 0, 0, 1, 1, 2, 4]),
            at + 1 + self.rng.choice([0, 0, 0, 1, 1, 2, 3]),
        )
        start = start if self.is_plain(words, start, at) else at
        end = end if self.is_plain(words, at + 1, end) else at + 1
        is_weak = self.chance(0.15)
        mark = self.say("break") if is_weak or self.chance(0.9) else ""
        cue = self.say("weak_cue" if is_weak else "cue")
        cue += "，" if is_weak or (mark and self.chance(0.25 if cue[-1] in "是说成" else 0.92)) else ""
        said = "".join([*words[start:at], wrong, *words[at + 1 : end]])
        return self.edit(words, start, end, said + mark, f"{self.hesitation(mark, 0.12)}{{E{cue}}}")

    def repetition(self, words: Words, start: int, end: int) -> bool:
        first, tag = words[start], self.tags.get(words[start], "x")
        is_safe = tag[0] in "rpcd" or first in self.auxiliaries or (tag[0] in "ntf" and len(first) > 1)
        if not (self.is_plain(words, start, end + 1) and (is_safe or (end > start + 1 and tag[0] == "v"))):
            return False
        if first in self.meant_twice or first * 2 in self.meant_twice:
            return False
        return self.retry(words, start, end, "".join(words[start:end]), self.rng.choice(_COPIES))

    def fragment(self, words: Words, start: int, end: int) -> bool:
        """A word broken off and begun again, perhaps from further back: 去医去医院."""
        start = end - 1 if self.chance(0.5) else start
        last = words[end - 1]
        if not self.is_plain(words, start, end) or len(set(last)) < max(2, len(last)) or last.isascii():
            return False
        said = "".join(words[start : end - 1]) + last[: self.rng.randrange(1, len(last))]
        return self.tags.get(last) != "m" and self.retry(
            words, start, end, said, self.rng.choice(_COPIES[:18])
        )

    def rough_copy(self, words: Words, start: int, end: int) -> bool:
        """A first try that leaves out a word, or breaks off in a wrong one."""
        if end < start + 2 or not self.is_plain(words, start, end + 1):
            return False
        if self.chance(0.5):
            gap = self.rng.randrange(start + 1, end)
            said = "".join(words[start:gap] + words[gap + 1 : end + 1])
            return self.tags.get(words[gap], "x")[0] in "dva" and self.retry(words, start, end + 1, said, 1)
        wrong = self.other(self.tags.get(words[end], ""), "")[:1]
        return bool(wrong) and self.retry(words, start, end + 1, "".join(words[start:end]) + wrong, 1)

    def pause(self, words: Words, start: int, end: int) -> bool:
        mark = self.say("break") if self.chance(0.55) else ""
        return self.insert(words, start, self.hesitation(mark, 1), mark if self.chance(0.7) else "")

    def marker(self, words: Words, start: int, end: int) -> bool:
        """Only its commas tell a filler 那个 from a demonstrative, so a view without them blurs the two."""
        return self.insert(words, start, f"{{D{self.say('marker')}{self.say('break')}}}", "，")

    def insert(self, words: Words, at: int, markup: str, lead: str) -> bool:
        if fits := words[at].isalnum() and (at == 0 or words[at - 1][-1] != words[at][0]):
            words[at] = (lead if at and words[at - 1].isalnum() else "") + markup + words[at]
        return fits

    def retry(self, words: Words, start: int, end: int, said: str, copies: int) -> bool:
        mark = self.say("break") if self.chance(0.4) else " " * said[-1].isascii()
        return self.edit(words, start, end, (said + mark) * copies, self.hesitation(mark, 0.12))

    def edit(self, words: Words, start: int, end: int, reparandum: str, interregnum: str) -> bool:
        words[start:end] = [f"[{reparandum}+{interregnum}{''.join(words[start:end])}]"]
        return True

    def hesitation(self, mark: str, probability: float) -> str:
        return f"{{F{self.say('pause')}{mark}}}" if self.chance(probability) else ""

    def place(self, words: Words) -> tuple[int, int]:
        start = 0 if self.chance(0.2) else self.rng.randrange(len(words))
        return start, min(len(words), start + self.rng.choice(_LENGTHS))

    def other(self, kind: str, default: str) -> str:
        return self.rng.choice(self.alike.get(kind) or [default])

    def is_plain(self, words: Words, start: int, end: int) -> bool:
        """Whether these words exist, with no punctuation or markup among them."""
        return start >= 0 and end <= len(words) and all(map(str.isalnum, words[start:end]))

    def say(self, rule: str) -> str:
        return self.grammar.say(rule, self.rng)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability
