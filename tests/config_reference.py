"""Writes docs/config.md from the schema, in the Config page's order: `make docs`."""

import json
import re
from typing import get_args

from core.config import labels, paths
from core.config.agents import ToolName
from pages.tune.config.sections import sections, settings_in
from tests.needs import ROOT

PAGE = ROOT / "docs/config.md"
INTRODUCTION = """\
# Config

<!-- Written by `make docs` from core/config and tests/config_reference.py. Edit those. -->

Each value comes from the strongest layer that sets it: default < global < client < site < an
experiment's variant. Intents, signals, specialists and prompts merge field by field, and a list is
replaced whole. Research, budgets, training, the funnel and retention ignore a site's layer. Secrets
and addresses are [environment variables](deployment.md#environment-variables).

[Change a setting](manager.md#change-a-setting) by its name in the console, or by its path:

```sh
signalbox config set signals.budget.weight 4 --client acme --site eu
signalbox config set intents.invoice '{"phrases": ["my invoice"]}' --client acme
signalbox config set specialists.billing '{"intents": ["invoice"]}' --client acme
signalbox config export --client acme > acme.yaml
```

In a YAML file, keys may be nested or dotted, and `no` or `09:00` need no quotes.
"""
NOTES = {
    "Specialists": f"The tools are {', '.join(f'`{one}`' for one in get_args(ToolName))}.",
    "Intents": "An imported intent needs no entry, and one without examples needs phrases or "
    'patterns. `label`, `reply` and `fallback` are one text, or one per language: `{"en": "…", '
    '"fr": "…"}`. A missing language takes the client\'s first.',
    "Wording": "`wording.LANGUAGE.KEY` is each line that the assistant says by itself, such as "
    "`wording.en.waiting`. The Config page lists the keys. A line may use `{client}` and the "
    "placeholders that its default has.",
}


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _default(field):
    if field.is_required():
        return "required"
    value = paths.default_of(field)
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return "empty" if value in ("", [], {}, None) else f"`{json.dumps(value, ensure_ascii=False)}`"


def _row(path):
    field = paths.field_at(path)
    meaning = f"**{labels.title(path)}.** {field.description}".replace("|", r"\|")
    return f"| `{paths.dotted(path)}` | {_default(field)} | {meaning} |"


def _table(name, section):
    settings = settings_in(name, None)
    for group in section.groups:
        if model := paths.COLLECTIONS.get(group):
            settings += [(group, "NAME", key) for key in model.model_fields]
    head = ["| Path | Default | Name and meaning |", "|---|---|---|"]
    return settings and "\n".join([*head, *map(_row, settings)])


def generated():
    parts = [INTRODUCTION.strip(), " · ".join(f"[{one}](#{anchor(one)})" for one in sections())]
    for name, section in sections().items():
        parts += [f"## {name}", NOTES.get(name), _table(name, section)]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(generated(), encoding="utf-8")
