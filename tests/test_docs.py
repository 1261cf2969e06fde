"""Every `python` and `bash` block of the README and the docs runs, and every link leads somewhere.

A page's blocks run in order, with one namespace, in a temporary folder that holds a copy of data/.
Commands that need outside data or take long stand in `sh` blocks, which are not run.
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest

from bnwsd.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")
QUOTED = re.compile(r"""'[^']*'|"[^"$`\\]*\"""")
PLAIN_COMMAND = re.compile(r"bnwsd [\w\s./,:=%+-]*(?: #.*)?")


def examples(page):
    """The language, the first line's number and the code of each block that is meant to run."""
    text = page.read_text("utf-8")
    return [
        (block[2], text.count("\n", 0, block.start(3)), textwrap.dedent(block[3]))
        for block in BLOCK.finditer(text)
        if block[2] in ("python", "bash")
    ]


def run_commands(code):
    """Run a block in bash or, to save each command's start-up, here if it needs no shell."""
    lines = [line for line in code.replace("\\\n", "").splitlines() if line[:1] not in ("", "#")]
    if not all(PLAIN_COMMAND.fullmatch(QUOTED.sub("", line)) for line in lines):
        subprocess.run(["bash", "-euo", "pipefail", "-c", code], check=True)
        return
    for line in lines:
        try:
            status = main(shlex.split(line, comments=True)[1:])
        except SystemExit as leaving:
            status = leaving.code
        assert status == 0, line


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    namespace = {"__name__": "__main__"}
    for language, line, code in examples(page):
        if language == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)
        else:
            run_commands(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in LINK.findall(re.sub("`[^`]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
