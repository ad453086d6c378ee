"""From synthesised speech, through Whisper, to a clean transcript."""

import json
import re
import shutil
import subprocess
import wave

import numpy as np
import pytest

from spacy_disfluency import clean_file

SPEECH = (
    "I want to book a flight to Boston, no wait, to Denver. And I think, I think we should leave on Monday."
)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_speech_to_clean_text(tmp_path):
    transformers = pytest.importorskip("transformers")
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", tmp_path / "a.wav", SPEECH], check=True)
    with wave.open(str(tmp_path / "a.wav")) as file:
        audio, rate = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 2**15, file.getframerate()
    audio = np.interp(np.arange(0, len(audio), rate / 16_000), np.arange(len(audio)), audio)
    recognise = transformers.pipeline("automatic-speech-recognition", "openai/whisper-base")
    heard = recognise(audio.astype(np.float32), return_timestamps="word")
    (tmp_path / "heard.json").write_text(json.dumps(heard))

    clean_file(tmp_path / "heard.json", tmp_path / "clean.json", edits=tmp_path / "edits.json")

    cleaned, edits = (json.loads((tmp_path / name).read_text()) for name in ("clean.json", "edits.json"))
    print(heard["text"], cleaned["text"], *edits["cuts"], sep="\n")
    assert "Boston" in heard["text"]
    assert re.search("flight to Denver", cleaned["text"]) and cleaned["text"].count("think") == 1
    assert "".join(chunk["text"] for chunk in cleaned["chunks"]) == cleaned["text"]
    assert all(cut["start_time"] < cut["end_time"] for cut in edits["cuts"])
