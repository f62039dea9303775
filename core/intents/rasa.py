"""Rasa's NLU training data. It is read as YAML nodes, which keep their line and their spelling."""

import re
from collections.abc import Iterator, Sequence

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from core import limits, yaml_files
from core.config.schema import OUT_OF_SCOPE
from core.errors import InvalidError
from core.input_files import is_yes
from core.intents.records import Example

_RASA_OUT_OF_SCOPE = "out_of_scope"
_OUR_NAMES = {_RASA_OUT_OF_SCOPE: OUT_OF_SCOPE, "nlu_fallback": OUT_OF_SCOPE}
_IGNORED_ITEMS = {"synonym", "regex", "lookup"}

_ATTRIBUTES = r"""\{\s*["'][^{}]*\}"""
_ENTITY = re.compile(
    rf"""\[([^\[\]]+)\]
    (?: \( [^:)\[]+ (?: :(?!//) [^)\[]+ )? \)                  # (city:Paris), but not a link
      | {_ATTRIBUTES}                                          # one entity as JSON
      | \[ \s* {_ATTRIBUTES} (?: \s*,\s* {_ATTRIBUTES} )* \s* \]  # several
    )""",
    re.VERBOSE,
)


class _LineError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line} {problem}")


def _line(part: Node) -> int:
    return part.start_mark.line + 1 if part.start_mark else 1


def _fields(node: Node, expected: str) -> dict[str, Node]:
    if not isinstance(node, MappingNode):
        raise _LineError(_line(node), f"needs {expected}.")
    fields = {}
    for key, value in node.value:
        name = _string(key, "a key")
        if name in fields:
            raise _LineError(_line(key), f"repeats the key {name!r}. Remove it, or start an item.")
        if name == "<<":
            raise _LineError(_line(key), "has a merge key (<<). Write its fields out.")
        fields[name] = value
    return fields


def _string(node: Node, what: str) -> str:
    if not isinstance(node, ScalarNode):
        raise _LineError(_line(node), f"needs {what} as plain text. Put it in quotes.")
    return str(node.value)


def _metadata(fields: dict[str, Node]) -> dict[str, Node]:
    node = fields.get("metadata")
    return _fields(node, "metadata") if isinstance(node, MappingNode) else {}


def _golden(name: str, metadata: dict[str, Node], default: bool) -> bool:
    if not (node := metadata.get("golden")):
        return default
    return is_yes(_string(node, "golden"), f"{name}, line {_line(node)}: golden")


def _without_markup(text: str) -> str:
    return _ENTITY.sub(r"\1", text)


def _unlike_markup(text: str) -> str:
    """Rasa has no escape for brackets, and takes "[a](b)" or "[a][b]" for an entity."""
    return re.sub(r"\](?=[(\[{])", "] ", text)


def _block_texts(block: ScalarNode) -> Iterator[tuple[int, str]]:
    if block.style == ">":
        raise _LineError(_line(block), "joins its examples into one. Write 'examples: |'.")
    for offset, row in enumerate(map(str.strip, block.value.split("\n")), 1):
        line = _line(block) + (offset if block.style == "|" else 0)
        if row.startswith("-"):
            yield line, _without_markup(row[1:])
        elif row and not row.startswith("#"):
            raise _LineError(line, "needs '- ' before the example.")


def _listed_text(entry: Node) -> tuple[str, dict[str, Node]]:
    if isinstance(entry, ScalarNode):
        return _without_markup(entry.value), {}
    fields = _fields(entry, "'text:'")
    if "text" not in fields:
        raise _LineError(_line(entry), "needs 'text:', or 'examples: |' above it.")
    text, metadata = _string(fields["text"], "the example"), _metadata(fields)
    if "verbatim" in metadata:
        verbatim = _string(metadata["verbatim"], "verbatim")
        # An edit made to the text after the export wins.
        if _unlike_markup(verbatim) == text:
            return verbatim, metadata
    return _without_markup(text), metadata


