"""Writes the tables of docs/config.md from the schema: `make docs`."""

import json
import re

from pydantic_core import to_jsonable_python

from core.config import paths
from tests.needs import ROOT

PAGE = ROOT / "docs/config.md"
# A path goes under the heading for its first part, or else under Settings.
HEADINGS = {
    "commerce": "Shop",
    "research": "Research",
    "intents": "Intents",
    "signals": "Signals",
    "specialists": "Specialists",
    "prompts": "Specialists",
}


def _row(path, field):
    if field.is_required():
        return f"| `{path}` | required | {field.description} |\n"
    value = to_jsonable_python(field.get_default(call_default_factory=True))
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    default = (
        "empty" if value in ("", [], {}, None) else f"`{json.dumps(value, ensure_ascii=False)}`"
    )
    return f"| `{path}` | {default} | {field.description} |\n"


def generated():
    fields = {paths.dotted(path): field for path, field in paths.fixed_fields().items()}
    for name, model in paths.COLLECTIONS.items():
        fields |= {f"{name}.NAME.{key}": field for key, field in model.model_fields.items()}
    tables = {}
    for path, field in fields.items():
        tables.setdefault(HEADINGS.get(path.split(".")[0], "Settings"), []).append(
            _row(path, field)
        )
    text = PAGE.read_text(encoding="utf-8")
    for heading, rows in tables.items():
        found = re.search(rf"^## {heading}\n(?s:.*?)^\|---.*\n((?:\|.*\n)*)", text, re.M)
        text = text[: found.start(1)] + "".join(rows) + text[found.end(1) :]
    return text


if __name__ == "__main__":
    PAGE.write_text(generated(), encoding="utf-8")
