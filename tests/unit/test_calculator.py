import operator
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.languages import languages
from core.tools.calculator import CalculationError, calculate
from tests.needs import ROOT

READ = {
    "en": {
        "0.1 + 0.2": "0.3",
        "(80*0.15)+3": "15",
        "Hi, what's 2 + 3 × 4, please?": "14",
        "2^3^2": "512",
        "-2^2": "-4",
        "2(3+4)": "14",
        "2² + ½": "4.5",
        "10 % 3": "1",
        "17 mod 5": "2",
        "10 divided by 1/2": "20",
        "10 km / 1/2 h": "20 km/h",
        "2^4/2": "8",
        "2*3/4": "1.5",
        "the square root of 144": "12",
        "cube root of -27": "-3",
        "8^(2/3)": "4",
        "2 to the 10th power": "1024",
        "5!": "120",
        "15% of $80": "12",
        "20% off 80": "64",
        "3/4 of 80": "60",
        "20 is what percent of 80?": "25",
        "subtract 3 from 10": "7",
        "multiply 2 + 3 by 4": "20",
        "add 2 and 3, then square it": "25",
        "twenty-five times two hundred five": "5125",
        "1.5 million / 1,000.0": "1500",
        "1,000.5 * 2": "2001",
        "5 miles in km": "8.04672 km",
        "5 mile to km": "8.04672 km",
        "212 F to C": "100 °C",
        "-40 °C in fahrenheit": "-40 °F",
        "3 ft + 2 m in cm": "291.44 cm",
        "5 ft 3 in in cm": "160.02 cm",
        "254 cm in in": "100 in",
        "how many feet are in half a mile?": "2640 ft",
        "60 mph * 30 min": "30 mi",
        "100 km / 2 h": "50 km/h",
        "2 m * 300 cm": "6 m²",
        "30 C - 20 C in F": "18 Δ°F",
    },
    "fr": {
        "Combien font 1 000,5 fois 2 ?": "2001",
        "1.000,5 + 0.25": "1000,75",
        "15 % de 80": "12",
        "quelle est la racine carrée de quatre-vingt-un ?": "9",
        "soustrais 3 de 10 puis multiplie par 2": "14",
        "combien de centimètres dans 2 pouces ?": "5,08 cm",
    },
    "id": {
        "berapa 1.000,5 dikali 2?": "2001",
        "dua puluh lima tambah seratus": "125",
        "15 persen dari 80 ribu berapa": "12000",
        "kurangi 10 dengan 3": "7",
        "5 mil berapa km": "8,04672 km",
        "berapa menit dalam 2 jam": "120 min",
    },
}


@pytest.mark.parametrize(
    ("language", "message", "shown"),
    [(code, *case) for code, cases in READ.items() for case in cases.items()],
)
def test_a_sentence_gives_its_exact_result(language, message, shown):
    result = calculate(message, language)
    assert (result.shown, result.exact) == (shown, True)


@pytest.mark.parametrize(
    ("first", "then", "expression", "shown"),
    [
        ("what is 2 to the power of 10?", "now multiply that by 3", "1024 × 3", "3072"),
        ("1/3", "times 3", "1/3 × 3", "1"),
        ("4 * 20", "add 20% to that", "80 + 20% × 80", "96"),
        ("4 * 20", "divide it by 4", "80 ÷ 4", "20"),
        ("4 * 20", "plus 5", "80 + 5", "85"),
        ("4 * 20", "minus 5", "80 − 5", "75"),
        ("4 * 20", "-5 + 3", "−5 + 3", "-2"),
        ("2 - 5", "square it!", "(-3)^2", "9"),
        ("5 miles in km", "and in meters?", "8.04672 km → m", "8046.72 m"),
    ],
)
def test_a_follow_up_goes_on_from_the_previous_result(first, then, expression, shown):
    result = calculate(then, "en", calculate(first, "en").value)
    assert (result.expression, result.shown) == (expression, shown)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("2/3", "0.666666666667"),
        ("sqrt(2)", "1.41421356237"),
        ("sqrt(2)^2 - 2", "0"),
        ("72 F to C", "22.2222222222 °C"),
        ("how many ounces in 2 kg", "70.5479238992 oz"),
        ("1.0001^10000", "2.71814592683"),
        ("2^1000", "1.07150860719e301"),
    ],
)
def test_a_rounded_result_says_so(message, shown):
    result = calculate(message, "en")
    assert (result.shown, result.exact) == (shown, False)


