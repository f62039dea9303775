import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from core.errors import InvalidError
from core.outside.form import MAX_FIELDS, fields_of, fill, whole_field
from core.outside.records import Action
from core.outside.schemas import check_schema, violations
from tests.interrupts import ALL, ARGS

TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


class Address(BaseModel):
    zip: str = Field(pattern=r"^\d{5}$")


class Refund(BaseModel):
    amount: float = Field(le=100)
    method: str = Field(json_schema_extra={"enum": ["card", "voucher"]})
    address: Address | None
    coupon: str | None
    days: int | None = None


REFUND = {"amount": 20, "method": "card", "address": {"zip": "01234"}, "coupon": None}


def typing(args, typed, schema=None):
    """The form's result, and its problems by field name."""
    action = Action(name="refund", args=args, allowed=ALL, args_schema=schema)
    fields = fields_of(action)
    assert typed.keys() <= {field.name for field in fields}
    filled = fill(action, args, fields, [typed.get(field.name, field.shown) for field in fields])
    return filled, {n if n is None else fields[n].name: why for n, why in filled.problems.items()}


@given(st.dictionaries(TEXTS, VALUES, max_size=4))
def test_untouched_arguments_come_back_identical_beside_an_edit(others):
    args = others | {"the edited": 1}
    filled, problems = typing(args, {"the edited": "2"})
    assert (json.dumps(filled.args), problems) == (json.dumps(args | {"the edited": 2}), {})
    action = Action(name="a", args=args, allowed=ALL)
    [whole] = whole_field(args)
    assert not fill(action, args, [whole], [whole.shown + " "]).changed


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("order", "00418", "00418"),
        ("order", " null ", " null "),
        ("amount", "25", 25.0),
        ("items", " -3 ", -3),
        ("ledger_id", str(2**70 + 3), 2**70 + 3),
        ("notify", "false", False),
        ("coupon", '"10"', "10"),
        ("note", " Hi,\n\tbye \n", " Hi,\r\n\tbye \r\n"),
        ("tags", '["a", 2.0]', ["a", 2.0]),
    ],
)
def test_an_edited_argument_keeps_its_type(name, typed, value):
    assert json.dumps(typing(ARGS, {name: typed})[0].args) == json.dumps(ARGS | {name: value})


@pytest.mark.parametrize(
    ("name", "typed", "why"),
    [
        ("items", "2.5", "whole number"),
        ("items", "", "whole number"),
        ("address › floor", "1_0", "whole number"),
        ("amount", "1,5", "no commas"),
        ("amount", "nan", "Enter a number"),
        ("amount", "1e999", "too large"),
        ("tags", "[1,", "line 1, column 4"),
        ("tags", "[NaN]", "NaN"),
        ("tags", "{}", "stay a list"),
        ("coupon", "SAVE10", "double quotes"),
        ("order", "a\0", "NUL"),
    ],
)
def test_a_wrong_value_is_refused_at_its_field(name, typed, why):
    _, problems = typing(ARGS, {name: typed})
    assert list(problems) == [name]
    assert why in problems[name]


def test_characters_that_a_browser_would_hide_are_shown_as_escapes():
    [field] = fields_of(Action(name="a", args={"file": "a\u202etxt.exe\r"}, allowed=ALL))
    assert field.shown == r'"a\u202etxt.exe\r"'


def test_too_many_arguments_become_one_json_field():
    args = {str(n): n for n in range(MAX_FIELDS + 1)}
    [field] = fields_of(Action(name="a", args=args, allowed=ALL))
    assert json.loads(field.shown) == args


def test_a_schema_gives_types_choices_and_arguments_that_were_left_out():
    typed = {"amount": "19.5", "method": "voucher", "coupon": "10", "days": "3"}
    filled, problems = typing(REFUND, typed, Refund.model_json_schema())
    changes = {"amount": 19.5, "method": "voucher", "coupon": "10", "days": 3}
    assert (filled.args, problems) == (REFUND | changes, {})
    action = Action(name="a", args=REFUND, allowed=ALL, args_schema=Refund.model_json_schema())
    assert list(fields_of(action)[1].choices) == ["card", "voucher"]


def test_what_a_schema_rules_out_is_refused_at_its_field():
    _, problems = typing(
        REFUND, {"amount": "101", "address › zip": "1"}, Refund.model_json_schema()
    )
    assert "maximum of 100" in problems["amount"]
    assert "does not match" in problems["address › zip"]


def test_a_reference_to_an_address_is_refused_and_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        schema = {"$ref": f"http://127.0.0.1:{listener.getsockname()[1]}/schema.json"}
        with pytest.raises(InvalidError, match=r"args_schema: A \$ref leads outside"):
            check_schema(schema, {}, ("args_schema",))
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_schema_cannot_keep_the_server_busy():
    nested = {"properties": {"a": {"pattern": "^(a+)+$"}}}
    assert list(violations(nested, {"a": "a" * 100 + "!"})) == [("a",)]
    unique, items = {"properties": {"a": {"uniqueItems": True}}}, [{"n": n} for n in range(9_000)]
    assert violations(unique, {"a": items}) == {}
    assert "twice" in violations(unique, {"a": [*items, {"n": 0}]})["a",]
    doubling = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
    schema = {"$defs": doubling | {"40": {}}, "$ref": "#/$defs/0"}
    assert "more than 1 s" in violations(schema, {})[()]
