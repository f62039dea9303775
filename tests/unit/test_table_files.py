import pytest

from core import limits
from core.errors import InvalidError
from core.knowledge.entries import read_entries
from core.table_files import read_table, read_texts

ROWS = [
    {"question": "Où est le café ?", "answer": "Rue A; 2, à gauche\nPorte “B”"},
    {"question": "=1+1", "answer": "NA"},
]
COMMAS = 'question,answer\nOù est le café ?,"Rue A; 2, à gauche\nPorte “B”"\n=1+1,NA\n'
SEMICOLONS = 'question;answer\nOù est le café ?;"Rue A; 2, à gauche\nPorte “B”"\n=1+1;NA\n'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "faq.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        COMMAS,
        SEMICOLONS.replace("\n", "\r\n").encode("utf-8-sig"),
        SEMICOLONS.encode("cp1252"),
        SEMICOLONS.replace("n;", "n\t").replace("?;", "?\t").replace("1;", "1\t").encode("utf-16"),
        COMMAS.replace("\n", "\r"),
        COMMAS.replace(" ", "\xa0"),
        COMMAS.replace("question,answer", " Question , ANSWER ,"),
        f"Our FAQ, March\n\n{COMMAS}\n,\n\n",
        f"sep=;\n{SEMICOLONS}",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, content):
    assert [row.cells for row in read_table(saved(content), ["question", "answer"])] == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "It is empty"),
        ("question,answer\n", "no rows"),
        ("q,a\nx,y\n", "needs a header row with question, answer"),
        ('question,answer\na,"b\nc"\nd,\n', "line 4: answer is empty"),
        ("question,answer\na,b, c\n", "line 2 has more cells"),
        ('question,answer\na,b\nc,"d\ne,f\n', "line 3 has a misplaced or unclosed quote"),
        ("question,answer,Answer\na,b,c\n", "two columns named answer"),
        ("id,question,answer\n1,a,b\n1,c,d\n", "line 3 has the same id as faq.csv, line 2"),
        (b"PK\x03\x04\x00\x00\x81\x8d\x00", "Save it as CSV"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(saved, content, message):
    with pytest.raises(InvalidError, match=message):
        read_entries([saved(content)])


def test_other_phrasings_are_one_per_line(saved):
    (entry,) = read_entries([saved('question,answer,also_asked\na,b,"c, d\n\n e"\n')])
    assert entry.also_asked == ("c, d", "e")


def test_a_single_column_keeps_its_unquoted_commas(saved):
    assert read_texts(saved('text\nHi, there; you\n"a, b"\n')) == ["Hi, there; you", "a, b"]


def test_too_many_rows_are_refused(saved, monkeypatch):
    monkeypatch.setattr(limits, "FILE_ROWS", 2)
    with pytest.raises(InvalidError, match="over 2 rows"):
        read_texts(saved("text\na\nb\nc\n"))
