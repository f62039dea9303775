import pytest
import yaml

from core.config.cascade import Layer, merge
from core.config.schema import PLACEHOLDER
from core.intents.rules import Rules
from core.language_detection import detect_language
from core.languages import languages
from core.routing.wording import Voice
from core.settings import DATA
from core.visitors.domains import company_of
from core.visitors.reading import read_message

CONFIG = merge([]).config


def match_rule(message, config):
    found = Rules(config).match(message)
    return found and found.best.intent


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("HELLO!!", "greeting"),
        ("Hi, how much is it?", None),
        ("Hello, I'm Tom from Initech", "greeting"),
        ("Hi, I'm blocked from signing in", None),
        ("Never mind.", "cancel"),
        ("How do I cancel my subscription?", None),
        ("I want to talk to a human", "human_handoff"),
        ("can i speak with a real person please", "human_handoff"),
        ("I’d like a human", "human_handoff"),
        ("Je veux parler à quelqu’un", "human_handoff"),
        ("mau bicara dengan petugas", "human_handoff"),
        ("I don't want to talk to a human", None),
        ("Do I need to speak to a representative to change my PIN?", None),
        ("How do I transfer money to someone?", None),
        ("I need a human resources tool", None),
    ],
)
def test_built_in_rules(message, intent):
    assert match_rule(message, CONFIG) == intent


def test_a_runaway_pattern_is_skipped_and_the_others_still_match():
    values = {
        ("intents", "fine", "patterns"): ["a!$"],
        ("intents", "slow", "patterns"): ["(a|aa)+$"],
    }
    assert match_rule("a" * 200 + "!", merge([Layer("client", 1, values)]).config) == "fine"


@pytest.mark.parametrize(
    ("message", "current", "language"),
    [
        ("Bonjour", None, "fr"),
        ("Berapa harga paket ini?", None, "id"),
        ("ok", "fr", "fr"),
        ("merci", "en", "en"),
        ("What is the price?", "fr", "en"),
        ("?", None, "en"),
    ],
)
def test_language_follows_the_visitor_but_not_one_stray_word(message, current, language):
    assert detect_language(message, CONFIG.languages, current) == language


def test_the_profiler_reads_an_introduction():
    message = "My name is Ana Díaz, I work at Northwind. We are 40 people. Mail Ana@NW.example."
    reading = read_message(message, CONFIG, None)
    assert reading.cue is None
    assert reading.facts == {
        "name": "Ana Díaz",
        "company": "Northwind",
        "team_size": "40",
        "email": "ana@nw.example",
    }


@pytest.mark.parametrize(
    ("email", "facts"),
    [
        ("a@blue-fox.example", {"company": "Blue Fox", "domain": "blue-fox.example"}),
        ("a@mail.acme.co.uk", {"company": "Acme", "domain": "acme.co.uk"}),
        ("a@gmail.com", {}),
        ("a@yahoo.co.id", {}),
    ],
)
def test_only_a_work_address_names_a_company(email, facts):
    assert company_of(email) == facts


@pytest.mark.parametrize("code", languages())
def test_every_language_has_every_line_with_the_same_placeholders(code):
    def shape(name):
        written = yaml.safe_load((DATA / "languages" / f"{name}.yaml").read_bytes())["wording"]
        return {key: set(PLACEHOLDER.findall(line)) for key, line in written.items()}

    assert shape(code) == shape("en")


def test_braces_in_a_value_are_not_filled_in_again():
    assert (
        Voice("{email}", CONFIG, "en").fill("{client} {0} {x.y}", email="e") == "{email} {0} {x.y}"
    )
