import csv
import io
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from core import limits
from core.errors import InvalidError
from core.intents.files import format_of, read_examples, write_examples
from core.intents.records import Example

FORMATS = ["csv", "xlsx", "yaml"]
FORMULAS = ["=1+1", "+33 1 23", "-5 degrees", "@Sam hello"]
NLU = """\
version: "3.1"
nlu:
- intent: yes
  examples: |
    - no

    # - switched off
    - 007
- synonym: card
  examples: |
    - visa
- regex: code
  examples: |
    - [0-9]{4}
- lookup: city
  examples: |
    - Bogor
- intent: faq/hours
  metadata: anything
  examples:
  - text: |
      Open on [Sunday](day)?
    metadata: &kept
      golden: true
  - text: 1.50
- intent: greet+pay
  metadata: *kept
  examples: |
    - Hi, my bill # 4
- intent: out_of_scope
  examples: |
    - Sing
- intent: nlu_fallback
  examples: |
    - Sing
stories:
- story: one
  steps:
  - intent: yes
"""
BLOCK = "nlu:\n- intent: a\n  examples: |\n"
ALIAS_BOMB = "a0: &a0 lol\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")

    def save_and_read(content, suffix):
        path = folder / f"data.{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_examples(path)

    return save_and_read


def test_the_suffix_gives_the_format():
    names = ["a.yml", "a.YAML", "a.Xlsx", "a.csv", "a.txt", "a"]
    assert [format_of(Path(name)) for name in names] == ["yaml", "yaml", "xlsx", *["csv"] * 3]


def test_a_table_keeps_duplicates_and_says_where_each_is(read):
    examples = read("Intent;Text\nhi;Hello\n\nhi;Hello\n", "csv")
    assert examples == [Example("Hello", "hi")] * 2
    assert [each.where for each in examples] == ["data.csv, line 2", "data.csv, line 4"]


@pytest.mark.parametrize(
    ("words", "golden"),
    [("Yes,TRUE,1,x,Oui,VRAI,ya,benar", True), (",No,false,0,non,FAUX,Tidak,salah", False)],
)
def test_golden_is_yes_or_no_in_three_languages(read, words, golden):
    rows = "".join(f"a,b,{word}\n" for word in words.split(","))
    assert read(f"text,intent,golden\n{rows}", "csv") == [Example("a", "b", golden)] * 8


