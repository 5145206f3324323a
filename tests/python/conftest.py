import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def pytest_configure(config):
    # Many tests have missing values or few clusters on purpose.
    config.addinivalue_line("filterwarnings", "ignore::logitude.NoteWarning")


@pytest.fixture
def arrays():
    """300 rows: an outcome, two numbers, and a factor whose first value is not its first level."""
    random = np.random.default_rng(1)
    x, z = random.normal(size=(2, 300))
    g = np.array(["mid", "low", "high"])[np.arange(300) % 3]
    y = (x - 0.5 * z + (g == "high") + random.logistic(size=300) > 0).astype(np.int64)
    return {"y": y, "x": x, "z": z, "g": g}


@pytest.fixture
def rand():
    return pd.read_csv(EXAMPLES / "rand.csv")


@pytest.fixture
def command():
    """The command's JSON for a verb on examples/rand.csv."""

    def run(verb, *words):
        program = Path(os.environ["LOGITUDE_BIN"]) / "logitude"
        line = [program, verb, EXAMPLES / "rand.csv", *words, "--format", "json"]
        return json.loads(subprocess.check_output(line))

    return run
