import re
from contextlib import closing

import pytest

from core.accounts.access import SYSTEM
from core.accounts.audit import list_entries
from core.clients.registry import add_site, list_sites
from core.config import editing, paths
from core.errors import ConflictError, InvalidError
from core.services import Services
from tests.needs import on_both_databases
from tests.visitor import PRICE, configure, say

THRESHOLD = ("interest", "threshold")


def threshold(services, client="acme", site=None):
    resolved = editing.read_config(services, SYSTEM, client, site)
    return resolved.value(THRESHOLD), resolved.source(THRESHOLD)


@on_both_databases
def test_each_layer_overrides_the_one_below_and_can_inherit_again(services):
    add_site(services, SYSTEM, "acme", "eu")
    assert threshold(services, site="eu") == (5, "default")
    configure(services, "interest.threshold", 6, None)
    assert threshold(services, site="eu") == (6, "global")
    configure(services, "interest.threshold", 7)
    assert threshold(services, site="eu") == (7, "client")
    configure(services, "interest.threshold", "8", site="eu")
    assert threshold(services, site="eu") == (8, "site")
    assert (threshold(services), threshold(services, "other")) == ((7, "client"), (6, "global"))
    editing.edit_config(services, SYSTEM, "acme", "eu", inherit=[THRESHOLD])
    assert threshold(services, site="eu") == (7, "client")
    assert list_entries(services, SYSTEM)[0].detail == "interest.threshold: 8.0 → inherited"


def test_another_process_s_edit_holds_for_the_next_message(desk, app_settings):
    assert say(desk, PRICE, "before").action == "answer"
    with closing(Services(app_settings)) as other:
        configure(other, "signals.pricing_interest.weight", 9, site="eu", add_site=True)
    assert say(desk, PRICE, "here", site="eu").action == "propose_demo"
    assert say(desk, PRICE, "elsewhere").action == "answer"


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("interest.threshold", -1, "Use 0 or more"),
        ("interest.threshold", "many", "valid number"),
        ("interest.threshold", "nan", "interest.threshold"),
        ("interest.threshold", True, "should be a number"),
        ("interest.treshold", 1, "Did you mean interest.threshold?"),
        ("interest", 1, "group of settings"),
        ("timezone", "Mars/Olympus", "Not a time zone"),
        ("languages", [], "languages: Give at least one"),
        ("signals.new.weight", 1, "signals.new.description: This has to be filled in"),
        ("signals.budget.weight", 1e9, "Use 1,000 or less"),
        ("interest.max_offers", 1.5, "Use a whole number"),
        ("interest.strategy", "pushy", "Choose 'patient', 'balanced' or 'direct'"),
        ("intents.prcing.reply", "Ten", "Did you mean 'pricing'?"),
        ("intents.Pricing.reply", "Ten", "Did you mean 'pricing'?"),
        ("intents.pricing.patterns", ["("], "Not a valid regular expression"),
        ("intents.pricing.patterns", ["(a{9999}){9999}"], "too large"),
        ("wording.en.waiting", "Wait, {name}", "{name} is not a placeholder"),
    ],
)
def test_an_invalid_edit_names_its_cause_and_changes_nothing(services, path, value, message):
    before = list_entries(services, SYSTEM)
    with pytest.raises(InvalidError, match=re.escape(message)):
        configure(services, path, value, site="new", add_site=True)
    assert (list_entries(services, SYSTEM), list_sites(services, SYSTEM, "acme")) == (before, [])


def test_an_edit_that_would_break_a_layer_above_it_is_refused(services):
    configure(services, "signals.budget.weight", 1, site="eu", add_site=True)
    with pytest.raises(InvalidError, match="would break the config of site eu of acme"):
        editing.edit_config(services, SYSTEM, "acme", inherit=[paths.parse("signals.budget")])


@on_both_databases
def test_the_second_of_two_managers_sees_the_conflict(services):
    configure(services, "interest.threshold", 7, based_on=1)
    with pytest.raises(ConflictError, match="saved version 2"):
        configure(services, "interest.threshold", 9, based_on=1)
    assert threshold(services) == (7, "client")
