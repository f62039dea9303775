from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.commerce.money import plain, spell
from core.commerce.prices import decimal_mark, read_price


@pytest.mark.parametrize(
    ("currency", "amount", "spellings"),
    [
        ("IDR", "50000", ["Rp 50.000", "Rp. 50.000,-", "rp50.000,00", "50,000", "IDR 50 000"]),
        ("IDR", "50000", ["50rb", "50 ribu", "50K", "Rp\xa050.000", "50000.0", "50.000 rupiah"]),
        ("IDR", "1500000", ["Rp 1.500.000", "1,5jt", "1.5 juta", "1,500,000.00"]),
        ("EUR", "12.50", ["12,50 €", "€12.50", "12,5", "12€50", "12.50 EUR", "12,50\u202f€"]),
        ("EUR", "1250", ["1 250,00 €", "1.250,00", "1,250.00", "1'250", "1 250 euros"]),
        ("USD", "1250", ["$1,250", "US$ 1,250.00", "1250"]),
        ("INR", "125000", ["₹1,25,000"]),
        ("EUR", "0", ["Gratuit", "0", "0,00 €"]),
    ],
)
def test_a_price_is_read_as_people_write_it(currency, amount, spellings):
    assert {one: read_price(one, currency) for one in spellings} == dict.fromkeys(
        spellings, Decimal(amount)
    )


@pytest.mark.parametrize(
    ("typed", "currency", "cause"),
    [
        ("1.250", "EUR", "could be 1250 or 1.25"),
        ("1.200", "EUR", "could be 1200 or 1.2"),
        ("10.000", "EUR", "could be 10000 or 10[.]"),
        ("12,50 €", "IDR", "currency is IDR"),
        ("12,50", "IDR", "no cents"),
        ("0.125", "EUR", "two decimals"),
        ("5.00.00", "EUR", "groups of three"),
        ("9" * 13, "IDR", "highest price"),
        *((one, "EUR", "Write one amount") for one in ("", "-5", "(5)", "10-15", "1e3", "NaN")),
    ],
)
def test_a_doubtful_price_is_refused_with_its_cause(typed, currency, cause):
    with pytest.raises(ValueError, match=cause):
        read_price(typed, currency)


def test_the_other_prices_of_a_column_settle_a_lone_mark():
    assert read_price("1.250", "EUR", decimal_mark(["12,50 €", "1.250"])) == 1250
    assert decimal_mark(["12,50", "3.20", "1.250"]) is None


@given(
    st.integers(0, 10**10),
    st.sampled_from(["IDR", "EUR", "USD", "JPY", "CHF"]),
    st.sampled_from(["en", "fr", "id"]),
)
def test_whatever_is_shown_or_exported_reads_back_the_same(units, currency, language):
    amount = Decimal(units) / (1 if currency in {"IDR", "JPY"} else 100)
    assert read_price(spell(amount, currency, language), currency) == amount
    assert read_price(plain(amount), currency) == amount
