"""Origins and opening questions, as people type them."""

import pytest

from core.config.opening_questions import read_opener, tidy_opener
from core.errors import InvalidError
from core.widget.origins import is_listed, read_origins
from core.widget.sites import WidgetSite


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("www.Example.com", "https://www.example.com"),
        ("HTTPS://example.com:443/pricing?x=1", "https://example.com"),
        ("http://example.com:8080/", "http://example.com:8080"),
        ("localhost:3000", "http://localhost:3000"),
        ("*.example.com", "https://*.example.com"),
        ("café.example", "https://xn--caf-dma.example"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_an_address_is_stored_as_a_browser_would_send_it(typed, origin):
    assert read_origins([f" {typed}, {typed}\n"]) == [origin]


@pytest.mark.parametrize(
    "typed",
    ["*", "https://*", "*.com", "null", "my site", "ftp://a.example", "a.example:x", "a@b.fr"],
)
def test_what_is_no_address_is_refused_by_name(typed):
    with pytest.raises(InvalidError, match="as a site's address"):
        read_origins([typed])


def test_a_listed_origin_is_matched_whole():
    listed = ["https://shop.example", "https://*.acme.example"]
    allowed = ["https://shop.example", "https://eu.acme.example"]
    others = ["http://shop.example", "https://shop.example:444", "https://shop.example.org"]
    others += ["https://notacme.example", "https://acme.example", "null", ""]
    assert [one for one in allowed + others if is_listed(one, listed)] == allowed


def test_the_snippet_holds_the_key_and_not_the_secret():
    site = WidgetSite(1, 1, "acme", "web", "site_1", "hush", [], False, False)
    assert site.snippet("https://chat.example/") == (
        '<script async src="https://chat.example/api/widget.js" data-key="site_1"></script>'
    )


def test_an_opening_question_is_stored_as_it_was_understood():
    typed = "Cost  | plans? |Pages: https://a.example/Pricing/?x; docs/* | Visitor: Size > 1,000"
    tidy = "Cost | plans? | page: /pricing, /docs/* | visitor: size>1,000 | language: fr"
    assert tidy_opener(f"{typed} | language: French") == tidy == tidy_opener(tidy)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Q | country: fr", "no rule 'country'"),
        ("Q | visitor: shoe=42", "rule on the visitor"),
        ("Q | visitor: size>big", "not a number"),
        ("Q | language: xx", "not a known language"),
        ("| page: /", "1 to 120"),
    ],
)
def test_a_broken_rule_names_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        read_opener(line)


@pytest.mark.parametrize(
    ("rules", "page", "facts", "suits"),
    [
        ("page: /docs/*", "/Docs", {}, True),
        ("page: /docs/*", "/docs/api/keys/", {}, True),
        ("page: /docs/*", "/docsy", {}, False),
        ("page: /", "/pricing", {}, False),
        ("page: /", "", {}, True),
        ("page: /café", "/caf%C3%A9", {}, True),
        ("visitor: role=cto or VP", "/", {"role": "VP of Sales"}, True),
        ("visitor: role=cto", "/", {"role": "Director"}, False),
        ("visitor: industry!=retail", "/", {}, True),
        ("visitor: size>50, company", "/", {"size": "51-200", "company": "Acme"}, True),
        ("visitor: size>50, company", "/", {"size": "51-200"}, False),
        ("visitor: size<=50", "/", {"size": "50"}, True),
        ("visitor: size<50", "/", {}, False),
        ("visitor: returning", "/", {"returning": "no"}, False),
        ("language: fr", "/", {}, False),
    ],
)
def test_a_question_suits_its_pages_and_visitors(rules, page, facts, suits):
    assert read_opener(f"Q | {rules}").suits(page, facts, "en") is suits
