"""A program written against an earlier release's OpenAPI document keeps working."""

import copy
import json

import pytest

from api.app import api
from tests.needs import ROOT

RELEASED = sorted((ROOT / "tests/fixtures/homes").glob("*/openapi.json"))


def _choices(schema, document):
    while "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    options = schema.get("anyOf") or schema.get("oneOf")
    return (
        [one for option in options for one in _choices(option, document)] if options else [schema]
    )


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def schema(self, before, after, where, sent, depth=0):
        """What was `sent` must still be taken. What came back must keep its fields and types."""
        if depth > 8:
            return []
        olds, news = _choices(before, self.old), _choices(after, self.new)
        found = []
        for one in olds if sent else news:
            pairs = [(one, new) for new in news] if sent else [(old, one) for old in olds]
            found += min((self._shape(*pair, where, sent, depth) for pair in pairs), key=len)
        return found

    def _shape(self, old, new, where, sent, depth):
        taker = new if sent else old
        if "type" in taker and old.get("type") != new.get("type"):
            return [f"{where} changed its type"]
        found = []
        if sent and "enum" in new and not set(old.get("enum", [None])) <= set(new["enum"]):
            found.append(f"{where} lost a value")
        needed = set(new.get("required", [])) - set(old.get("required", []))
        found += [f"{where}.{name} became required" for name in needed if sent]
        for name, inner in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                found.append(f"{where}.{name} is gone")
            else:
                later = new["properties"][name]
                found += self.schema(inner, later, f"{where}.{name}", sent, depth + 1)
        if "items" in old:
            found += self.schema(old["items"], new.get("items", {}), f"{where}[]", sent, depth + 1)
        return found

    def _content(self, old, new, where, sent):
        for kind, media in old.get("content", {}).items():
            if kind not in new.get("content", {}):
                yield f"{where} lost {kind}"
            else:
                later = new["content"][kind].get("schema", {})
                yield from self.schema(media.get("schema", {}), later, where, sent)

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if (new := self.new["paths"].get(path, {}).get(method)) is None:
                    yield f"{where} is gone"
                    continue
                yield from self.schema(_parameters(old), _parameters(new), where, sent=True)
                bodies = (one.get("requestBody", {}) for one in (old, new))
                yield from self._content(*bodies, f"{where} body", sent=True)
                for status, reply in old["responses"].items():
                    later = new["responses"].get(status, {})
                    yield from self._content(reply, later, f"{where} {status}", sent=False)


def _parameters(operation):
    given = operation.get("parameters", [])
    return {
        "properties": {one["name"]: one["schema"] for one in given},
        "required": [one["name"] for one in given if one.get("required")],
    }


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_every_released_route_is_still_served(released):
    assert list(Comparison(json.loads(released.read_bytes()), api.openapi()).breaks()) == []


def test_the_comparison_sees_a_break():
    old = api.openapi()
    new = copy.deepcopy(old)
    del new["paths"]["/health"]
    schemas = new["components"]["schemas"]
    schemas["NewMessage"]["required"].append("site")
    schemas["Turn"]["properties"]["turn_id"] = {"type": "integer"}
    del schemas["Turn"]["properties"]["reply"]
    assert {
        "GET /health is gone",
        "POST /v1/clients/{slug}/messages body.site became required",
        "POST /v1/clients/{slug}/messages 200.turn_id changed its type",
        "POST /v1/clients/{slug}/messages 200.reply is gone",
    } <= set(Comparison(old, new).breaks())
