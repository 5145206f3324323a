"""The lab and the manual's examples run."""

import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_lab_agrees_with_its_own_arithmetic(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["lab.py", str(tmp_path)])
    runpy.run_path(ROOT / "examples" / "lab.py")
    assert "Exercise 6" in capsys.readouterr().out
    assert {path.name for path in tmp_path.iterdir()} == {"curve.svg", "effects.tex"}


def run_examples(page, folder, monkeypatch):
    (folder / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(folder)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)), names)
    return names


def test_the_pages_examples_run_in_order(tmp_path, monkeypatch):
    assert run_examples("docs/python.md", tmp_path, monkeypatch)["rand"]["risk"].between(0, 1).all()


def test_the_readmes_example_runs(tmp_path, monkeypatch, capsys):
    run_examples("README.md", tmp_path, monkeypatch)
    assert "plan[pay95]" in capsys.readouterr().out
