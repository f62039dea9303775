import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from mmdb_writer import MMDBWriter
from netaddr import IPSet
from sqlalchemy import select

from core.accounts.access import SYSTEM, Actor, Right, Role
from core.clients.registry import find_client
from core.config.enrichment import Enrichment
from core.errors import ForbiddenError, InvalidError, NotFoundError
from core.jobs.outbox import forget_job, queued_jobs
from core.leads.listing import list_leads
from core.settings import Settings
from core.visitors.accounts import import_accounts
from core.visitors.editing import edit_profile, read_profile
from core.visitors.enrichment import enrich_visitor, seen_from
from core.visitors.enrichment.health import list_tiers
from core.visitors.profiles import ensure_visitor
from core.visitors.tables import visitors
from tests.needs import on_both_databases
from tests.visitor import DEMO, configure, talk

NORTHWIND = {"company": "Northwind Traders", "team_size": "400", "industry": "Food"}


@pytest.fixture
def provider():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers["Authorization"]))
            time.sleep(server.delay)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(
                json.dumps({"name": "Fox", "industry": "Toys", "n": {"staff": 9}}).encode()
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.delay = [], 200, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def app_settings(app_settings, provider, tmp_path):
    writer = MMDBWriter()
    record = {"country": {"names": {"en": "France"}}, "organization": "Telco", "isp": "Telco"}
    writer.insert_network(IPSet(["192.0.2.0/24"]), record)
    writer.to_db_file(str(tmp_path / "ip.mmdb"))
    return Settings(
        home=app_settings.home,
        database_url=app_settings.database_url,
        ip_database=tmp_path / "ip.mmdb",
        enrichment_url=f"http://127.0.0.1:{provider.server_port}/find?d={{domain}}",
        enrichment_key="key",
        enrichment_fields={"team_size": "n.staff"},
    )


def enriched(services, visitor, email=None):
    if email:
        edit_profile(services, SYSTEM, "acme", visitor, {"email": email}, "page")
    for job in queued_jobs(services):
        enrich_visitor(services, job.subject_id)
        forget_job(services, job.id)
    profile = read_profile(services, SYSTEM, "acme", visitor)
    return {field: fact.value for field, fact in profile.items() if fact.source == "enrichment"}


def tiers(services):
    return {one.tier: one for one in list_tiers(services, SYSTEM, "acme")}


@on_both_databases
def test_the_cascade_stops_when_it_knows_enough_and_asks_once_about_a_domain(services, provider):
    guess = {"company": "Blue Fox", "domain": "blue-fox.example"}
    assert enriched(services, "a", "ana@blue-fox.example") == guess
    assert (provider.asked, tiers(services)["provider"].state) == ([], "off")

    configure(services, "enrichment.use_provider", True)
    import_accounts(services, SYSTEM, "acme", {"nw.example": NORTHWIND})
    assert enriched(services, "b", "bo@eu.nw.example") == NORTHWIND | {"domain": "nw.example"}
    told = {"company": "Fox", "team_size": "9", "industry": "Toys"}
    assert enriched(services, "c", "cy@blue-fox.example") == guess | told
    assert enriched(services, "d", "di@blue-fox.example") == told
    assert enriched(services, "d", "di@gmail.com") == {}
    assert provider.asked == [("/find?d=blue-fox.example", "Bearer key")]
    rates = {name: (one.hits, one.asked) for name, one in tiers(services).items()}
    assert rates == {
        "cache": (1, 4),
        "accounts": (1, 3),
        "domain": (2, 3),
        "ip": (0, 0),
        "provider": (1, 1),
    }


def test_a_failing_provider_is_paused_and_tried_again_later(services, provider, later):
    configure(services, "enrichment.use_provider", True)
    provider.status = 500
    for number in range(5):
        assert enriched(services, "a", f"ana@firm{number}.example")["company"] == f"Firm{number}"
    assert (len(provider.asked), tiers(services)["provider"].state) == (3, "paused")
    later(minutes=2)
    provider.status = 200
    assert enriched(services, "a", "ana@fox.example")["company"] == "Fox"
    assert tiers(services)["provider"].state == "on"

    configure(services, "enrichment.timeout_seconds", 0.1)
    provider.delay = 1
    assert enriched(services, "a", "ana@slow.example")["company"] == "Slow"
    assert "did not answer" in tiers(services)["provider"].note


def test_an_ip_address_is_kept_only_if_wanted_and_only_until_it_is_looked_up(services):
    def see(config):
        with services.db.write() as db:
            client = find_client(db, SYSTEM, Right.READ, "acme")
            visitor = ensure_visitor(db, client.id, "v")
            seen_from(services, db, client.id, visitor, "192.0.2.7", config)
        found = enriched(services, "v")
        with services.db.read() as db:
            return found, db.scalar(select(visitors.c.address))

    assert see(Enrichment()) == ({}, None)
    configure(services, "enrichment.use_ip_database", True)
    assert see(Enrichment(use_ip_database=True)) == ({"country": "France"}, "")
    assert enriched(services, "v", "ana@gmail.com") == {"country": "France"}


def test_a_lead_has_its_score_and_profile_and_an_operators_word_stands(desk):
    services = desk.services
    talk(desk, f"I'm the CTO at Northwind. {DEMO}", "ana@nw.example")
    import_accounts(services, SYSTEM, "acme", {"nw.example": NORTHWIND})
    assert enriched(services, "c") == {
        "domain": "nw.example",
        "team_size": "400",
        "industry": "Food",
    }
    edit_profile(services, SYSTEM, "acme", "c", {"company": "NW Ltd", "role": ""})
    talk(desk, "I'm the CEO at Other")
    (lead,) = list_leads(services, SYSTEM, "acme")
    row = lead.row()
    assert [row[k] for k in ("company", "role", "industry", "language")] == [
        "NW Ltd",
        "",
        "Food",
        "en",
    ]
    assert lead.score == talk(desk, "thanks").interest_score

    with pytest.raises(InvalidError, match="not an email"):
        edit_profile(services, SYSTEM, "acme", "c", {"email": "nobody"})
    with pytest.raises(ForbiddenError):
        edit_profile(services, Actor("al", Role.ANALYST), "acme", "c", {"name": "Al"})
    with pytest.raises(NotFoundError):
        read_profile(services, SYSTEM, "other", "c")


def test_a_visitor_whose_id_holds_a_slash_has_a_profile_too(api_as):
    http = api_as(Role.OPERATOR, "/v1/clients/acme/visitors")
    assert http.post("/crm%2F42/profile", json={"facts": {"name": "Ana"}}).status_code == 200
    assert http.get("/crm%2F42/profile").json()["name"]["value"] == "Ana"
