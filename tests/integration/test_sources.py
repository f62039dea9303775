"""The outside sources and their executor, against servers on loopback."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import format_datetime
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest
from tenacity import wait_none

from core import clock
from core.accounts.access import SYSTEM, Right
from core.clients.registry import get_client
from core.deadline import Deadline
from core.pacing.slots import Rate
from core.services import Services
from core.settings import Settings
from core.sources import executor, fetch
from core.sources.catalog import web_sources
from core.sources.executor import Executor
from core.sources.health import list_health
from tests.endpoint import answers, drips, endpoint, hangs
from tests.needs import ROOT, on_both_databases, public_data
from tests.researcher import wiki

FOUND = wiki(Tea="Tea is a <b>drink</b> made from leaves.")
BROKEN = answers(503, "")


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(executor, "_BACKOFF", wait_none())


@pytest.fixture
def source(app_settings):
    """source(server)(query) searches as a new run would."""
    opened = []

    def at(server, name="wikipedia", client="other", **more):
        settings = dict(app_settings) | {f"{name}_url": server.url} | more
        opened.append(services := Services(Settings(**settings)))

        def new_run():
            asker = get_client(services, SYSTEM, Right.READ, client)
            return Executor(services, asker, ["?"], Deadline.after(60))

        def search(query="tea"):
            return new_run().search(name, query)

        search.new_run = new_run
        search.health = lambda: next(h for h in list_health(services, SYSTEM) if h.name == name)
        return search

    yield at
    for services in opened:
        services.close()


@pytest.mark.parametrize(
    ("file", "count", "url", "words"),
    [
        ("duckduckgo/html_results.html", 5, "https://go.dev/", "open source programming language"),
        ("wikipedia/search.json", 2, "/wiki/North_America", "North America is a continent"),
        ("hackernews/search_comments_2018.json", 2, "ycombinator.com/item?id=", "left/right check"),
        ("hackernews/search_story_2026.json", 1, "item?id=50300097", "escaped into my Mac"),
        ("arxiv/search_10.xml", 5, "https://arxiv.org/abs/2202.12139v1", "Deep Learning"),
        ("arxiv/one_old_style_id.xml", 1, "abs/quant-ph/0201082v1", "Quantum Turing"),
        ("github/search_repositories_3.json", 3, "https://github.com/kennethreitz/legit", "Git"),
    ],
)
def test_recorded_results_become_plain_text_with_an_address(source, file, count, url, words):
    with endpoint(answers(200, public_data(f"source_replies/{file}").read_bytes())) as server:
        documents = source(server, file.split("/")[0])().documents
    assert len(documents) == count
    assert url in documents[0].url
    assert words in documents[0].text
    assert not any(mark in one.text for one in documents for mark in ("<span", "<p>", "&#x"))
    assert all(one.title and one.publisher for one in documents)


@pytest.mark.parametrize(
    ("file", "status", "outcome"),
    [
        ("arxiv/empty.xml", 200, "nothing_found"),
        ("arxiv/error_400.xml", 400, "refused"),
        ("arxiv/error_400.xml", 200, "refused"),
        ("github/search_empty.json", 200, "nothing_found"),
        ("github/error_403.json", 403, "rate_limited"),
    ],
)
def test_recorded_non_results_are_told_apart(source, file, status, outcome):
    with endpoint(answers(status, public_data(f"source_replies/{file}").read_bytes())) as server:
        result = source(server, file.split("/")[0])()
    assert (result.record.outcome, result.documents, len(server.requests)) == (outcome, [], 1)


@pytest.mark.parametrize("name", web_sources(Settings()))
@pytest.mark.parametrize("body", [b"", b"<html>Sign in to the wifi</html>", b"[1]", b"\xff\x00{"])
def test_a_reply_of_another_shape_is_down_and_not_nothing_found(source, name, body):
    with endpoint(answers(200, body)) as server:
        record = source(server, name)().record
    assert (record.outcome, record.detail) == ("down", "Its reply was not in the expected format.")


def test_a_duckduckgo_challenge_is_a_rate_limit_and_an_empty_page_is_not(source):
    with endpoint(answers(200, '<div class="no-results">None</div>'), answers(202, "")) as server:
        search = source(server, "duckduckgo")
        outcomes = [search(query).record.outcome for query in ("a1", "a2", "a3")]
    assert (outcomes, len(server.requests)) == (["nothing_found", *["rate_limited"] * 2], 2)


def test_wikipedias_introduction_joins_the_snippet(source):
    found = {
        "search": [
            {
                "title": "Tea?\ud83d",
                "pageid": 7,
                "snippet": "of \ud83dit. Milk &amp; sugar help. It is a",
            }
        ],
        "pages": {"7": {"extract": "Tea is a drink.\x00"}},
    }
    with endpoint(answers(200, json.dumps({"query": found}))) as server:
        (document,) = source(server)().documents
    assert (document.text, document.url) == (
        "Tea is a drink.\nMilk & sugar help.",
        f"{server.url}/wiki/Tea%3F",
    )


def test_a_result_that_is_no_web_address_is_left_out(source):
    items = [{"full_name": "a/b", "html_url": "javascript:alert(1)", "description": "A tool."}]
    with endpoint(answers(200, json.dumps({"items": items}))) as server:
        assert source(server, "github")().documents == []


def test_a_query_reaches_a_source_as_plain_words_with_the_operators_contact(source):
    with endpoint(answers(200, '{"items": []}')) as server:
        more = {"contact": "ops@shop.example", "github_token": "t0ken"}
        source(server, "github", **more)('Is C++ NOT "safe"? user:bob &per_page=99 !g')
    ((path, headers, _),) = server.requests
    assert parse_qs(urlsplit(path).query) == {
        "q": ["c++ not safe user bob per_page 99 g"],
        "per_page": ["5"],
    }
    assert headers["User-Agent"] == "Signalbox/1 (ops@shop.example)"
    assert headers["Authorization"] == "Bearer t0ken"


def test_each_source_keeps_its_published_limit_by_default():
    unset = {f"{name}_per_minute": None for name in web_sources(Settings())}
    plain = web_sources(Settings(**unset))
    known = web_sources(Settings(**unset, contact="ops@shop.example", github_token="t"))
    assert plain["arxiv"].rate == Rate(1, 3, at_once=1)
    assert [one["wikipedia"].rate.calls for one in (plain, known)] == [10, 200]
    assert [one["github"].rate.calls for one in (plain, known)] == [10, 30]


@pytest.mark.parametrize("step", [hangs, drips, answers(200, b" " * 3_000_000)])
def test_a_source_that_never_ends_is_down_after_bounded_retries(source, monkeypatch, step):
    monkeypatch.setattr(fetch, "TIMEOUT_SECONDS", 0.3)
    with endpoint(step) as server:
        record = source(server)().record
    assert (record.outcome, record.requests) == ("down", 3)


def test_a_passing_failure_is_retried_no_sooner_than_retry_after(source):
    with endpoint(BROKEN, answers(429, "", headers={"Retry-After": "1"}), FOUND) as server:
        result = source(server)()
    assert (result.record.outcome, result.documents[0].text) == (
        "found",
        "Tea is a drink made from leaves.",
    )
    assert server.times[2] - server.times[1] >= 1


@pytest.mark.parametrize("name", ["wikipedia", "github"])
def test_a_long_wait_is_obeyed_by_every_run_without_holding_one_up(source, later, name):
    soon = clock.now() + timedelta(minutes=10)
    headers = {"Retry-After": format_datetime(soon)}
    if name == "github":
        headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(soon.timestamp()))}
    with endpoint(answers(429, "", headers=headers)) as server:
        search = source(server, name)
        assert [search(q).record.outcome for q in ("a1", "a2")] == ["rate_limited"] * 2
        assert (len(server.requests), search.health().state) == (1, "rate_limited")
        later(minutes=9)
        assert search("a3").record.requests == 0
        later(minutes=2)
        assert search.health().state == "failing"


@on_both_databases
def test_the_breaker_opens_after_three_failures_and_one_probe_closes_it(source, later):
    with endpoint(*[BROKEN] * 10, FOUND) as server:
        search = source(server)
        assert [search(f"a{n}").record.requests for n in range(5)] == [3, 3, 3, 0, 0]
        assert search.health().state == "down"
        later(seconds=31)
        with ThreadPoolExecutor(4) as pool:
            probes = list(pool.map(search, ["b1", "b2", "b3", "b4"]))
        assert sum(one.record.requests for one in probes) == 1
        later(seconds=31)
        with ThreadPoolExecutor(4) as pool:
            recovered = pool.map(search, ["c1", "c2", "c3", "c4"])
        assert [one.record.outcome for one in recovered] == ["found"] * 4
        assert search.health().state == "up"


@on_both_databases
def test_the_cache_serves_one_client_for_a_day_and_says_when_the_query_differed(source, later):
    with endpoint(FOUND) as server:
        search = source(server)
        asked = ["green tea 3.11", "green tea 3.11", "What is Tea, green? 3.11", "green tea 3.12"]
        records = [search(query).record for query in asked]
        assert [one.reused for one in records] == [None, "cache", "similar", None]
        assert "near-identical “green tea 3.11”" in str(records[2])
        assert source(server, client="acme")(asked[0]).record.reused is None
        later(hours=24)
        assert search(asked[0]).record.reused is None
    assert len(server.requests) == 4


def test_a_run_makes_no_call_twice_even_at_once_or_when_it_failed(source):
    with endpoint(FOUND, answers(400, "")) as server:
        run = source(server).new_run()
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(run.search, ["wikipedia"] * 6, ["tea"] * 6))
        assert [run.search("wikipedia", "rice").record.reused for _ in range(2)] == [None, "run"]
    assert len(server.requests) == 2


def test_our_own_limit_is_a_rate_limit_and_no_failure_of_the_source(source):
    with endpoint(FOUND) as server:
        search = source(server, wikipedia_per_minute=2)
        records = [search(f"a{n}").record for n in range(3)]
    assert [one.outcome for one in records] == ["found", "found", "rate_limited"]
    assert (len(server.requests), search.health().state) == (2, "up")


PACED = """
import sys, time
from core.deadline import Deadline
from core.pacing.slots import Rate, slot
from core.services import Services
from core.settings import Settings
services = Services(Settings(home=sys.argv[1], database_url=sys.argv[2] or None))
for _ in range(3):
    with slot(services, "shared", Rate(1, 0.2), Deadline.after(30), 5):
        print(time.time())
"""


@on_both_databases
def test_a_rate_limit_holds_across_processes(app_settings):
    url = app_settings.database_url.get_secret_value() if app_settings.database_url else ""
    command = [sys.executable, "-c", PACED, str(app_settings.home), url]
    children = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) for _ in range(2)]
    times = sorted(float(line) for child in children for line in child.communicate()[0].split())
    assert len(times) == 6
    assert min(second - first for first, second in pairwise(times)) >= 0.2
