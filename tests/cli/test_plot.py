import os
import struct
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import pytest

FIT = ["fit", "examples/rand.csv", "visited ~ plan + age"]


def texts_of(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def write_levels(levels, rows=120):
    lines = [f'{int(i % 7 < 3)},"{levels[i % len(levels)]}"' for i in range(rows)]
    Path("levels.csv").write_text("\n".join(["y,g", *lines]), encoding="utf-8")
    return ["fit", "levels.csv", "y ~ g"]


def test_a_figure_leaves_the_tables_as_they_are(logitude):
    for figure in ["effects", "curve"]:
        assert logitude(*FIT, "--plot", "f.svg", "--figure", figure).stdout == logitude(*FIT).stdout
    assert "Probability of visited = yes (%)" in texts_of("f.svg")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["diagnose"], "Observed share (%)"),
        (["diagnose", "--figure", "roc"], "True positive rate (%)"),
        (["compare", "--split", "sex"], "(2) sex = male"),
        (["compare", "--model", "lpm,logit", "--of", "age", "--at", "age=range"], "(1) LPM"),
        (["test", "10 * age"], "10 * age"),
    ],
)
def test_each_verb_draws_its_own_figure(logitude, words, text):
    logitude(words[0], *FIT[1:], *words[1:], "--plot", "f.svg")
    assert text in texts_of("f.svg")


def test_proportions_come_with_their_counts(logitude):
    Path("t.csv").write_text("y,g,n\n1,a,30\n0,a,10\n1,b,5\n0,b,15\n")
    logitude("crosstab", "t.csv", "y ~ g", "--frequency", "n", "--plot", "f.svg")
    assert {"75.0% (30 / 40)", "25.0% (5 / 20)", "58.3% (35 / 60)"} <= set(texts_of("f.svg"))


def test_a_png_is_sound_and_knows_its_resolution(logitude):
    logitude(*FIT, "--plot", "f.PNG")
    data, chunks = Path("f.PNG").read_bytes()[8:], {}
    while data:
        end = 8 + int.from_bytes(data[:4])
        assert zlib.crc32(data[4:end]) == int.from_bytes(data[end : end + 4])
        chunks[data[4:8]], data = data[8:end], data[end + 4 :]
    assert int.from_bytes(chunks[b"IHDR"][:4]) == 6.5 * 300
    assert struct.unpack(">IIB", chunks[b"pHYs"]) == (11811, 11811, 1)


@pytest.mark.parametrize("name", ["f.svg", "f.png", "f.pdf"])
def test_the_file_is_the_same_without_the_systems_fonts(logitude, name):
    logitude(*FIT, "--plot", name)
    first = Path(name).read_bytes()
    process = logitude(*FIT, "--plot", name, env=os.environ | {"FONTCONFIG_FILE": "absent.conf"})
    assert not process.stderr  # fontconfig would complain, had it been asked.
    assert Path(name).read_bytes() == first


def test_cairo_is_loaded_only_to_draw(logitude):
    traced = os.environ | {"LD_DEBUG": "files"}
    assert "cairo" not in logitude(*FIT, env=traced).stderr
    assert "cairo" in logitude(*FIT, "--plot", "f.svg", env=traced).stderr


def test_markup_in_levels_stays_text(logitude):
    levels = ["&amp;", "<script>", "</svg>", "σ ≥ 2"]
    logitude(*write_levels(levels), "--plot", "f.svg")
    assert set(levels[1:]) | {"g, vs &amp;"} <= set(texts_of("f.svg"))


def test_a_letter_that_the_font_lacks_is_never_drawn_as_a_box(logitude):
    fit = write_levels(["a", "b", "東京"])
    assert "'東'" in logitude(*fit, "--plot", "f.png", status=2).stderr
    assert not Path("f.png").exists()
    logitude(*fit, "--plot", "f.svg")
    assert "東京" in texts_of("f.svg")


@pytest.mark.parametrize(
    ("words", "status", "advice"),
    [
        (["--plot", "f.jpg"], 2, ".svg, .png or .pdf"),
        (["--figure", "effects"], 2, "--plot effects.svg"),
        (["--plot", "f.svg", "--figure", "odds-ratio"], 2, "Did you mean 'odds-ratios'?"),
        (["--plot", "f.svg", "--figure", "roc"], 2, "Choose effects"),
        (["--plot", "f.svg", "-o", "f.svg", "--format", "text"], 2, "its own file"),
        (["--plot", "absent/f.svg"], 3, "absent/f.svg"),
    ],
)
def test_a_wrong_figure_is_refused_before_the_data_are_read(logitude, words, status, advice):
    assert advice in logitude("fit", "absent.csv", "y ~ x", *words, status=status).stderr
    assert os.listdir() == ["examples"]


def test_a_figure_that_cannot_be_drawn_leaves_earlier_files_alone(logitude):
    for name in ["f.svg", "t.txt"]:
        Path(name).write_text("earlier")
    words = ["--model", "probit", "--figure", "odds-ratios", "--plot", "f.svg", "-o", "t.txt"]
    assert "Choose effects" in logitude(*FIT, *words, status=2).stderr
    assert Path("f.svg").read_text() == Path("t.txt").read_text() == "earlier"


def test_many_rows_make_a_small_file(logitude):
    lines = (f"{int(i % 10 < i % 1009 / 120)},{i % 1009 + i / 1e6}" for i in range(100_000))
    Path("many.csv").write_text("\n".join(["y,x", *lines]))
    logitude("effects", "many.csv", "y ~ x", "--rows", "-o", "rows.csv", "--plot", "spread.svg")
    logitude("predict", "many.csv", "y ~ x", "--at", "x=range", "--plot", "curve.svg")
    assert max(os.path.getsize(name) for name in ["spread.svg", "curve.svg"]) < 40_000


def test_a_figure_with_too_many_panels_is_refused(logitude):
    words = ["--by", "age", "--rows", "-o", "rows.csv", "--plot", "f.svg"]
    assert "36 panels" in logitude("predict", *FIT[1:], *words, status=2).stderr