@pytest.mark.parametrize("word", ["maybe", "t", "2"])
def test_any_other_golden_is_refused(read, word):
    with pytest.raises(InvalidError, match=f"line 2: golden is '{word}'. Write yes or no"):
        read(f"text,intent,golden\na,b,{word}\n", "csv")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MESSAGE_CHARS", r"(line|row) \d: text has 5 characters"),
        ("NAME_CHARS", r"(line|row) \d: intent has 5 characters"),
        ("FILE_ROWS", "over 2 "),
        ("FILE_BYTES", "MB. Split it"),
    ],
)
def test_limits_hold_in_every_format(read, monkeypatch, format, limit, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InvalidError, match=message):
        read(write_examples([Example("Hello", "greet")] * 3, format), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_no_break_space_is_read_as_a_space(read, format):
    assert read(write_examples([Example("Où\xa0?", "a")], format), format) == [Example("Où ?", "a")]


@pytest.mark.parametrize(
    "content",
    [NLU, NLU.replace("\n", "\r\n").encode("utf-8-sig"), NLU.encode("utf-16"), f"---\n{NLU}---\n"],
    ids=["plain", "windows", "utf-16", "markers"],
)
def test_rasa_intents_are_read_as_typed(read, content):
    assert read(content, "yml") == [
        Example("no", "yes"),
        Example("007", "yes"),
        Example("Open on Sunday?", "faq/hours", golden=True),
        Example("1.50", "faq/hours"),
        Example("Hi, my bill # 4", "greet+pay", golden=True),
        Example("Sing", "oos"),
        Example("Sing", "oos"),
    ]


def test_rasa_examples_know_their_line(read):
    places = [each.where for each in read(NLU, "yml")]
    assert places == [f"data.yml, line {line}" for line in (5, 8, 21, 25, 29, 32, 35)]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("from [Lyon](city) to [BDG](city:Bandung)", "from Lyon to BDG"),
        ('to [Lyon]{"entity": "city", "role": "to"}!', "to Lyon!"),
        ('[Lyon][{"entity": "city"}, {"entity": "team"}] wins', "Lyon wins"),
        ("[urgent] (really) [Lyon](city) {x}", "[urgent] (really) Lyon {x}"),
        ("a[1][2] and [b]{c}", "a[1][2] and [b]{c}"),
        ("see [this](https://example.com)", "see [this](https://example.com)"),
    ],
)
def test_entity_markup_goes_and_other_brackets_stay(read, written, text):
    assert read(f"{BLOCK}    - {written}\n", "yml") == [Example(text, "a")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing\n", "file is empty"),
        ("text,intent\na,b\n", "line 1 needs an 'nlu:' list"),
        ("\nintents:\n- greet\n", "line 2 needs an 'nlu:' list"),
        ("nlu:\n", "no intent with examples"),
        ("nlu:\n  intent: a\n", "line 2 needs '- ' before each item"),
        ("nlu:\n- intent: a\n  example: b\n", "line 2 needs 'intent:' and 'examples:'"),
        ("nlu:\n- intent:\n  examples: '- b'\n", "line 2: intent is empty"),
        ("nlu:\n- intent: a\n\texamples: b\n", "line 3 is not valid YAML"),
        ("nlu:\n- intent: a\n  examples:\n  - why: because\n", "line 4 needs 'text:'"),
        (f"{BLOCK}    - b\n    c\n", "line 5 needs '- '"),
        (f"{BLOCK}    - b\n  intent: c\n", "line 5 repeats the key 'intent'"),
        (f"{BLOCK}    - b\n    - c\n".replace("|", ">"), "line 3 joins its examples"),
        (f"{BLOCK}    - café noir\n".encode("cp1252"), "line 4 is not UTF-8"),
        (NLU.replace("golden: true", "golden: soon"), "line 24: golden is 'soon'"),
        ("nlu: &self [*self]", "line 1 needs 'intent:'"),
        ("nlu: *missing", "line 1 is not valid YAML: found undefined alias"),
        (ALIAS_BOMB, "line 7 repeats too much through aliases"),
        ("nlu: " + "[" * 60 + "]" * 60, "line 1 is nested over"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_yaml_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InvalidError, match=message):
        read(content, "yml")


def test_the_yaml_export_has_rasas_shape():
    examples = [
        Example("Une blague ? 🙂", "oos"),
        Example("no", "yes", golden=True),
        Example("Sing", "oos"),
        Example("a[1][2]", "1e3"),
    ]
    written = write_examples(examples, "yaml").decode()
    assert yaml.safe_load(written) == {
        "version": "3.1",
        "nlu": [
            {"intent": "out_of_scope", "examples": "- Une blague ? 🙂\n- Sing\n"},
            {"intent": "yes", "examples": [{"text": "no", "metadata": {"golden": True}}]},
            {
                "intent": "1e3",
                "examples": [{"text": "a[1] [2]", "metadata": {"verbatim": "a[1][2]"}}],
            },
        ],
    }
    assert "examples: |\n    - Une blague ? 🙂\n" in written
    assert "intent: '1e3'" in written


def test_an_edit_to_an_exported_text_wins_over_its_verbatim_copy(read):
    written = write_examples([Example("[a](b)", "c")], "yaml")
    assert read(written.replace(b"[a] (b)", b"new"), "yml") == [Example("new", "c")]


def test_a_name_that_rasa_would_refuse_is_not_exported():
    with pytest.raises(InvalidError, match="'a/b/c' has more"):
        write_examples([Example("Hi", "a/b/c")], "yaml")


def test_the_csv_export_is_marked_as_utf_8_and_holds_no_formula():
    written = write_examples([Example(text, "=é") for text in FORMULAS], "csv")
    assert list(csv.reader(io.StringIO(written.decode().removeprefix("\ufeff"))))[1:] == [
        [f"'{text}", "'=é", "no"] for text in FORMULAS
    ]
    assert written.startswith(b"\xef\xbb\xbf")


def test_the_excel_export_holds_only_text():
    texts = [*FORMULAS, "#N/A", "007"]
    written = write_examples([Example(text, "a") for text in texts], "xlsx")
    cells = load_workbook(io.BytesIO(written)).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


AWKWARD = [*FORMULAS, *"'\",;|\t\n #:\\é🙂\x1b\x85\u2028", "[a](b)", "_x0041", "_", "no", "1e3"]
# An import turns a no-break space into a space and, in tables, a carriage return into a line feed.
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\x00\r\xa0")
TEXTS = (
    st.lists(st.sampled_from(AWKWARD) | CHARACTERS, min_size=1, max_size=6)
    .map(lambda pieces: "".join(pieces).strip())
    .filter(lambda text: any(char.isprintable() and char != " " for char in text))
)
INTENTS = st.sampled_from(["oos", "faq/hours", "a+b"]) | TEXTS.filter(lambda t: t.count("/") < 2)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=50)
@given(st.lists(st.builds(Example, TEXTS, INTENTS, st.booleans()), min_size=1, max_size=6))
@example([Example(text, "a") for text in [*FORMULAS, "'=1", "''-", "'tis", "#N/A", "_x0041_"]])
def test_an_export_imports_as_the_same_examples(read, format, examples):
    expected = examples
    if format == "yaml":
        intents = [each.intent for each in examples]
        expected = sorted(examples, key=lambda each: intents.index(each.intent))
    assert read(write_examples(examples, format), format) == expected
