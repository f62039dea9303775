"""Site generators' markup leaves its text, and nothing else."""

import csv

import pytest

from core.errors import InvalidError
from core.knowledge.reading.chunks import PASSAGE_CHARS, WHOLE_CHARS, cut
from core.knowledge.reading.files import read_page
from core.knowledge.reading.sites import Site
from tests.needs import public_data


@pytest.fixture
def read(tmp_path):
    def run(source, name="page.md", **others):
        (folder := tmp_path / "docs").mkdir(exist_ok=True)
        for path, text in {name: source, **others}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        return cut(read_page(folder / name, name, Site(folder)), name)

    return run


MARKDOWN = {
    "note": (
        '!!! warning "Mind this"\n\n    No **refunds**.\n\nLater.',
        "Mind this: No refunds.\n\nLater.",
    ),
    "note in a step": (
        "1. Pay\n\n    !!! Note\n        By card.\n\n2. Go",
        "1. Pay By card.\n2. Go",
    ),
    "tabs": (
        '=== "Mac"\n\n    ```sh\n    brew x\n    ```\n\n=== "Windows"\n    Use MSI.',
        "Mac:\n\nbrew x\n\nWindows: Use MSI.",
    ),
    "roles": (
        "Open :navpath:Event → :fa3-wrench: Settings:, then :btn:Save: or :btn-icon:fa3-edit::.",
        "Open Event → Settings, then Save or edit.",
    ),
    "icons": (
        ":material-clock:{ .lg .middle } Fast :tada: at 10:30:15, db:migrate:up",
        "Fast at 10:30:15, db:migrate:up",
    ),
    "ticks": (
        "| | A | B |\n|-|-|-|\n| SSO | :material-check: | :material-close: |",
        "SSO; A: ✓; B: ✗",
    ),
    "attribute lists": (
        '[Buy](b.md){ .md-button target="_blank" } a [seat]{.x}.\n{: .note }',
        "Buy a seat.",
    ),
    "braces in text": (
        "Write {name}, {a: 1} or {{first_name}}.",
        "Write {name}, {a: 1} or {{first_name}}.",
    ),
    "keys": ("Press ++ctrl+s++ ==twice== in C++ or a==b.", "Press Ctrl+S twice in C++ or a==b."),
    "macros": (
        "---\nplan: Pro\n---\n{% if x %}\n{{ plan }} is {{ button('a') }} cheap.{# no #}\n"
        "{% endif %}",
        "Pro is cheap.",
    ),
    "raw": ("Type {% raw %}{{ user.name }}{% endraw %}.", "Type {{ user.name }}."),
    "missing includes": ('A.\n\n{% include "x.md" %}\n--8<-- "y.md"\n\n[TOC]\n*[A]: b', "A."),
    "GitBook": (
        '{% hint style="info" %}\nPay first.\n{% endhint %}\n\n'
        '{% embed url="https://v.example/1" %}\n'
        '{% content-ref url="a.md" %}\n[a.md](a.md)\n{% endcontent-ref %}\n'
        '<figure><img src="a.png" alt=""><figcaption><p>The till&#x20;</p></figcaption></figure>',
        "Pay first.\n\nhttps://v.example/1\n\nThe till",
    ),
    "GitBook steps": (
        "{% stepper %}\n{% step %}\n### Sign in\nUse SSO.\n{% endstep %}\n"
        "{% step %}\nPay.\n{% endstep %}\n{% endstepper %}",
        "1. Sign in: Use SSO.\n2. Pay.",
    ),
    "Hugo": (
        '+++\ntitle = "T"\n+++\n{{% notice tip %}}\nSee [fees]({{< ref "fees.md" >}}) now.\n'
        "{{% /notice %}}\n"
        '{{< figure src="a.png" title="A" >}}\n{{< highlight go >}}\nif a < *b* {\n'
        "{{< /highlight >}}",
        "See fees now.\n\nif a < *b* {",
    ),
    "Docusaurus": (
        "import Tabs from '@theme/Tabs';\n\n:::tip[Save time]\nUse **keys**.\n:::\n\n::: note\n"
        "Or not.\n:::",
        "Save time: Use keys.\n\nOr not.",
    ),
    "alerts": (
        "> [!NOTE]\n> One.\n\n> [!TIP] Astuce\n> Deux.\n\n> [!NOTE] Three.",
        "One.\n\nAstuce: Deux.\n\nThree.",
    ),
    "comments": ("A <!-- x --> b.\n\n<!--\n# Old\n\nsecret\n-->\n[//]: # (no)\nC.", "A b.\n\nC."),
    "HTML": (
        '<div class="a" markdown>\n    **One**<br>two\n\n    - three\n</div>\n<script>\n\nx()\n'
        "</script>\n"
        "<table>\n  <tr><th>Plan</th><th>Fee</th></tr>\n\n  <tr>\n    <td>Pro</td>\n"
        "    <td>$9<sup>1</sup></td>\n  </tr>\n</table>",
        "One\ntwo\n\n• three\n\nPlan: Fee\nPro: $9¹",
    ),
    "a web page's tags": (
        'Click <button>Save</button>.\n\n<iframe src="a">\n\n<main>Then</main>\n\nwait.',
        "Click Save.\n\nThen\n\nwait.",
    ),
    "pasted output": ("Connecting\nDone\n-----\nIt works.", "Connecting Done\n\nIt works."),
    "placeholders": (
        "Run ssh <user>@<Host Name> on <table>, <a@b.example>.",
        "Run ssh <user>@<Host Name> on <table>, a@b.example.",
    ),
    "pictures": (
        "A ![x](a b.png =9x) ![y][gone] ![[z.png]] [![b](b.svg)](https://c.example) b.",
        "A b.",
    ),
    "footnotes": ("Free[^1].\n\n[^1]: For a *year*", "Free (For a year)."),
    "definitions": ("Port\n\n:   The default is 80.", "Port: The default is 80."),
    "nested lists": (
        "3. One\n   more\n   - a\n   - b\n4. Run:\n   ```\n   x\n     y\n   ```",
        "3. One more\n   • a\n   • b\n4. Run:\n   x\n     y",
    ),
    "code": (
        "Use `{% x %}`:\n\n```jsx\nimport A from 'a';\n<A>:btn:b:</A>\n```\n\n    <b>!!! c</b>\n"
        "\nexport PATH=x",
        "Use {% x %}:\n\nimport A from 'a';\n<A>:btn:b:</A>\n\n<b>!!! c</b>\n\nexport PATH=x",
    ),
    "rules are no front matter": ("---\nCall us.\n\n---\nOr write.", "Call us.\n\nOr write."),
}
MDX = {
    "modules": (
        "import {\n  A,\n} from 'a'\nimport './b.css'\n\nexport const C = () => {\n"
        "  const d = 1;\n\n"
        "  return <b>no</b>;\n};\n\nText.",
        "Text.",
    ),
    "components": (
        '<Cards cols={2}>\n  <Card\n    title="Ruby"\n    icon={<Gem size={2} />}\n'
        '    style={{a: {b: ">"}}}\n  >\n'
        "      Version **3**.\n  </Card>\n</Cards>\n<Note>Press <Kbd>A</Kbd>.</Note>",
        "Ruby: Version 3.\n\nPress A.",
    ),
    "steps": (
        '<Steps>\n  <Step title="Install">\n    Run:\n    ```sh\n    npm i\n    ```\n  </Step>\n'
        '  <Step title="Start">Click it.</Step>\n  <Step>Wait.</Step>\n</Steps>',
        "1. Install: Run:\n   npm i\n2. Start: Click it.\n3. Wait.",
    ),
    "steps around a list": ("<Steps>\n1. One\n2. Two\n</Steps>", "1. One\n2. Two"),
    "expressions": (
        "---\nv: 2\n---\nA{' '}b {/* c */}{frontMatter.v}{props.x}.\n\n{rows.map(r => (\n"
        "  <b>{r}</b>\n))}",
        "A b 2.",
    ),
    "titles": (
        '<LinkCard title="A" description="b" />\n<Card title="C" />\n\n'
        'A <Tooltip title="x">seat</Tooltip>.',
        "A: b\n\nC\n\nA seat.",
    ),
    "never closed": ("<Note>\nOne.\n\n<Image src={a} />\nTwo.", "One.\n\nTwo."),
}


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [pytest.param("page.md", *case, id=name) for name, case in MARKDOWN.items()]
    + [pytest.param("page.mdx", *case, id=name) for name, case in MDX.items()],
)
def test_only_the_text_is_left(read, name, source, text):
    assert [one.text for one in read(source, name)] == [text]


