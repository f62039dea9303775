"""A desk on a throwaway SQLite database, whatever the environment says."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from core.settings import Settings
from graphs.desk import Desk


@contextmanager
def scratch_desk(**settings: Any) -> Iterator[Desk]:
    sealed = {"database_url": None, "model": None, "langfuse_secret_key": None} | settings
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Desk(Settings(home=Path(home), **sealed))) as desk,
    ):
        yield desk