REFUSED = {
    "unreadable": [
        *("", "hello", "42", "2 + 2 apples", "2 3 + 4", "log of 100", "3 of 12", "1½ + 1", "5!!"),
        *("times 3", "2 + 2 then 3 + 3", "5 + 3 in binary", "ten two plus 1", "(2 + 3", "1,23,4+1"),
        *("what is not 2 + 2", "5 less than 12", "multiply 2 by 3!", "print(1 + 1)", "0x10 + 1"),
        "20% of 50k",
    ],
    "zero_division": ["1/0", "5 mod 0", "0^-1", "1 / (2 - 2)"],
    "too_large": ["9^9^9", "100000!", "(" * 4000, "1e999999 + 1", "9" * 3000 + "+1", "0.1^9^9"],
    "units": ["5 kg in km", "3 m + 2", "5 in cm", "2 * 20 C", "$5 + €3", "2^(3 m)", "sqrt(2 m)"],
    "undefined": ["sqrt(-1)", "0^0", "2.5!", "(-3)!"],
}


@pytest.mark.parametrize(
    ("kind", "message"),
    [(kind, message) for kind, messages in REFUSED.items() for message in messages],
    ids=lambda value: value[:20],
)
def test_what_has_no_sure_result_is_refused_with_its_kind(kind, message):
    with pytest.raises(CalculationError) as refusal:
        calculate(message, "en")
    assert refusal.value.kind == kind


def test_a_number_that_could_be_read_both_ways_follows_the_language_or_is_refused():
    assert [calculate("1.500 * 2", code).shown for code in ("en", "id")] == ["3", "3000"]
    with pytest.raises(CalculationError):
        calculate("1.500 * 2", "fr")


@pytest.mark.parametrize("language", languages())
def test_every_listed_unit_converts_to_itself(language):
    for phrases in languages()[language].arithmetic.units.values():
        first, last = phrases.split(",")[0], phrases.split(",")[-1]
        assert calculate(f"7 {first} → {last}", language).shown.startswith("7 ")


def test_plain_arithmetic_does_not_load_pint():
    code = "import sys, core.tools.calculator as c; c.calculate('2*2', 'en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert "pint" not in loaded.split()


SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def joined(parts):
    (left, a), sign, (right, b) = parts
    return (f"({left} {sign} {right})", SIGNS[sign](a, b)) if b else (left, a)


DECIMALS = st.decimals(-999, 999, places=2).map(lambda number: (str(number), Fraction(number)))
FORMULAS = st.recursive(
    DECIMALS, lambda inner: st.tuples(inner, st.sampled_from(list(SIGNS)), inner).map(joined)
)


@settings(max_examples=60)
@given(FORMULAS.filter(lambda formula: formula[0].count("(") < 15))
def test_a_formula_agrees_with_fractions_and_so_does_its_reading(formula):
    written, expected = formula
    result = calculate(f"0 + {written}", "en")
    assert Fraction(result.value) == expected
    assert calculate(result.expression, "en").value == result.value
    assert Fraction(calculate("times 7", "en", result.value).value) == expected * 7


PIECES = "2 0 0.5 1/3 999 that pi + - * / ^ % ! ( ) mod sqrt half of in to km C h squared then add"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=7), st.sampled_from(["", " "]))
def test_any_jumble_gives_a_bounded_result_or_a_calculation_error(pieces, gap):
    try:
        result = calculate(gap.join(pieces), "en", "5/2 meter^1")
    except CalculationError:
        return
    assert len(result.value) < 2100
