import os
import re
import shutil
import subprocess

import pytest

from spacy_disfluency import Cleaner, clean_file, render_spans
from spacy_disfluency.cli import main

HOSTILE = "<img src=x onerror=alert(1)> $name \x1b[2J"
TRANSCRIPT = f"Ann (0:04): Um, we saw the the station.\nBo (0:09): Good, uh, news. {HOSTILE}\n"
PROBE = """<script>
const style = (selector) => getComputedStyle(document.querySelector(selector));
const seen = [style("del").textDecorationLine, style("mark").textDecorationLine, document.images.length,
  style("del.REPETITION").color != style("del.FILLED_PAUSE").color];
document.querySelector("#hide").click();
document.title = [...seen, document.querySelector("p").innerText].join("|");
</script>"""


@pytest.fixture
def transcript(tmp_path):
    (tmp_path / "a.txt").write_text(TRANSCRIPT)
    return tmp_path / "a.txt"


@pytest.fixture
def page(nlp, transcript, tmp_path):
    clean_file(transcript, tmp_path / "b.txt", review=tmp_path / "a.html", cleaner=Cleaner(nlp))
    return (tmp_path / "a.html").read_text("utf-8")


def test_page_has_speakers_times_cuts_and_counts(page):
    assert "<b>Bo</b> <span>0:09</span>" in page
    assert re.search(r'<del class="REPETITION" [^>]+>the </del><mark>the</mark>', page)
    assert "<th>Ann</th><td>6</td><td>1</td><td>1</td>" in page
    assert "&lt;img src=x onerror=alert(1)&gt; $name" in page


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_page_in_a_browser(page, tmp_path):
    probed = tmp_path / "probed.html"  # The page's own policy would block the probe.
    probed.write_text(re.sub("<meta http-equiv.*", "", page) + PROBE, "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking dump-dom"
    flags += " disable-component-update disable-sync"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    dom = subprocess.run([*command, probed.as_uri()], capture_output=True, text=True, timeout=120).stdout
    assert "<title>line-through|underline|0|true|we saw the station.</title>" in dom


def test_terminal_view(transcript, capsys):
    assert main(["show", str(transcript)]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("0:04 Ann: [-Um, -]we saw [-the -]{the} station.\n") and "\x1b" not in shown
    assert main(["show", str(transcript), "--color", "always"]) == 0
    assert "\x1b[9;33mUm, \x1b[0m" in capsys.readouterr().out


def test_displacy_spans(nlp):
    html = render_spans(nlp(f"Um, we saw the the station. {HOSTILE}"), jupyter=False)
    assert all(label in html for label in ("FILLED_PAUSE", "REPETITION", "REPAIR"))
    assert "<img" not in html and "&lt;" in html
