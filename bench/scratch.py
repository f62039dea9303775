"""A desk on a throwaway SQLite database, whatever the environment says."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.settings import Settings
from graphs.desk import Desk


@contextmanager
def scratch_desk() -> Iterator[Desk]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(
            home=Path(home), database_url=None, model=None, langfuse_secret_key=None
        )
        with closing(Desk(settings)) as desk:
            yield desk
