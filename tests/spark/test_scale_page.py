import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_manuals_example_runs(spark):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scale.md").read_text(), re.S)
    names = {"spark": spark, "path": str(ROOT / "examples/rand_years.csv")}
    exec(example, names)
    assert names["risks"].count() == 20190
