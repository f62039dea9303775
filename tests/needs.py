"""What some tests need from the machine."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


def missing(what):
    """Skips on a developer's machine. CI installs everything, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must install {what}.")
    pytest.skip(f"Needs {what}.")


def public_data(name):
    """A public data set, which is not part of the project. docs/benchmarks.md says where from."""
    path = Path(os.environ.get("PUBLIC_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        pytest.skip(f"Needs the {name} data set in the folder that PUBLIC_DATA names.")
    return path