def _item_examples(name: str, item: Node) -> Iterator[Example]:
    expected = "'intent:' and 'examples:'"
    fields = _fields(item, expected)
    if "intent" not in fields and _IGNORED_ITEMS & fields.keys():
        return
    if not {"intent", "examples"} <= fields.keys():
        raise _LineError(_line(item), f"needs {expected}.")
    intent = limits.check_text(
        _string(fields["intent"], "the intent"),
        f"{name}, line {_line(fields['intent'])}: intent",
        limits.NAME_CHARS,
    )
    all_golden = _golden(name, _metadata(fields), default=False)

    def example(line: int, text: str, golden: bool) -> Example:
        where = f"{name}, line {line}"
        text = limits.check_text(text.replace("\xa0", " "), f"{where}: text", limits.MESSAGE_CHARS)
        return Example(text, _OUR_NAMES.get(intent, intent), golden, where)

    examples = fields["examples"]
    if isinstance(examples, ScalarNode):
        for line, text in _block_texts(examples):
            yield example(line, text, all_golden)
    elif isinstance(examples, SequenceNode):
        for entry in examples.value:
            text, metadata = _listed_text(entry)
            yield example(_line(entry), text, _golden(name, metadata, all_golden))
    else:
        raise _LineError(_line(examples), "needs '- ' before the example.")


def _items(name: str, raw: bytes) -> Iterator[Node]:
    yaml_files.check_size(name, raw, yaml.CBaseLoader)
    expected = "an 'nlu:' list, as in a Rasa NLU file"
    documents = [node for node in yaml.compose_all(raw, yaml.CBaseLoader) if node.value]
    lists = [top["nlu"] for node in documents if "nlu" in (top := _fields(node, expected))]
    if not lists:
        line, problem = (_line(documents[0]), "") if documents else (1, " The file is empty.")
        raise _LineError(line, f"needs {expected}.{problem}")
    for nlu in lists:
        if nlu.value and not isinstance(nlu, SequenceNode):
            raise _LineError(_line(nlu), "needs '- ' before each item under 'nlu:'.")
        yield from nlu.value


def read(name: str, raw: bytes) -> list[Example]:
    examples = []
    try:
        for item in _items(name, raw):
            for example in _item_examples(name, item):
                examples.append(example)
                if len(examples) > limits.FILE_ROWS:
                    raise InvalidError(f"{name} has over {limits.FILE_ROWS:,} examples. Split it.")
    except _LineError as error:
        raise InvalidError(f"{name}, {error}") from None
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise InvalidError(
            f"{name}, line {line} is not UTF-8 text ({error.reason}). Save the file as UTF-8."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        context = error.context_mark and f" ({error.context}, line {error.context_mark.line + 1})"
        raise InvalidError(
            f"{name}, line {line} is not valid YAML: {error.problem}{context or ''}. "
            "Check the indentation and quotes, and look for tabs or no-break spaces."
        ) from None
    if not examples:
        raise InvalidError(f"{name} has no intent with examples under 'nlu:'.")
    return examples


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> ScalarNode:
        if data.endswith("\n") and data.replace("\n", "").isprintable():
            style = "|"
        elif re.fullmatch(r"[A-Za-z][\w/+.-]*", data):
            style = None
        else:
            # Rasa reads YAML 1.2, where 1e3 and 09 are numbers too.
            style = "'" if data.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def _entry(example: Example) -> dict[str, object]:
    text = _unlike_markup(example.text)
    metadata: dict[str, object] = {"golden": True} if example.golden else {}
    if text != example.text:
        metadata["verbatim"] = example.text
    return {"text": text, "metadata": metadata} if metadata else {"text": text}


def _item(intent: str, examples: Sequence[Example]) -> dict[str, object]:
    if intent.count("/") > 1:
        raise InvalidError(
            f"Rasa allows one / in an intent's name, and {intent!r} has more. "
            "Rename it, or export as CSV or Excel."
        )
    entries = [_entry(example) for example in examples]
    fits_block = all(example.text.isprintable() for example in examples) and not any(
        "metadata" in entry for entry in entries
    )
    return {
        "intent": _RASA_OUT_OF_SCOPE if intent == OUT_OF_SCOPE else intent,
        "examples": "".join(f"- {each.text}\n" for each in examples) if fits_block else entries,
    }


def write(examples: Sequence[Example]) -> bytes:
    by_intent: dict[str, list[Example]] = {}
    for example in examples:
        by_intent.setdefault(example.intent, []).append(example)
    data = {"version": "3.1", "nlu": [_item(*group) for group in by_intent.items()]}
    text = yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=float("inf"))
    return text.encode()
