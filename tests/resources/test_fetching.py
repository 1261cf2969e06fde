import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bnwsd import resources
from bnwsd.errors import ResourceError
from bnwsd.resources.catalogue import PARSER, RESOURCES, WORDNET

BOTH = ["nltk_data", "spacy-model-en_core_web_sm"]
FOLDERS = [resources.wordnet_folder, resources.parser_folder, resources.semcor_folder]


def origin(folder):
    return (folder / "README").read_text()


def leftovers(home):
    return {path.name for path in home.iterdir()} - {".lock", "nltk_data", "spacy"}


@pytest.mark.parametrize(("name", "nesting"), [("micromamba", "https/host/noarch"), ("conda", "")])
@pytest.mark.parametrize("first", FOLDERS)
def test_one_conda_call_brings_everything(home, client, first, name, nesting):
    calls = client(name, nesting=nesting)
    first()
    assert [folder() for folder in FOLDERS] == [home / r.place for r in RESOURCES]
    assert [origin(folder()) for folder in FOLDERS] == ["conda"] * 3
    assert calls() == [BOTH]
    assert not leftovers(home)


def test_the_large_package_is_not_fetched_for_the_parser_alone(home, client, miniature):
    calls = client()
    miniature.folder(WORDNET, home / WORDNET.place)
    resources.parser_folder()
    assert calls() == [["spacy-model-en_core_web_sm"]]


def test_semcor_s_package_leaves_wordnet_alone(home, client, miniature):
    client()
    miniature.folder(WORDNET, home / WORDNET.place, "mine")
    assert origin(resources.semcor_folder()) == "conda"
    assert origin(resources.wordnet_folder()) == "mine"


@pytest.mark.parametrize("field", ["package cache", "pkgs_dirs"])
def test_the_client_s_own_cache_is_read_and_kept(client, miniature, tmp_path, field):
    client(info={field: [str(tmp_path / "cache")]})
    package = tmp_path / "cache" / "spacy-model-en_core_web_sm-3.8.0-0"
    cached = miniature.folder(PARSER, package / PARSER.package_folder, "cached")
    assert origin(resources.parser_folder()) == origin(cached) == "cached"


def test_only_the_owner_can_write_whatever_the_umask(home, client):
    client()
    umask = os.umask(0)
    try:
        resources.wordnet_folder()
    finally:
        os.umask(umask)
    paths = [path for path in (home, *home.rglob("*")) if path.name != ".lock"]
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o644, 0o755}


def test_concurrent_threads_and_processes_fetch_once(home, client):
    calls = client(seconds=1.5)
    script = "from bnwsd.resources import *; print(parser_folder().name)"

    def in_a_process():
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    with ThreadPoolExecutor(8) as pool:
        *folders, printed = pool.map(lambda job: job(), [*FOLDERS, *FOLDERS, in_a_process])
    assert [origin(folder) for folder in folders] == ["conda"] * 6
    assert printed.startswith("en_core_web_sm")
    assert calls() == [BOTH]
    assert not leftovers(home)


def test_an_interrupted_copy_leaves_no_folder_and_the_next_run_recovers(home, client, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    client()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", interrupt)
        with pytest.raises(KeyboardInterrupt):
            resources.wordnet_folder()
    assert not (home / WORDNET.place).exists()
    assert not leftovers(home)
    assert origin(resources.wordnet_folder()) == "conda"


def test_what_a_killed_run_or_a_careless_copy_left_is_replaced(home, client):
    client()
    for folder in (home / ".fetching-killed", home / WORDNET.place):
        folder.mkdir(parents=True)
        (folder / "README").write_text("partial")
    assert origin(resources.wordnet_folder()) == "conda"
    assert not leftovers(home)


def test_the_makers_come_first(home, makers, client, capsys):
    calls = client()
    assert [origin(folder()) for folder in FOLDERS] == ["maker"] * 3
    assert calls() == []
    assert not leftovers(home)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("fault", ["missing", "cut short", "a login page"])
@pytest.mark.parametrize("file", ["parser.whl", "index.xml", "wordnet.zip"])
def test_conda_steps_in_when_a_maker_fails(makers, client, file, fault):
    client()
    if fault == "missing":
        (makers / file).unlink()
    else:
        content = (makers / file).read_bytes()[:60] if fault == "cut short" else b"<p>Log in</p>"
        (makers / file).write_bytes(content)
    folder = resources.parser_folder if file == "parser.whl" else resources.wordnet_folder
    assert origin(folder()) == "conda"


def test_a_silent_host_times_out(makers, monkeypatch):
    monkeypatch.setattr("bnwsd.resources.makers.TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/file"
        monkeypatch.setattr(resources, "PARSER", replace(PARSER, wheel=address))
        monkeypatch.setattr("nltk.downloader.Downloader.DEFAULT_URL", address)
        for folder in FOLDERS:
            with pytest.raises(ResourceError, match="timed out"):
                folder()


def test_with_no_source_one_line_names_the_causes_and_the_fixes(makers):
    (makers / "parser.whl").unlink()
    with pytest.raises(ResourceError) as raised:
        resources.parser_folder()
    for part in ("404", "no conda client", "python -m spacy download", "BNWSD_HOME"):
        assert part in str(raised.value)


def test_a_failing_client_is_quoted_in_one_line(home, client):
    client(error="critical: no route\nto the channel")
    with pytest.raises(ResourceError, match=r"micromamba failed \(critical: no route to the chan"):
        resources.wordnet_folder()
    assert not leftovers(home)


def test_a_package_without_the_data_is_an_error(client, tmp_path):
    client()
    next((tmp_path / "bin").rglob(WORDNET.marker)).unlink()
    with pytest.raises(ResourceError, match="nltk_data does not hold WordNet"):
        resources.wordnet_folder()


def test_a_chosen_source_is_the_only_one(makers, client, monkeypatch):
    calls = client()
    (makers / "parser.whl").unlink()
    monkeypatch.setenv("BNWSD_SOURCE", "makers")
    with pytest.raises(ResourceError, match="unset BNWSD_SOURCE"):
        resources.parser_folder()
    assert calls() == []
    monkeypatch.setenv("BNWSD_SOURCE", "conda-forge")
    assert origin(resources.wordnet_folder()) == "conda"


def test_an_unknown_source_is_an_error(monkeypatch):
    monkeypatch.setenv("BNWSD_SOURCE", "conda")
    with pytest.raises(ResourceError, match="must be makers, conda-forge or unset, not 'conda'"):
        resources.wordnet_folder()


def test_a_home_that_cannot_be_made_names_the_setting(home):
    home.write_text("a file")
    with pytest.raises(ResourceError, match="set BNWSD_HOME to a writable folder"):
        resources.wordnet_folder()