@pytest.mark.parametrize(
    "folded",
    [
        '??? question "Can I pay later?"\n    Yes.',
        '<Accordion title="Can I pay later?">\n  Yes.\n</Accordion>',
        "<details>\n<summary>Can I pay later?</summary>\n\nYes.\n\n</details>",
        "::: details Can I pay later?\nYes.\n:::",
        '{{< details "Can I pay later?" >}}\nYes.\n{{< /details >}}',
    ],
)
def test_a_folded_panel_is_a_section_that_ends(read, folded):
    chunks = read(f"# Shop\n## Paying\n{folded}\n\nAsk us.")
    assert [(one.heading, one.text, one.anchor) for one in chunks] == [
        ("Shop › Paying › Can I pay later?", "Yes.", "paying"),
        ("Shop › Paying", "Ask us.", "paying"),
    ]


@pytest.mark.parametrize(
    ("name", "source", "heading"),
    [
        ("a.md", "---\ntitle: Fees: all\n---\n## Card\nText.", "Fees: all › Card"),
        ("a.md", "---\ntitle: No\n---\n# no\nText.", "No"),
        ("a.md", "![](logo.png)\n# Fees\n## Card\n### Visa\nText.", "Fees › Card › Visa"),
        ("card-fees/index.md", "Text.", "Card fees"),
        ("a.html", "<title>Site</title><h1>Fees</h1><p>Text.", "Fees"),
        ("a.txt", "Error 12: disk full\n\nFree some space.", "Error 12: disk full"),
        ("card_fees.txt", "There are none.\n\nReally.", "Card fees"),
    ],
)
def test_a_page_has_a_title(read, name, source, heading):
    assert [one.heading for one in read(source, name)] == [heading]


