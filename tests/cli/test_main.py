import os
import subprocess
import sys

import pytest

import bnwsd
from bnwsd.cli.main import COMMANDS, main

HEAVY = ("numpy", "spacy", "nltk", "pgmpy", "numba", "onnxruntime", "torch", "distributed")


def python(code, **environment):
    kept = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    command = [sys.executable, "-c", f"from bnwsd.cli.main import main\n{code}"]
    return subprocess.run(command, env=kept | environment, capture_output=True, check=True).stdout


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_examples(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert f"bnwsd {command}" in capsys.readouterr().out.partition("examples:")[2]


@pytest.mark.parametrize("words", [["--help"], ["tag", "--help"], ["--version"]])
def test_help_imports_nothing_heavy(words):
    code = (
        f"try: main({words})\nexcept SystemExit: import sys; print(set({HEAVY}) & set(sys.modules))"
    )
    assert python(code).endswith(b"set()\n")


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"bnwsd {bnwsd.__version__}\n"


@pytest.mark.parametrize(
    ("environment", "threads"), [({}, b"1\n"), ({"OMP_NUM_THREADS": "4"}, b"None\n")]
)
def test_blas_has_one_thread_unless_the_user_chose(environment, threads):
    code = "main(['tag', '-i', 'gone']); import os; print(os.getenv('OPENBLAS_NUM_THREADS'))"
    assert python(code, **environment) == threads


@pytest.mark.parametrize("words", [["frobnicate"], ["tag", "--top-k", "many"], ["tag", "a", "b"]])
def test_misuse_is_one_line(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("bnwsd: error: ")
    assert line.endswith("--help`")


def test_a_file_name_cannot_break_an_errors_line(capsys):
    assert main(["tag", "-i", "a\nb\x1b[2J"]) == 1
    assert capsys.readouterr().err.startswith("bnwsd: error: cannot read a b\\x1b[2J (No such")
