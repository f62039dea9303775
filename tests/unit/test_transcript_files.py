import re

import pytest

from core.errors import InvalidError
from core.replay.transcript_files import read_transcripts

LINES = {"7": [("visitor", "Prix ?"), ("assistant", "9 €"), ("visitor", "merci")]}


def read(tmp_path, name, content):
    (path := tmp_path / name).write_text(content, encoding="utf-8")
    return {ref: one.lines for ref, one in read_transcripts(path).items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "conversation_id,role,text\n7,visitor,Prix ?\n7,assistant,9 €\n7,visitor,merci"),
        (
            "newest_first.csv",
            "\ufeffExport\n\nChat ID;Sender;Message;Date\n7;Client;merci;14/03/2027 10:01\n"
            "7;Bot;9 €;14/03/2027 10:00\n7;Client;;14/03/2027 10:00\n"
            "7;Client;Prix ?;14/03/2027 10:00\n8;Bot;Hi;01/03/2027 09:00\n",
        ),
        (
            "a.jsonl",
            '{"conversation_id": 7, "role": "user", "text": "Prix ?"}\r\n\r\n'
            '{"conversationId": "7", "role": "bot", "content": "9 €"}\n'
            '{"conversation_id": 7, "text": "merci"}\n',
        ),
        (
            "nested.json",
            '[{"id": 7, "messages": [{"role": "system", "content": "Be kind"},\n'
            '{"role": "user", "content": [{"type": "text", "text": "Prix ?"}]},\n'
            '{"role": "assistant", "content": "9 €"}, {"role": "user", "content": "merci"}]}]',
        ),
    ],
)
def test_exports_of_all_shapes_give_the_same_conversation(tmp_path, name, content):
    assert read(tmp_path, name, content) == LINES


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "text\nhi", "needs a header row with conversation_id, text"),
        ("a.csv", "conversation_id,role,text\n1,Ana,hi", "line 2: role is 'Ana'"),
        ("a.csv", "conversation_id,text\n,hi", "line 2: conversation_id is empty"),
        ("a.csv", "conversation_id,role,text\n1,bot,hi", "no message from a visitor"),
        ("a.csv", "conversation_id,text,time\n1,hi,soon", "line 2: time is 'soon'"),
        ("a.csv", f"conversation_id,text\n1,{'x' * 4001}", "the limit is 4000"),
        ("a.jsonl", '{"conversation_id": 1, "text": "a"}\n\n{"text": ', "line 3 is not JSON"),
        ("a.jsonl", '{"text": "a"}', "line 1 needs conversation_id"),
        ("a.jsonl", '{"conversation_id": 1, "text": "\\u0000a"}', "NUL"),
        ("a.jsonl", '"hello"', "is no object"),
        ("a.jsonl", "[" * 5_000, "too deeply nested"),
        ("a.jsonl", "", "no message from a visitor"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, name, content, cause):
    with pytest.raises(InvalidError, match=re.escape(cause)):
        read(tmp_path, name, content)
