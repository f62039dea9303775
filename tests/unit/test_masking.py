import pytest

from core.tracing.masking import Mask


@pytest.mark.parametrize(
    "number",
    [
        "+33 6 12 34 56 78",
        "+33 (0)6 12 34 56 78",
        "06.12.34.56.78",
        "06-12-34-56-78",
        "06\u00a012\u00a034\u00a056\u00a078",
        "0612345678",
        "(415) 555-2671",
        "415.555.2671",
        "1-800-555-0199",
        "555-2671",
        "+14155552671",
        "0812-3456-7890",
        "0049 30 1234567",
        "030/1234567",
        "612 345 678",
        "98765 43210",
    ],
)
@pytest.mark.parametrize(
    "around",
    [
        "{}",
        "Call {}.",
        "tel:{}, thanks",
        r'"first line\n{}"',
        "电话{}",
        "$8 a month, {} on 2026-03-04",
        "{} 2026-03-04",
        "2026-03-04 {}",
        "{} 14:30",
    ],
)
def test_a_phone_number_is_masked_wherever_it_stands(number, around):
    assert Mask()(around.format(number)) == around.format("[number]")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ana.B+x@mail.blue-fox.example.", "[email]."),
        ("<josé@café.example>", "<[email]>"),
        ("o'brien@123.example", "[email]"),
        ("?to=ana%40blue-fox.example", "?to=[email]"),
        ("ana@blue-f [90 more characters]", "[email] [90 more characters]"),
        ("https://wa.me/33612345678", "https://wa.me/[number]"),
        ("WA08123456789", "WA[number]"),
        ("about my order 0612345678", "about my order [number]"),
    ],
)
def test_contact_details_are_masked(text, masked):
    assert Mask()(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-04",
        "04/03/2026 14:30",
        "04.03.2026",
        "2026-03-04T14:30:00.123456+00:00",
        "from 2019-2024",
        "$1,299,000.00",
        "Rp 150.000.000",
        "IDR 15000000",
        "120 500 000 €",
        "$1000-2000",
        "1000-2000 euros",
        "1.500.000",
        "3.14159265",
        "2@5.00",
        "order 123456789",
        "invoice no. 2026-000123",
        "#48213377",
        "INV-2026-000123",
        "019b5a3c1234567890123456789012ab",
        "12345678-1234-1234-1234-123456789012",
        "gpt-4o-2024-08-06",
        "192.168.100.200",
    ],
)
def test_dates_prices_and_ids_survive(text):
    assert Mask()(f"It is {text}, then.") == f"It is {text}, then."


def test_every_text_in_a_value_is_masked_and_its_numbers_stay():
    value = {"a@b.example": [{"text": "line\n0612345678", "start_us": 1766730000000000}]}
    assert Mask()(value) == {"[email]": [{"text": "line\n[number]", "start_us": 1766730000000000}]}


def test_a_question_s_details_are_known_in_a_query_s_pieces():
    assert Mask("Who is ana@blue-fox.example?")("Ana blue fox example jobs") == "[email] jobs"
