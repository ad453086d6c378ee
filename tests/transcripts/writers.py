"""Write one conversation in each format. The tests and benchmarks/formats.py share these.

A conversation is a list of cues, each a speaker's number and a text. Each word lasts 0.25 s.
"""

import csv
import io
import json
import re
from typing import NamedTuple

NAMES = ("Ann Lee", "Zoë")


class Word(NamedTuple):
    text: str
    start: float
    end: float

    @property
    def bare(self):
        return self.text.strip(",.?!")

    @property
    def mark(self):
        return self.text[len(self.bare) :]


class Cue(NamedTuple):
    speaker: int
    text: str
    start: float
    end: float
    words: list[Word]


def timed(conversation):
    cues, now = [], 0.0
    for speaker, text in conversation:
        words = [Word(word, now + i / 4, now + (i + 1) / 4) for i, word in enumerate(text.split())]
        cues.append(Cue(speaker, text, now, words[-1].end, words))
        now = words[-1].end
    return cues


def clock(seconds, point="."):
    return f"{int(seconds // 3600):02}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}".replace(".", point)


def timing(cue, point="."):
    return f"{clock(cue.start, point)} --> {clock(cue.end, point)}"


def whole(cues):
    return " ".join(cue.text for cue in cues)


def plain(cues):
    return "".join(f"{NAMES[cue.speaker]}: {cue.text}\n" for cue in cues)


def zoom(cues):
    blocks = (f"\n{n}\n{timing(c)}\n{NAMES[c.speaker]}: {c.text}\n" for n, c in enumerate(cues, 1))
    return "WEBVTT\n" + "".join(blocks)


def teams(cues):
    blocks = (f"\n4f2a/{n}-0\n{timing(c)}\n<v {NAMES[c.speaker]}>{c.text}</v>\n" for n, c in enumerate(cues))
    return "WEBVTT\n" + "".join(blocks)


def youtube(cues):
    blocks, above = ["WEBVTT\nKind: captions\nLanguage: en\n"], " "
    for cue in cues:
        line = cue.words[0].text + "".join(f"<{clock(w.start)}><c> {w.text}</c>" for w in cue.words[1:])
        blink = cue._replace(start=cue.end - 0.01)
        blocks.append(f"{timing(cue._replace(end=blink.start))} align:start position:0%\n{above}\n{line}\n")
        blocks.append(f"{timing(blink)} align:start position:0%\n{cue.text}\n \n")
        above = cue.text
    return "\n".join(blocks)


def subrip(cues):
    return "".join(f"{n}\n{timing(cue, ',')}\n{cue.text}\n\n" for n, cue in enumerate(cues, 1))


def whisper(cues):
    def segment(c):
        words = [{"word": f" {w.text}", "start": w.start, "end": w.end, "probability": 0.9} for w in c.words]
        return {"start": c.start, "end": c.end, "text": f" {c.text}", "tokens": [50364, 11], "words": words}

    return json.dumps({"text": f" {whole(cues)}", "segments": list(map(segment, cues)), "language": "en"})


def openai(cues):
    segments = [{"start": c.start, "end": c.end, "text": f" {c.text}"} for c in cues]
    words = [{"word": w.bare, "start": w.start, "end": w.end} for c in cues for w in c.words]
    return json.dumps({"language": "english", "text": whole(cues), "segments": segments, "words": words})


def whisperx(cues):
    def segment(c):
        speaker = f"SPEAKER_0{c.speaker}"
        words = [{"word": w.text, "start": w.start, "end": w.end, "speaker": speaker} for w in c.words]
        return {"start": c.start, "end": c.end, "text": c.text, "words": words, "speaker": speaker}

    segments = list(map(segment, cues))
    words = [word for each in segments for word in each["words"]]
    return json.dumps({"segments": segments, "word_segments": words}, ensure_ascii=False)