def test_headings_have_their_sites_anchors(read):
    headings = ["Été: A & B", "Same", "Same", "Own {#mine}", "Too {/* #too-2 */}", "Also { #x .y }"]
    headings.append('Book <a href="#b" id="b"></a>')
    chunks = read(
        "# T\nText.\n" + "".join(f"## {one}\nText {at}.\n" for at, one in enumerate(headings))
    )
    assert [one.anchor for one in chunks] == [
        "",
        "été-a--b",
        "same",
        "same-1",
        "mine",
        "too-2",
        "x",
        "b",
    ]
    assert [one.heading for one in chunks[4:]] == ["T › Own", "T › Too", "T › Also", "T › Book"]
    assert Site(generator="mkdocs").anchor("Été: A & B", 1) == "ete-a-b_1"


@pytest.mark.parametrize(
    ("generator", "name", "front_matter", "address"),
    [
        ("other", "README.md", {}, "/docs/"),
        ("other", "a b/index.mdx", {}, "/docs/a%20b/"),
        ("other", "a/v1.2.md", {}, "/docs/a/v1.2"),
        ("other", "a/b.html", {}, "/docs/a/b.html"),
        ("other", "a/index.html", {}, "/docs/a/"),
        ("other", "a/b.md", {"slug": "c"}, "/docs/a/c"),
        ("other", "a/b.md", {"slug": "/c"}, "/docs/c"),
        ("other", "a/b.md", {"permalink": "/docs/c/"}, "/docs/c/"),
        ("other", "a/b.md", {"permalink": "/c/"}, "/docs/c/"),
        ("other", "a/b.md", {"url": "https://x.example/c"}, "/c"),
        ("other", "a/b.md", {"url": "javascript:alert(1)"}, "/docs/a/b"),
        ("mkdocs", "a/b.md", {}, "/docs/a/b/"),
        ("docusaurus", "01-a/02-b.md", {"id": "c"}, "/docs/a/c"),
        ("docusaurus", "a/a.md", {}, "/docs/a/"),
        ("hugo", "My A/_index.md", {}, "/docs/my-a/"),
    ],
)
def test_a_page_has_its_sites_address(generator, name, front_matter, address):
    site = Site(base_url="https://x.example/docs", generator=generator)
    assert site.address(name, front_matter) == f"https://x.example{address}"


