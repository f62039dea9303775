import re

import pytest

from core.config import paths
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_config_reference_describes_every_setting_as_the_schema_does():
    documented = dict(
        re.findall(
            r"^\| `([\w.]+)` \| .*? \| (.*) \|$", (ROOT / "docs/config.md").read_text(), re.M
        )
    )
    expected = {
        paths.dotted(path): field.description for path, field in paths.fixed_fields().items()
    }
    for name, model in paths.COLLECTIONS.items():
        expected |= {
            f"{name}.NAME.{key}": field.description for key, field in model.model_fields.items()
        }
    assert documented == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
