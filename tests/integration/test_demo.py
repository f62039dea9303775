from contextlib import closing

import pytest
from sqlalchemy import func, select

from core.accounts import keys
from core.accounts.access import SYSTEM, Role
from core.accounts.tables import api_keys
from core.analytics.funnel import read_funnel
from core.analytics.selection import Filters
from core.clients.registry import list_clients
from core.clients.templates import create_client
from core.conversations.search import indexing
from core.demo import history
from core.demo.described import described
from core.errors import ConflictError
from core.experiments.results import read_results
from core.reviews.inbox import list_reviews
from core.storage.schema import declared_tables
from graphs import demo
from graphs.desk import Desk
from tests.needs import on_both_databases
from tests.visitor import HUMAN, say, threads

LIBRARY = "demo-library"


@pytest.fixture
def library_alone(monkeypatch):
    monkeypatch.setattr(demo, "described", lambda: {LIBRARY: described()[LIBRARY]})
    monkeypatch.setattr("core.demo.drawing.DAYS", 10)


def rows(services):
    with services.db.read() as db:
        return {t.name: db.scalar(select(func.count()).select_from(t)) for t in declared_tables()}


def slugs(services):
    return [client.slug for client in list_clients(services, SYSTEM)]


def test_the_demo_has_three_months_reviews_and_two_experiments_and_leaves_no_trace(desk, services):
    say(desk, HUMAN)
    indexing.catch_up(services)
    real = read_funnel(services, SYSTEM, None, "month").total
    before, paused = rows(services), threads(desk)
    demo.load_demo(desk)

    saas = read_funnel(services, SYSTEM, "demo-saas", "day")
    assert len(saas.periods) >= 90
    assert all(day.simulated for day in saas.periods)
    assert [one.total.conversations > 1000 for one in saas.groups("version")] == [True] * 3
    shop = read_funnel(
        services, SYSTEM, "demo-shop", "month", filters=Filters(channel="demo")
    ).total
    assert (shop.conversations, shop.informed_conversations, shop.led_on_conversations) == (4, 3, 1)
    assert shop.converted_conversations == shop.transacted_conversations == 2
    assert read_funnel(services, SYSTEM, None, "month").total == real
    assert sum(one.channel == "demo" for one in list_reviews(services, SYSTEM, "pending")) >= 4
    assert [
        read_results(services, SYSTEM, "demo-saas", key, history=False).winner
        for key in ("offer-a-demo-sooner", "fewer-topics-to-choose-from")
    ] == ["Sooner", None]

    indexing.catch_up(services, 10)
    assert demo.remove_demo(services, SYSTEM) == list(described())
    changed = {name for name, count in rows(services).items() if count != before[name]}
    assert changed <= {
        "audit_log",
        "demo_clients",
        "fact_packs",
        "stale_packs",
        "trace_summaries",
        "trace_rollups",
        "turn_sums",
    }
    assert threads(desk) == paused


@on_both_databases
def test_a_removal_spares_real_chats_unless_forced_and_lasts(desk, services, library_alone):
    demo.load_demo(desk)
    number = list_clients(services, SYSTEM)[-1].id
    keys.create_key(services, SYSTEM, "limited", Role.ANALYST, [LIBRARY])
    say(desk, HUMAN, client=LIBRARY)
    with pytest.raises(ConflictError, match="1 conversation that"):
        demo.remove_demo(services, SYSTEM)
    demo.load_demo(desk)
    assert demo.remove_demo(services, SYSTEM, force=True) == [LIBRARY]

    demo.load_demo(desk)
    assert slugs(services) == ["acme", "other"]
    assert create_client(services, SYSTEM, "next", "blank").id > number
    with services.db.read() as db:
        assert db.scalar(select(api_keys.c.client_ids)) == []
    demo.load_demo(desk, again=True)
    assert slugs(services)[-1] == LIBRARY


def test_a_real_client_with_a_demo_s_name_is_left_alone(desk, services, library_alone):
    create_client(services, SYSTEM, LIBRARY, "blank")
    demo.load_demo(desk)
    assert read_funnel(services, SYSTEM, LIBRARY, "day").periods == []
    assert demo.remove_demo(services, SYSTEM) == []
    assert LIBRARY in slugs(services)


def test_a_load_that_was_cut_off_goes_on_and_doubles_nothing(
    desk, app_settings, library_alone, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(history, "add_views", lambda *_, **__: desk.services.closing.set())
        demo.load_demo(desk)
    begun = read_funnel(desk.services, SYSTEM, LIBRARY, "day").periods
    with closing(Desk(app_settings)) as restarted:
        demo.load_demo(restarted)
    whole = read_funnel(desk.services, SYSTEM, LIBRARY, "day")
    assert (len(begun), len(whole.periods), whole.periods[0]) == (2, 11, begun[0])
    assert {one.name: one.total.messages for one in whole.groups("channel")}["demo"] == 5
