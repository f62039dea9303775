from types import SimpleNamespace

import pytest

from core.config.schema import Config
from core.deliveries.posting import slack_text
from core.visitors.addresses import Address, read_address

ANA = "ana@fox.example"


def address(*said, asked="How can I help?"):
    chat = [("assistant", asked), *(("visitor", text) for text in said)]
    return read_address([SimpleNamespace(role=r, text=t) for r, t in reversed(chat)], Config())


@pytest.mark.parametrize(
    "said",
    [
        ["Ana@Fox.example"],
        [f"No rush, my email is {ANA}"],
        [f"I want a human. {ANA}"],
        [f"I wrote to you last week, please reach me at {ANA}"],
        ["ana@fxo.example", f"sorry, typo: {ANA}"],
        [ANA, "My colleague is bob@fox.example"],
        ["Don't email me", f"OK, use {ANA}"],
        [f"Vous pouvez me joindre à {ANA}"],
        [f"email saya {ANA}"],
    ],
)
def test_the_visitors_own_address_is_found(said):
    assert address(*said) == Address(ANA)


@pytest.mark.parametrize(
    "said",
    [
        "I wrote to help@acme.example and got no reply",
        "Please add my boss, bob@fox.example",
        "Is billing@acme.example really you?",
        "Why can't bob@fox.example sign in?",
        "J'ai écrit à aide@acme.example",
    ],
)
def test_an_address_that_is_only_mentioned_is_not_theirs(said):
    assert address(said) == Address()


def test_any_wording_will_do_after_a_question_for_it():
    said = f"you could try {ANA} I guess"
    assert (address(said).email, address(said, asked="Your email?").email) == (None, ANA)


@pytest.mark.parametrize(
    "said",
    [
        [f"Don't contact me at {ANA}"],
        [ANA, "Actually, please do not email me"],
        [ANA, "Ne m'écrivez pas"],
        [ANA, "jangan kirim email"],
    ],
)
def test_a_refusal_holds(said):
    assert address(*said) == Address(refused=True)


@pytest.mark.parametrize(
    ("plain", "sent"),
    [
        ("<!channel> & <@U1>", "&lt;!channel&gt; &amp; &lt;[@]U1&gt;"),
        ("<https://x.example|pay>", "&lt;https[:]//x[.]example|pay&gt;"),
        ("see www.x.example\n@here", "see www[.]x[.]example [@]here"),
        (f"Ana, {ANA}, 2.50 €. Done.", f"Ana, {ANA}, 2.50 €. Done."),
    ],
)
def test_text_for_slack_mentions_nobody_and_links_nowhere(plain, sent):
    assert slack_text(plain) == sent
