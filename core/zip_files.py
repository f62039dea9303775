"""Word and Excel files are zip archives, and a small one can unpack to anything."""

import io
import re
import zipfile

from core import limits
from core.errors import InvalidError

_TAG = re.compile(rb"<[^<>]*>")
# Office uses no others, and zipfile unpacks those with no bound on a single read.
_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}


def check_unpacked(name: str, raw: bytes, advice: str) -> None:
    """Raises whatever zipfile does for a damaged file."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if len(archive.infolist()) > limits.UNPACKED_PARTS:
            raise InvalidError(f"{name} holds over {limits.UNPACKED_PARTS:,} parts. {advice}")
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise InvalidError(f"{name} unpacks to over {limits.UNPACKED_BYTES >> 20} MB. {advice}")
        # A part that understates its size fails its checksum in `testzip`, a piece at a time.
        if (
            any(part.compress_type not in _METHODS for part in archive.infolist())
            or archive.testzip()
        ):
            raise zipfile.BadZipFile(name)


def measure_xml(raw: bytes) -> tuple[int, int]:
    """The tags in a checked archive, and the characters between them."""
    tags = characters = 0
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        for part in map(archive.read, archive.infolist()):
            if b"<" in part[:4] and (tags := tags + part.count(b"<")) <= limits.WORD_TAGS:
                characters += len(_TAG.sub(b"", part).decode(errors="ignore"))
    return tags, characters
