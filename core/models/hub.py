"""A model's files, by its name on huggingface.co or by its folder."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm

from core.errors import InvalidError, UnavailableError
from core.models.names import DEFAULT_ENCODER, REVISIONS


@dataclass(frozen=True)
class ModelFiles:
    name: str
    """A folder's full path, or a name that may end in `@revision`."""

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_absolute()

    @property
    def repository(self) -> str:
        return self.name if self.is_folder else self.name.partition("@")[0]

    @property
    def revision(self) -> str | None:
        return None if self.is_folder else self.name.partition("@")[2] or REVISIONS.get(self.name)

    def cached(self, filename: str) -> str | None:
        if self.is_folder:
            return str(path) if (path := Path(self.name, filename)).is_file() else None
        try:
            found = try_to_load_from_cache(self.repository, filename, revision=self.revision)
        except HFValidationError:
            raise InvalidError(
                f"{self.name!r} is neither a model's name, as in {DEFAULT_ENCODER}, "
                "nor the full path of a folder."
            ) from None
        return found if isinstance(found, str) else None

    def fetch(self, filename: str) -> str | None:
        """Downloads it once. None if the model has no such file."""
        if (cached := self.cached(filename)) or self.is_folder:
            return cached
        print(f"Downloading {self.name} ({filename}), once.", file=sys.stderr, flush=True)
        try:
            # The hub's own bar hides itself unless it has a terminal.
            return hf_hub_download(
                self.repository, filename, revision=self.revision, tqdm_class=tqdm
            )
        except Exception as error:
            refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
            missing = isinstance(refusal, HfHubHTTPError) and refusal.response.status_code < 405
            if missing and self.name not in REVISIONS:
                return None
            raise UnavailableError(
                f"Cannot download {self.name} from huggingface.co ({type(error).__name__}). "
                "Check the connection, or copy a Hugging Face cache that holds it to HF_HOME."
            ) from error

    def settings(self, filename: str) -> Any:
        """A JSON file that has been fetched, or nothing if the model has none."""
        return json.loads(Path(file).read_bytes()) if (file := self.cached(filename)) else {}