def whisper_cpp(cues):
    def part(text, each):
        return {"offsets": {"from": int(each.start * 1000), "to": int(each.end * 1000)}, "text": text}

    def segment(c):
        tokens = [part(piece, w) for w in c.words for piece in re.findall(r" ?\w{1,4}|\S", f" {w.text}")]
        return part(f" {c.text}", c) | {"tokens": [part("[_BEG_]", c), *tokens, part("[_TT_9]", c)]}

    return json.dumps({"result": {"language": "en"}, "transcription": list(map(segment, cues))}, indent="\t")


def aws(cues):
    def span(each):
        return {"start_time": str(each.start), "end_time": str(each.end)}

    items, segments, labels = [], [], []
    for c in cues:
        first, speaker = len(items), {"speaker_label": f"spk_{c.speaker}"}
        for w in c.words:
            items.append({"id": len(items), "alternatives": [{"content": w.bare}], **span(w)})
            if w.mark:
                items.append({"id": len(items), "alternatives": [{"content": w.mark}], "type": "punctuation"})
        segments.append({"transcript": c.text, **span(c), "items": list(range(first, len(items)))})
        labels.append({**span(c), **speaker, "items": [span(w) | speaker for w in c.words]})
    results = {"transcripts": [{"transcript": whole(cues)}], "speaker_labels": {"segments": labels}}
    return json.dumps({"results": results | {"items": items, "audio_segments": segments}})


def deepgram(cues):
    def span(each, c):
        return {"start": each.start, "end": each.end, "speaker": c.speaker}

    def words(c):
        return [{"word": w.bare.lower(), **span(w, c), "punctuated_word": w.text} for w in c.words]

    paragraphs = {
        "transcript": "\n".join(f"\nSpeaker {c.speaker}: {c.text}" for c in cues),
        "paragraphs": [
            {"sentences": [{"text": c.text}], "num_words": len(c.words), **span(c, c)} for c in cues
        ],
    }
    best = {"transcript": whole(cues), "words": [w for c in cues for w in words(c)], "paragraphs": paragraphs}
    utterances = [{**span(c, c), "channel": 0, "transcript": c.text, "words": words(c)} for c in cues]
    return json.dumps({"results": {"channels": [{"alternatives": [best]}], "utterances": utterances}})


def assemblyai(cues):
    def part(each, c):
        times = {"start": int(each.start * 1000), "end": int(each.end * 1000)}
        return {"text": each.text, **times, "confidence": 0.9, "speaker": "AB"[c.speaker]}

    utterances = [part(c, c) | {"words": [part(w, c) for w in c.words]} for c in cues]
    words = [word for each in utterances for word in each["words"]]
    return json.dumps(
        {"language_code": "en_us", "text": whole(cues), "words": words, "utterances": utterances}
    )


def rev(cues):
    def elements(w):
        marks = [{"type": "punct", "value": mark} for mark in f"{w.mark} "]
        return [{"type": "text", "value": w.bare, "ts": w.start, "end_ts": w.end}, *marks]

    monologues = [
        {"speaker": c.speaker, "elements": [e for w in c.words for e in elements(w)][:-1]} for c in cues
    ]
    return json.dumps({"monologues": monologues})


def jsonl(cues):
    return "".join(
        json.dumps({"call": n, "text": c.text, "speaker": c.speaker}) + "\n" for n, c in enumerate(cues)
    )


def table(cues):
    file = io.StringIO()
    rows = ([n, c.text, NAMES[c.speaker]] for n, c in enumerate(cues))
    csv.writer(file).writerows([["call", "text", "speaker"], *rows])
    return file.getvalue()


def whisper_table(cues):
    return "start\tend\ttext\n" + "".join(
        f"{c.start * 1000:.0f}\t{c.end * 1000:.0f}\t{c.text}\n" for c in cues
    )


JSON = (whisper, openai, whisperx, whisper_cpp, aws, deepgram, assemblyai, rev)
WRITERS = {
    "plain.txt": plain,
    **{f"{write.__name__}.vtt": write for write in (zoom, teams, youtube)},
    "subrip.srt": subrip,
    **{f"{write.__name__}.json": write for write in JSON},
    "rows.jsonl": jsonl,
    "table.csv": table,
    "whisper.tsv": whisper_table,
}


def write(name, conversation):
    return WRITERS[name](timed(conversation))
