"""A machine with nothing installed, a conda client that pretends, and makers on loopback."""

import functools
import hashlib
import http.server
import json
import shutil
import sys
import threading
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import nltk.data
import nltk.downloader
import pytest

from bnwsd import resources
from bnwsd.resources import conda, fetching
from bnwsd.resources.catalogue import PARSER, RESOURCES

CLIENT = """\
#!{python}
import json, os, pathlib, shutil, sys, time
here = pathlib.Path(__file__).parent
plan = json.loads((here / "plan.json").read_text())
if sys.argv[1] == "info":
    print(json.dumps(plan["info"]))
    sys.exit()
with open(here / "calls", "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
time.sleep(plan["seconds"])
if plan["error"]:
    sys.exit(plan["error"])
new, *old = os.environ["CONDA_PKGS_DIRS"].split(",")
for name in [spec.replace("=", "-") + "-0" for spec in sys.argv if "=" in spec]:
    if not any(pathlib.Path(cache, name).exists() for cache in old):
        shutil.copytree(here / "channel" / name, pathlib.Path(new, plan["nesting"], name))
"""


def _write(resource, folder, text="data"):
    """A miniature of the resource, writable by the group as conda-forge's files are."""
    marker = folder / resource.marker
    marker.parent.mkdir(parents=True)
    marker.write_bytes(bytes(resource.marker_size or 1))
    (folder / "README").write_text(text)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o775 if path.is_dir() else 0o664)
    return folder


def _zip(resource, archive, text):
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w") as opened:
        inside = resource.wheel_folder or resource.name
        opened.writestr(f"{inside}/{resource.marker}", bytes(resource.marker_size or 1))
        opened.writestr(f"{inside}/README", text)
    return archive


@pytest.fixture
def miniature():
    return SimpleNamespace(folder=_write, zip=_zip)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach a real source: there is no client, and the makers are not asked."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("BNWSD_SOURCE", "conda-forge")
    monkeypatch.setenv("BNWSD_HOME", str(tmp_path / "my data, é"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.delitem(sys.modules, PARSER.name, raising=False)
    # An installed model is hidden behind a package that holds no pipeline.
    (tmp_path / "site" / PARSER.name).mkdir(parents=True)
    (tmp_path / "site" / PARSER.name / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    return tmp_path / "my data, é"


@pytest.fixture
def client(tmp_path):
    """Put a conda client on PATH. Returns a function that lists the packages of each call."""
    folder = tmp_path / "bin"

    def install(name="micromamba", seconds=0, error="", nesting="https/host/noarch", info=None):
        plan = {"seconds": seconds, "error": error, "nesting": nesting, "info": info or {}}
        (folder / "plan.json").write_text(json.dumps(plan))
        (folder / name).write_text(CLIENT.format(python=sys.executable))
        (folder / name).chmod(0o755)
        (folder / "calls").write_text("")
        shutil.rmtree(folder / "channel", ignore_errors=True)
        for r in RESOURCES:
            package = folder / "channel" / f"{r.package.name}-{r.package.version}-0"
            _write(r, package / r.package_folder, "conda")
        return lambda: [
            sorted(word.partition("=")[0] for word in json.loads(call) if "=" in word)
            for call in (folder / "calls").read_text().splitlines()
        ]

    return install


@pytest.fixture
def makers(tmp_path, monkeypatch):
    """The folder from which the makers serve. NLTK's own downloader runs, on a mock transport."""
    served = tmp_path / "served"
    _zip(PARSER, served / "parser.whl", "maker")
    packages = ""
    for resource in (r for r in RESOURCES if not r.wheel):
        content = _zip(resource, served / f"{resource.name}.zip", "maker").read_bytes()
        packages += (
            f'<package id="{resource.name}" url="https://maker.invalid/{resource.name}.zip" '
            f'size="{len(content)}" unzipped_size="{(resource.marker_size or 1) + 5}" unzip="0" '
            f'checksum="{hashlib.md5(content).hexdigest()}" subdir="corpora" '
            f'sha256_checksum="{hashlib.sha256(content).hexdigest()}"/>'
        )
    (served / "index.xml").write_text(f"<nltk_data><packages>{packages}</packages></nltk_data>")

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        parser = replace(PARSER, wheel=f"{address}/parser.whl")
        listed = tuple(parser if r is PARSER else r for r in RESOURCES)
        monkeypatch.setattr(resources, "PARSER", parser)
        monkeypatch.setattr(fetching, "FOR_TAGGING", listed[:2])
        monkeypatch.setattr(conda, "RESOURCES", listed)
        monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{address}/index.xml")
        monkeypatch.setattr(
            nltk.downloader, "urlopen", lambda url, **_: (served / url.split("/")[-1]).open("rb")
        )
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("BNWSD_SOURCE")
        yield served
        server.shutdown()
