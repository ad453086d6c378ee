"""Runs each page's Python examples. Comment lines after a `print` are its expected output."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, tmp_path, monkeypatch, capsys, request):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    if any('load("en_core_web_sm' in re.sub("#.*", "", block) for block in blocks):
        request.getfixturevalue("tagger")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for block in blocks:
        exec(block, namespace)
        printed = capsys.readouterr().out
        outputs = re.findall(r"print\(.*\n((?:#.*\n)+)", block)
        expected = [line[2:].rstrip() for output in outputs for line in output.splitlines()]
        assert [line.rstrip() for line in printed.splitlines()] == expected or not expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