def test_includes_are_read_from_within_the_folder_only(read, tmp_path):
    (tmp_path / "private.md").write_text("Private.")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/link.md").symlink_to(tmp_path / "private.md")
    source = (
        "import Fee from './_fee.mdx';\n\n<Fee />\n\n{% include \"loop.md\" %}\n\n"
        '--8<-- "../private.md"\n--8<-- "link.md"\n```\n--8<-- ".env"\n--8<-- "run.sh"\n```'
    )
    others = {"_fee.mdx": "---\na: b\n---\n<b>Five</b> euros.", ".env": "KEY=1", "run.sh": "ls *"}
    others["includes/loop.md"] = 'Once.\n{% include "loop.md" %}'
    assert [one.text for one in read(source, **others)] == ["Five euros.\n\nOnce.\n\nls *"]
    with pytest.raises(InvalidError, match="includes too much"):
        read('--8<-- "run.sh"\n--8<-- "_fee.mdx"\n' * 600)


def steps(count):
    return [f"{n}. Do the thing that comes at place number {n}." for n in range(1, count + 1)]


def test_steps_stay_whole_with_their_lead_in(read):
    before = "This sentence is only here to fill. " * 20
    listed = "\n".join(steps(25))
    first, second = read(f"{before}Do this:\n\n{listed}")
    assert (first.text, second.text) == (before.strip(), f"Do this:\n\n{listed}")
    assert PASSAGE_CHARS < len(second.text) <= WHOLE_CHARS

    interrupted = "\n".join([*steps(22)[:15], "\n```\nrun it\n```\n", *steps(22)[15:]])
    assert len(read(interrupted)) == 1


def test_a_long_list_or_table_is_cut_between_its_lines(read):
    chunks = read("Do this:\n\n" + "\n".join(steps(60)))
    assert "\n".join(one.text for one in chunks).split("\n") == ["Do this:", "", *steps(60)]
    assert max(len(one.text) for one in chunks) <= WHOLE_CHARS

    rows = [(f"Country number {n}", f"{n} euros") for n in range(90)]
    chunks = read("| To | Fee |\n|-|-|\n" + "\n".join(f"| {to} | {fee} |" for to, fee in rows))
    assert len(chunks) > 2
    assert all(one.text.startswith("To: Fee\n") for one in chunks)
    lines = [line for one in chunks for line in one.text.split("\n") if line not in {"To: Fee", ""}]
    assert lines == [": ".join(row) for row in rows]


@pytest.mark.parametrize("name", ["pretix", "alwaysdata_fr"])
def test_every_answer_of_a_real_help_centre_is_in_one_passage(name):
    centre = public_data(f"help_centres/{name}")
    with (centre / "questions.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["must"]]
    texts = {
        page: [one.text.lower() for one in cut(read_page(centre / page, page), page)]
        for page in {page for row in rows for page in row["doc"].split("|")}
    }
    for row in rows:
        theirs = [text for page in row["doc"].split("|") for text in texts[page]]
        for must in row["must"].lower().split("|"):
            assert any(must in text for text in theirs), must
