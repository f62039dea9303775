"""An uploaded file, as the path that importers read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.runtime.uploaded_file_manager import UploadedFile

TABLES = ("csv", "tsv", "txt", "xlsx")


@contextmanager
def saved(upload: UploadedFile) -> Iterator[Path]:
    """It keeps the end of its name: messages name the file, and its ending decides the format."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(upload.name).name[-60:])
        path.write_bytes(upload.getvalue())
        yield path
