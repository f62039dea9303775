"""Each way to install runs the main job outside the checkout. Slow, so `make test` leaves it out.

`make test-installs` runs it. It installs the last commit, not uncommitted work.
"""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.needs import ROOT
from tests.server import Server
from tests.visitor import HUMAN, PRICE

UV = Path(sys.executable).with_name("uv")
SHIPPED = ["app.py", "launch.py", ".streamlit", "api", "cli", "core", "data", "graphs", "pages"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def installed(folder, requirement):
    run(UV, "venv", "--quiet", "--python", sys.executable, folder)
    pins = ROOT / "requirements.txt"
    run(UV, "pip", "install", "--quiet", "--python", folder, "--constraints", pins, requirement)
    assert "torch" not in run(UV, "pip", "list", "--python", folder)
    return [folder / "bin/signalbox"]


def main_job(server, console):
    server.cli("client", "create", "acme", "--template", "saas")
    server.cli("person", "add", "ops", "--role", "operator", stdin="correct horse\n")
    assert server.say("c", PRICE)["citations"][0]["id"] == "price"
    asked = ("research", "run", PRICE, "--client", "acme", "--sources", "knowledge")
    assert "## Findings" in server.run(*asked).stdout
    server.say("c", f"{HUMAN}, I am ana@blue-fox.example")
    assert "signalbox-widget" in server.api.get(f"{server.url}/api/widget.js").text
    ops = console(server).sign_in("ops")
    ops.decide("Approve and send")
    ops.sees("ops approved this.")
    assert server.transcript("c")[-1][1].startswith("Hello, a member of the acme team")
    ops.page.reload()
    ops.sees("Blue Fox")


def test_a_wheel(clone, tmp_path, console):
    run(UV, "build", "--quiet", "--out-dir", tmp_path / "dist", cwd=clone)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    tracked = run("git", "ls-files", *SHIPPED, cwd=clone).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        assert {f"signalbox/{name}" for name in tracked} <= set(archive.namelist())
    with Server(tmp_path / "home", command=installed(tmp_path / "venv", wheel)) as server:
        main_job(server, console)


def test_a_git_url(clone, tmp_path, console):
    command = installed(tmp_path / "venv", f"git+{clone.as_uri()}")
    with Server(tmp_path / "home", command=command) as server:
        main_job(server, console)


def test_requirements_and_streamlit_run_in_a_bare_venv(clone, tmp_path, console):
    venv, scripts = tmp_path / "venv", tmp_path / "venv/bin"
    run(UV, "venv", "--quiet", "--python", sys.executable, venv)
    run(UV, "pip", "install", "--quiet", "--python", venv, "-r", clone / "requirements.txt")
    with Server(
        tmp_path / "home",
        command=[scripts / "python", clone / "launch.py"],
        serve=[scripts / "streamlit", "run", clone / "app.py", "--server.port"],
    ) as server:
        main_job(server, console)
