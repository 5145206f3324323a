import csv
import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import polars as pl
import pytest

DATA = "examples/rand.csv"
FIT = ["fit", DATA, "visited ~ age + limited"]  # `limited` has missing values, which get a note.
ROWS = ["predict", DATA, "visited ~ age + limited", "--rows"]


@pytest.mark.parametrize(
    ("name", "format_"),
    [("a.txt", "text"), ("a", "text"), ("a.JSON", "json"), ("a.csv", "csv"), ("a.md", "markdown")],
)
def test_the_extension_chooses_the_format(logitude, name, format_):
    assert logitude(*FIT, "-o", name).stdout == ""
    assert Path(name).read_text() == logitude(*FIT, "--format", format_).stdout
    assert set(os.listdir()) == {"examples", name}


def test_a_format_may_be_named_for_any_other_extension(logitude):
    logitude(*FIT, "-o", "a.out", "--format", "json")
    assert json.loads(Path("a.out").read_text())["summary"]["n"] == 5638 - 164


@pytest.mark.parametrize(
    ("words", "status", "mention"),
    [
        (["-o", "a.out"], 2, "Cannot tell the format"),
        (["-o", "a.csv", "--format", "json"], 2, "does not match"),
        (["-o", "a.parquet"], 2, "--rows"),
        (["-o", "a.csv", "--digits", "2"], 2, "keep every digit"),
        (["-o", "absent/a.csv"], 3, "its folder does not exist"),
        (["-o", "examples"], 3, "it is a folder"),
    ],
)
def test_the_output_is_checked_before_the_data_are_read(logitude, words, status, mention):
    assert mention in logitude("fit", "absent.csv", "y ~ x", *words, status=status).stderr


def test_no_output_replaces_the_input(logitude):
    original = Path(DATA).read_bytes()
    os.symlink(DATA, "soft.csv")
    os.link(DATA, "hard.csv")
    for name in [DATA, f"examples/../{DATA}", os.path.abspath(DATA), "soft.csv", "hard.csv"]:
        assert "overwrite the data" in logitude(*FIT, "-o", name, status=2).stderr
    with open(DATA) as reading, open(DATA, "a") as appending:
        logitude("fit", "-", "visited ~ age", "-o", DATA, stdin=reading, status=2)
        logitude(*ROWS, stdout=appending, status=2)
    assert Path(DATA).read_bytes() == original


def test_a_failure_keeps_the_old_file(logitude):
    Path("a.csv").write_text("old")
    logitude("fit", DATA, "visited ~ absent", "-o", "a.csv", status=3)
    assert Path("a.csv").read_text() == "old"
    assert set(os.listdir()) == {"examples", "a.csv"}


def test_dev_stdout_appends_where_the_shell_does(logitude):
    Path("log").write_text("before\n")
    with open("log", "a") as log:
        logitude(*FIT, "-o", "/dev/stdout", stdout=log)
    assert Path("log").read_text() == "before\n" + logitude(*FIT, "-o", "-").stdout


@pytest.mark.parametrize("words", [ROWS, [*FIT, "--format", "csv"], [*FIT, "--table", "effects"]])
def test_notes_without_a_place_go_to_standard_error(logitude, words):
    process = logitude(*words)
    assert "Note: " in process.stderr and "164" in process.stderr
    quiet = logitude(*words, "--quiet")
    assert (quiet.stdout, quiet.stderr) == (process.stdout, "")


def test_notes_with_a_place_are_not_repeated(logitude):
    process = logitude(*FIT)
    assert "164" in process.stdout
    assert process.stderr == ""


def test_streamed_rows_equal_collected_rows(logitude):
    streamed = list(csv.DictReader(logitude(*ROWS).stdout.splitlines()))
    collected = json.loads(logitude(*ROWS, "--format", "json").stdout)["tables"]["predictions"]
    assert len(streamed) >= 5638 - 164
    assert [(int(row["row"]), float(row["estimate"])) for row in streamed if row["estimate"]] == [
        (row["row"], row["estimate"]) for row in collected if row["estimate"] is not None
    ]


def test_rows_in_parquet_equal_rows_in_csv(logitude):
    assert "164" in logitude(*ROWS, "-o", "a.parquet").stderr
    logitude(*ROWS, "-o", "a.csv")
    assert pl.read_parquet("a.parquet").to_dicts() == pl.read_csv("a.csv").to_dicts()


def test_digits_set_the_decimal_places(logitude):
    text = logitude(*FIT, "--table", "coefficients", "--digits", "7").stdout
    assert re.search(r"age .* 0\.\d{7} ", text)


@pytest.mark.parametrize("words", [FIT, ROWS, ["--help"]])
def test_a_full_disk_gets_one_message(logitude, words):
    with open("/dev/full", "w") as full:
        assert "the disk is full" in logitude(*words, stdout=full, status=3).stderr


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_a_file_that_cannot_be_finished_is_not_left(logitude, name):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))

    assert name in logitude(*ROWS, "-o", name, preexec_fn=limit_files, status=3).stderr
    assert os.listdir() == ["examples"]


def test_a_closed_pipe_ends_the_command_in_silence():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(["logitude", *ROWS], **pipes) as process:
        assert b"estimate" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE
