import pytest

from core import limits
from core.errors import InvalidError
from core.knowledge.reading.chunks import cut
from core.knowledge.reading.files import read_page
from tests.documents import LOCK, docx, grid, paragraph, pdf


@pytest.fixture
def chunks(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(one.heading, one.text, one.page) for one in cut(read_page(path, name), name)]

    return read


def test_a_pdf_is_cut_at_its_large_lines_and_loses_its_running_foot(chunks):
    wrapped = ["Orders placed before noon leave our warehouse on the same day and", "arrive soon."]
    pages = [
        [(18, "Delivery"), *((11, line) for line in wrapped)],
        [(18, "Returns"), (11, "Within 30 days."), (11, "- Not helmets")],
        [(18, "Help"), (11, "Can I call you?"), (11, "Yes, from nine.")],
    ]
    footed = [[*lines, (8, f"Larkspur, page {at}")] for at, lines in enumerate(pages, 1)]
    assert chunks("guide.pdf", pdf(*footed, [(11, "Returns . . . . . . 2")])) == [
        ("Guide › Delivery", " ".join(wrapped), 1),
        ("Guide › Returns", "Within 30 days.\n- Not helmets", 2),
        ("Guide › Help › Can I call you?", "Yes, from nine.", 3),
    ]


def test_a_word_table_names_its_columns_in_each_row(chunks):
    prices = grid(["Service", "Price", "Time"], ["Tyre", "15 €", "1 h"], ["Brakes", "5*5 €", ""])
    hours = grid(["Monday", "9–17"], ["Sunday", "closed"])
    file = docx(paragraph("Prices", "Heading1"), prices, paragraph("Hours", "Heading1"), hours)
    assert chunks("shop.docx", file) == [
        (
            "Shop › Prices",
            "Service: Tyre; Price: 15 €; Time: 1 h\nService: Brakes; Price: 5*5 €",
            None,
        ),
        ("Shop › Hours", "Monday: 9–17\nSunday: closed", None),
    ]


def test_a_web_page_keeps_only_its_content(chunks):
    page = """<title>Shop</title><header>Sign in</header><nav><a href="/">Home</a></nav>
    <div><a href="/">Home</a> | <a href="/help">Help</a></div>
    <table><tr><td><ul><li><a href="a.html">About</a><li><a href="#r">Returns</a></ul><td>
    <h2>Returns<a href="#r">¶</a></h2><script>track()</script><img src="x.png" alt="logo">
    <p>Use <a href="https://shop.example/form">the form</a> at the
    café, <b>&lt;30 days&gt;</b>.<ol><li>Print<li>Post</ol></table><footer>© Shop</footer>"""
    text = "Use the form (https://shop.example/form) at the café, <30 days>.\n\n1. Print\n2. Post"
    assert chunks("returns.html", page.encode("cp1252")) == [("Shop › Returns", text, None)]


def test_a_page_of_unclosed_tags_is_read_to_its_end(chunks):
    assert chunks("old.html", "<font>Fee<p>" * 600 + "The end.")[-1][1].endswith("The end.")


def test_markdown_leaves_no_marks_behind(chunks):
    source = (
        "---\ntitle: Notes\n---\nWelcome ![logo](x.png)\n\n# Shop\n## Price\n"
        "Now ~~$9~~ **$8**\nwith `CODE_1`.\n\n**Is it taxed?**\n\n- Yes\n\n## Call 555 0100\n"
    )
    assert [chunk[:2] for chunk in chunks("notes.md", source)] == [
        ("Notes", "Welcome"),
        ("Notes › Shop › Price", "Now $8 with CODE_1."),
        ("Notes › Shop › Price › Is it taxed?", "• Yes"),
        ("Notes › Shop", "Call 555 0100"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_is_taken_as_typed(chunks, encoding):
    source = "Horaires\r\n========\r\n\r\nFermé l'été, *sauf* <b>.\r\n\r\nEt Noël ?\r\nOuvert."
    assert [chunk[:2] for chunk in chunks("a.txt", source.encode(encoding))] == [
        ("Horaires", "Fermé l'été, *sauf* <b>."),
        ("Horaires › Et Noël ?", "Ouvert."),
    ]


def test_a_long_section_is_cut_between_sentences_and_loses_none(chunks):
    sentences = [f"Rule number {number} applies to everyone." for number in range(60)]
    texts = [text for _, text, _ in chunks("rules.md", f"# Rules\n{' '.join(sentences)}")]
    assert " ".join(texts) == " ".join(sentences)
    assert all(len(text) <= 1_100 and text.endswith(".") for text in texts)


REFUSED = {
    "scan.pdf": (pdf([], []), "looks scanned"),
    "locked.pdf": (pdf([(11, "Secret")], trailer=LOCK), "is encrypted"),
    "cut.pdf": (pdf([(11, "Text")])[:60], "is corrupt"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
    "cut.docx": (docx(paragraph("Text"))[:90], "is corrupt"),
    "nothing.docx": (b"", "is empty"),
    "menu.html": ("<nav>Home</nav><img src=x.png>", "is empty"),
    "binary.txt": (bytes(range(256)), "not plain text"),
    "long.md": ("word " * 300, "over 1,000 characters"),
    "slides.pptx": (b"PK", "unsupported type"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(chunks, monkeypatch, name):
    monkeypatch.setattr(limits, "DOCUMENT_CHARS", 1_000)
    content, cause = REFUSED[name]
    with pytest.raises(InvalidError, match=f"^{name} .*{cause}"):
        chunks(name, content)
