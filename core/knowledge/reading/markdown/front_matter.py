"""The settings above a page, in YAML or in Hugo's TOML."""

import re
import tomllib
from contextlib import suppress

import yaml

_FENCED = re.compile(
    r"\A\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<settings>.*?)^(?:(?P=fence)|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_FIRST_SETTING = re.compile(r"""(?:\s*#.*\n)*\s*(?:\Z|\[[\w.]+\]\n|["']?[\w.:-]+["']?\s*[:=])""")
_SETTING = re.compile(r"""^(\w+)\s*[:=][ \t]*["']?(.*?)["']?[ \t]*$""", re.MULTILINE)


def split_front_matter(source: str) -> tuple[dict[str, object], str]:
    """The settings, and the page without them."""
    found = _FENCED.match(source)
    if not found or not _FIRST_SETTING.match(text := found["settings"]):
        return {}, source
    settings: object = None
    with suppress(yaml.YAMLError, tomllib.TOMLDecodeError):
        # BaseLoader leaves each value as typed: a title may be "No" or "1.10".
        is_yaml = found["fence"] == "---"
        settings = yaml.load(text, yaml.BaseLoader) if is_yaml else tomllib.loads(text)
    if not isinstance(settings, dict):
        # As when a title holds a colon and no quotes.
        settings = dict(_SETTING.findall(text))
    return settings, source[found.end() :]
