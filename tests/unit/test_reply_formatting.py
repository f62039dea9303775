"""A reply's plain text, as the console and WhatsApp show it."""

import pytest
from bs4 import BeautifulSoup

from core.whatsapp.formatting import for_whatsapp
from pages.parts import draw, replies
from tests.visitor import MARKUP

REPLY = """Open **Settings**:
1. Run this:
   ```sh
   if ok; then
     pay **now** https://a.example/x
   fi
   ```
2. See https://a.example/b?c=1&d=2#e.

| Plan | Price |
|---|--:|
| Pro \\| Max | `8` |
| Free | |"""


def drawn(html):
    return BeautifulSoup(html, "lxml")


def test_the_console_sets_steps_code_and_tables_apart():
    page = drawn(replies.formatted(REPLY))
    assert [one.text[:2] for one in page.select(".sb-item")] == ["1.", "2."]
    assert page.select_one(".sb-code").text == "if ok; then\n  pay **now** https://a.example/x\nfi"
    assert [one["href"] for one in page("a")] == ["https://a.example/b?c=1&d=2#e"]
    cells = [[cell.text for cell in row] for row in page("tr")]
    assert cells == [["Plan", "Price"], ["Pro | Max", "8"], ["Free", ""]]


def test_whatsapp_gets_its_own_marks_and_a_line_for_each_row():
    assert for_whatsapp(REPLY) == (
        "Open *Settings*:\n1. Run this:\n```if ok; then\n  pay **now** https://a.example/x\nfi```\n"
        "2. See https://a.example/b?c=1&d=2#e.\n\n• Plan: Pro | Max; Price: `8`\n• Plan: Free"
    )


@pytest.mark.parametrize("text", ["f(**a, **b)", "src/**/x/**/y", "| alone |", "```\nunclosed"])
def test_what_only_resembles_a_mark_stays_as_it_is(text):
    assert (for_whatsapp(text), drawn(replies.formatted(text)).text) == (text, text)


@pytest.mark.parametrize("form", ["{}", "1. {}", "`{}`", "```\n{}\n```", "|a|\n|{}|"])
def test_markup_stays_text(form):
    page = drawn(replies.formatted(form.format(MARKUP)))
    assert (page(["img", "b"]), MARKUP in page.text) == ([], True)


def test_only_a_web_address_is_a_link_and_never_a_visitor_s():
    assert draw.link("javascript:print()", "<i>") == "&lt;i&gt;"
    (link,) = drawn(draw.link('https://a.example/"title="x', "A"))("a")
    assert (link["href"], link.get("title")) == ('https://a.example/"title="x', None)
    assert replies.said("visitor", "**a** https://a.example") == "**a** https://a.example"
