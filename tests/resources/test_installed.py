import os
import subprocess
import sys

import pytest

from bnwsd import resources
from bnwsd.errors import ResourceError
from bnwsd.resources.catalogue import PARSER, RESOURCES, SEMCOR, WORDNET


@pytest.fixture
def corpora(tmp_path):
    return tmp_path / "nltk_data" / "corpora"


def private(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode & 0o755)
    return folder


def test_home_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for value in ("~/data", "data"):
        monkeypatch.setenv("BNWSD_HOME", value)
        assert resources.home() == tmp_path / "data"
    monkeypatch.setenv("BNWSD_HOME", "")
    assert resources.home().name == "bnwsd"


def test_the_warm_path_imports_nothing_heavy(home, miniature):
    for resource in RESOURCES:
        miniature.folder(resource, home / resource.place)
    script = (
        "import sys; from bnwsd.resources import *;"
        "wordnet_folder(), parser_folder(), semcor_folder();"
        "print({'nltk', 'spacy', 'filelock', 'tqdm', 'urllib.request'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_installed_folders_are_used_where_they_are(home, corpora, miniature, tmp_path):
    wordnet = private(miniature.folder(WORDNET, corpora / "wordnet"))
    semcor = private(miniature.folder(SEMCOR, corpora / "semcor"))
    parser = miniature.folder(PARSER, tmp_path / "site" / PARSER.wheel_folder)
    assert resources.wordnet_folder() == wordnet
    assert resources.semcor_folder() == semcor
    assert resources.parser_folder() == parser
    assert not home.exists()


def test_an_installed_zip_file_is_unpacked(home, corpora, miniature):
    archive = miniature.zip(WORDNET, corpora / "wordnet.zip", "installed")
    assert resources.wordnet_folder() == home / "nltk_data/corpora/wordnet"
    assert (resources.wordnet_folder() / "README").read_text() == "installed"
    assert archive.exists()


def test_a_damaged_zip_file_is_named(corpora, miniature):
    archive = miniature.zip(WORDNET, corpora / "wordnet.zip", "installed")
    archive.write_bytes(archive.read_bytes().replace(b"installed", b"scribbled"))
    with pytest.raises(ResourceError, match=r"wordnet\.zip is damaged .*; remove it"):
        resources.wordnet_folder()


@pytest.mark.parametrize("fault", ["group-writable", "hard link"])
def test_files_that_nltk_would_refuse_are_copied(home, corpora, miniature, tmp_path, fault):
    folder = miniature.folder(WORDNET, corpora / "wordnet", "installed")
    if fault == "hard link":
        os.link(private(folder) / "README", tmp_path / "link")
    copy = resources.wordnet_folder() / "README"
    assert copy.is_relative_to(home)
    assert (copy.read_text(), copy.stat().st_nlink, copy.stat().st_mode & 0o22) == (
        "installed",
        1,
        0,
    )


def test_other_releases_are_passed_over(corpora, miniature, client, tmp_path):
    client()
    wordnet = private(miniature.folder(WORDNET, corpora / "wordnet"))
    (wordnet / WORDNET.marker).write_text("WordNet 3.1")
    (corpora / "wordnet.zip").write_text("an interrupted download")
    miniature.folder(PARSER, tmp_path / "site/en_core_web_sm/en_core_web_sm-3.7.1")
    assert (resources.wordnet_folder() / "README").read_text() == "conda"
    assert (resources.parser_folder() / "README").read_text() == "conda"
