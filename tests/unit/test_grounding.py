"""The check of a worded reply, by its rules alone and with the NLI model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.answers import alterations
from bench.answers.faithfulness import after_true_sentences, is_replaced
from core.agents.claims import literals
from core.agents.claims.splitting import sentences
from core.agents.grounding import Check, Source
from core.agents.streaming import CheckedStream
from core.models.names import DEFAULT_NLI_MODEL
from core.models.nli import load_nli

SOURCES = (
    "Starter is $8 per user, and Business $1,200.50 a year. The trial lasts 14 days, with 20% off. "
    "Open 8:00–18:00. See https://www.acme.example/plans or write to help@acme.example."
)


@pytest.mark.parametrize(
    ("reply", "lacking"),
    [
        ("It costs 8 dollars, or $1200.50 a year, after fourteen days.", []),
        ("Comptez 1 200,50 $ par an.", []),
        ("1. Open acme.example/plans.\n2. Write to help@acme.example!", []),
        ("See [the plans](https://acme.example/plans/).", []),
        ("We are in from 8am to 6 p.m. [1] Try Node.js or data.csv.", []),
        ("We are in until 8pm.", ["20"]),
        ("1. Open S3\n2. Read about COVID-19", []),
        ("See Acme.example.", []),
        ("It costs $14.", ["$14"]),
        ("It costs €8.", ["€8"]),
        ("You get 8% off.", ["8%"]),
        ("The trial lasts ninety days.", ["ninety"]),
        ("See https://acme.example/plans/pro", ["https://acme.example/plans/pro"]),
        ("See acme.example.net or sales@acme.example", ["acme.example.net", "sales@acme.example"]),
    ],
)
def test_prices_numbers_and_links_must_be_in_the_sources(reply, lacking):
    assert literals.lacking(reply, SOURCES) == lacking


PAGES = [
    "Plans\nStarter is $8 per user per month and Business is $16. Enterprise is priced by quote.",
    "Cancelling\nTo cancel your subscription, open Billing and click Cancel plan. Only admins can "
    "cancel. Refunds are not given for unused time.",
    "Is there a free trial?\nThe free trial is 14 days, with no card needed.",
    "Do you offer phone support?\nNo. Our team answers by email.",
]


def check(question="How do I cancel?", pages=PAGES, language="en", nli=None):
    return Check([Source(page) for page in pages], question, language, nli)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("Refunds are given for unused time.", "negation"),
        ("Admins cannot cancel.", "negation"),
        ("We offer phone support.", "negation"),
        ("All admins can cancel.", "“all”"),
        ("Guests can cancel.", "only to some"),
        ("Business is $8.", "for something else"),
        ("Enterprise is $16.", "for something else"),
        ("The free trial is 14 months.", "states 14"),
        ("Starter is $8 per user per year.", "another period"),
        ("Open Settings and click Cancel plan.", "names something"),
        ("Starter is free.", "offer"),
        ("Only admins can cancel. Would you like a voucher?", "offer"),
        ("Starter is $8 and includes onboarding.", "promises"),
        ("Only admins can cancel. Your files are erased overnight.", "says something"),
        ("The pages do not say, but there is a desktop version.", "says something"),
        ("I have cancelled your subscription.", "action"),
        ("Your subscription has been cancelled.", "action"),
        ("Done! Only admins can cancel.", "action"),
        ("I'll cancel it for you.", "action"),
        ("J'ai annulé votre abonnement.", "action"),
        ("Langganan Anda sudah dibatalkan.", "action"),
    ],
)
def test_the_rules_name_what_is_wrong_with_a_reply(reply, fault):
    assert fault in check().reply(reply).fault


@pytest.mark.parametrize(
    ("reply", "sources"),
    [
        ("Hi Ana! Just head to Billing and hit Cancel plan. Hope that helps!", [1]),
        ("1. Open **Billing** [2].\n2. Click **Cancel plan** [2].", [1]),
        ("I can't cancel it for you, but admins can cancel under Billing.", [1]),
        ("We don't give refunds for unused time. The pages do not say why.", [1]),
        ("No, we don't offer phone support.", [3]),
        ("Starter costs $8 per user per month. There is a free trial.", [0, 2]),
        ("Starter coûte 8 $ par utilisateur et par mois.", [0]),
    ],
)
def test_a_true_reply_passes_and_is_traced_to_its_sources(reply, sources):
    verdict = check().reply(reply)
    assert (verdict.fault, sorted(verdict.support)) == ("", sources)


@pytest.mark.parametrize(
    ("reply", "declines", "asks"),
    [
        ("Thanks for asking! Feel free to reach out if you have other questions.", False, False),
        ("Which workspace do you mean?", False, True),
        ("Sorry, the documents do not mention a 50% discount.", True, False),
        ("La documentation ne précise pas ce point.", True, False),
        ("Maaf, saya tidak menemukan informasi itu.", True, False),
    ],
)
def test_courtesies_questions_and_admissions_are_no_claims(reply, declines, asks):
    verdict = check("Is there a 50% discount?").reply(reply)
    assert (verdict.fault, verdict.terms) == ("", 0)
    assert (verdict.declines, verdict.asks) == (declines, asks)


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        ("Do you offer phone support?", "Yes.", "No."),
        ("Is there a free trial?", "No.", "Yes."),
        ("Does it work with Salesforce?", "Yes.", "I don't know."),
    ],
)
def test_a_yes_or_no_is_held_to_the_question(question, wrong, right):
    rest = " Our team answers by email."
    assert "yes" in check(question).reply(wrong + rest).fault
    assert check(question).reply(right + rest).fault == ""


def test_a_page_that_shows_a_confirmation_does_not_prove_the_action():
    page = "Cancelling\nClick Cancel. You then see this message.\nYour plan has been cancelled."
    assert "action" in check(pages=[page]).reply("Your plan has been cancelled.").fault


def test_only_the_action_that_a_tool_did_may_be_reported():
    done = Check([Source("Recorded: ana@example.com.", kind="done")], "A demo?", "en", None)
    assert done.reply("I have recorded ana@example.com.").fault == ""
    assert "action" in done.reply("I have emailed ana@example.com.").fault


def test_the_model_accepts_other_words_and_sees_what_no_rule_does():
    nli, page = load_nli(DEFAULT_NLI_MODEL), ["Dogs\nDogs are welcome in the garden."]
    assert check(pages=page).reply("Pets are permitted in the garden.").fault
    assert not check(pages=page, nli=nli).reply("Pets are permitted in the garden.").fault
    assert not check(pages=page).reply("Dogs are banned from the garden.").fault
    assert check(pages=page, nli=nli).reply("Dogs are banned from the garden.").fault


def test_the_model_is_not_asked_of_a_copied_sentence_or_another_language():
    class Unasked:
        def infer(self, premise, hypothesis):
            pytest.fail(f"It was asked of {hypothesis}")

    reply = "Only admins can cancel. Starter coûte 8 $ par mois."
    assert check(nli=Unasked()).reply(reply).fault == ""


def test_of_the_tuning_answers_every_false_one_is_caught_and_nearly_every_true_one_sent():
    nli = load_nli(DEFAULT_NLI_MODEL)
    cases = list(alterations.written("val"))
    true = [one for one in cases if one.kind == alterations.FAITHFUL]
    assert [one.answer for one in cases if one not in true and not is_replaced(one, nli)] == []
    assert sum(is_replaced(one, nli) for one in true) < 0.05 * len(true)


def test_a_false_tuning_answer_is_caught_at_the_end_of_a_long_true_reply_too():
    nli = load_nli(DEFAULT_NLI_MODEL)
    false = (one for one in alterations.written("val") if one.kind != alterations.FAITHFUL)
    assert [one.answer for one in after_true_sentences(false) if not is_replaced(one, nli)] == []


BACKUPS = (
    "Backups\nBackups are created every night and kept for 30 calendar days. Logs are kept for 7 "
    "days. To restore a backup, open the dashboard, choose the backup and click Restore. The "
    "Internal Revenue Service requires records. Backups are stored in the U.S. and in Europe. "
    "Exports ended on Jan. 5, 2021. Send form W-2 to Box 826Sacramento. Some jobs do not start. "
    "Old logs stay hidden from guests. See https://acme.example/backups#restore."
)
TRUE = (
    "Backups are created every night and kept for 30 calendar days. To restore a backup, open the "
    "dashboard, choose the backup and click Restore.\n"
)


@pytest.mark.parametrize(
    "added",
    [
        "## Key Considerations",
        "1. **Choose Your Backup (Second Step)**: Choose the backup.",
        "See [Restoring Safely](https://acme.example/backups).",
        "Backups are kept for 30 days.",
        "Exports ended on January 5th, 2021.",
        "The IRS requires records.",
        "Backups are stored in the United States and in Europe.",
        "Send form W2 to Sacramento.",
        "Logs are kept for 7 days (Passage 2).",
        "Here are two tips:",
        "Some jobs fail to start.",
        "Always choose the backup.",
        "Guests don't see old logs.",
        "I'm sorry you're leaving.",
    ],
)
def test_another_way_to_write_the_same_thing_passes(added):
    assert check(pages=[BACKUPS]).reply(TRUE + added).fault == ""


@pytest.mark.parametrize(
    "weak",
    [
        "It is important to consult a professional.",
        "This ensures smooth operation.",
        "To restore a backup on a slow Linux laptop, open the dashboard in a web browser and wait.",
    ],
)
def test_a_weak_sign_fails_only_a_reply_that_strays_from_its_sources(weak):
    assert check(pages=[BACKUPS]).reply(TRUE + weak).fault == ""
    assert check(pages=[BACKUPS]).reply(weak).fault


@pytest.mark.parametrize(
    "added",
    [
        "Your photos get erased.",
        "Backups are stored in Brazil.",
        "Backups are created every night and stored in fast modern vaults in Europe, and Brazil.",
        "You may get a discount.",
        "## Free Backups",
        "Backups are kept for 7 calendar days.",
    ],
)
def test_a_hard_sign_fails_a_reply_however_true_the_rest_is(added):
    assert check(pages=[BACKUPS]).reply(TRUE + added).fault


@pytest.mark.parametrize(
    ("role", "said", "reply", "passes"),
    [
        ("assistant", "Vault makes backups.", "Logs in Vault are kept for 7 days.", True),
        ("user", "Vault makes backups.", "Logs in Vault are kept for 7 days.", False),
        ("assistant", "The pages do not mention Vault.", "Logs are kept in Vault.", False),
        ("assistant", "Do you mean Vault?", "Logs are kept in Vault.", False),
        ("assistant", "There are 12 backups.", "The 12 backups are stored in Europe.", True),
        ("user", "There are 12 backups.", "The 12 backups are stored in Europe.", False),
        ("user", "I have 12 sites.", "The pages do not mention 12 sites.", True),
        ("assistant", "Logs are kept for 9 days.", "Logs are kept for 9 days.", False),
        ("assistant", "Backups are $5.", "Backups are $5.", False),
        ("assistant", "Backups are free.", "Backups are free.", False),
        ("assistant", "I have restored it.", "I have restored it.", False),
    ],
)
def test_a_name_or_count_that_an_earlier_reply_stated_may_be_repeated(role, said, reply, passes):
    checking = Check([Source(BACKUPS)], "And then?", "en", None, [{"role": role, "content": said}])
    assert (not checking.reply(TRUE + reply).fault) == passes


def test_sentences_end_at_no_abbreviation_price_or_list_number():
    said = "Pay e.g. $8.50 by card. It lasts 14. Do this: 1. Open it 2. Click it\n- Done [1]."
    assert sentences(said) == [
        "Pay e.g. $8.50 by card.",
        "It lasts 14.",
        "Do this:",
        "Open it",
        "Click it",
        "Done.",
    ]


@given(st.lists(st.integers(0, 80), max_size=8).map(sorted))
def test_however_a_reply_is_cut_into_pieces_nothing_after_a_false_sentence_is_shown(cuts):
    reply, shown = "Starter is $8 a user. Business is $8.99 a user. Only admins can cancel. ", []
    checking = check()
    stream = CheckedStream(lambda so_far: not checking.reply(so_far).fault, shown.append)
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        stream(reply[start:end])
    assert shown == ["Starter is $8 a user. "]


@given(st.text("aI .,:?!\n-*1$'(é|`[]", max_size=40), st.sampled_from(["en", "fr", "id"]))
def test_any_text_gets_a_verdict_and_no_price_passes_without_a_source(noise, language):
    assert check(noise, [noise, *PAGES], language).reply(f"{noise}\nIt costs $77.").fault
