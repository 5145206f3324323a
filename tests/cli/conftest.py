import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = os.environ.get("LOGITUDE_BIN", str(ROOT / "build/release/bin"))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test runs in a folder that holds only examples/, with the built programs in reach."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", PROGRAMS, prepend=os.pathsep)
    monkeypatch.setenv("TERM", "xterm")


@pytest.fixture
def logitude():
    """Runs the command and checks its exit status, and that a failure prints just its message."""

    def run(*words, status=0, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.run(["logitude", *words], timeout=60, **streams | options)
        assert process.returncode == status, process.stderr
        if status > 0:
            assert not process.stdout
            assert process.stderr.startswith("logitude: ")
            assert process.stderr.count("logitude: ") == 1
        return process

    return run
