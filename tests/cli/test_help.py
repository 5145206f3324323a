import re
import shutil
import subprocess


def verbs(logitude):
    listed = re.findall(r"^  ([a-z]+) +[A-Z][a-z]", logitude().stdout, re.MULTILINE)
    assert {"fit", "effects", "predict", "test"} <= set(listed)
    return listed


def test_help_fits_in_80_columns(logitude):
    for words in [[], ["--help"], *([verb, "--help"] for verb in verbs(logitude))]:
        assert max(map(len, logitude(*words).stdout.splitlines())) <= 80, words


def test_every_example_in_the_help_runs(logitude):
    for verb in verbs(logitude):
        text = logitude(verb, "--help").stdout
        examples = re.findall(r"^  (logitude (?:.*\\\n)*.*)", text, re.MULTILINE)
        assert examples, verb
        for example in examples:
            process = subprocess.run(example, shell=True, capture_output=True)
            assert process.returncode == 0, (example, process.stderr)


def test_help_lists_only_the_options_of_its_verb(logitude):
    assert "--measure" in logitude("effects", "--help").stdout
    assert "--measure" not in logitude("predict", "--help").stdout


def test_help_wins_over_an_unfinished_command(logitude):
    assert logitude("fit", "x.csv", "--wher", "-h").stdout == logitude("help", "fit").stdout


def test_the_command_needs_no_environment():
    version = subprocess.check_output([shutil.which("logitude"), "--version"], env={}, text=True)
    assert re.fullmatch(r"logitude \d+\.\d+\.\d+\n", version)
