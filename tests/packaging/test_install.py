"""The package as a host gets it: installed into an empty environment and run from another folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from benchmark.server import serving
from tests.support import missing

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def run(*arguments):
    subprocess.run(arguments, check=True, capture_output=True, timeout=900)


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        missing("A git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_serves_from_any_folder(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", source(tmp_path))
    settings = {"PATH": os.environ["PATH"], "SAFEHOUSE_DATA": str(tmp_path / "data")}
    with serving([tmp_path / "env/bin/safehouse"], ["--demo"], settings, tmp_path) as server:
        assert b"Create an account" in urlopen(server.url).read()
        assert b"Taking a risk" in urlopen(f"{server.url}/rules/").read()
        in_french = Request(f"{server.url}/rules/", headers={"Accept-Language": "fr"})
        assert b"Carrure" in urlopen(in_french).read()
        assert b"--accent" in urlopen(f"{server.url}/static/css/base.css").read()
    assert "demo-gm" in server.output()
    assert server.url in server.output()
    assert "Traceback" not in server.output()
