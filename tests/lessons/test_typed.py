"""Answers as pupils type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carrom._numbers import number_in
from carrom.lessons import Exercise
from carrom.lessons._exercises.built_in import IN_A_BOX
from carrom.lessons._exercises.exercise import questions_of

RIGHT = {
    "1a": "x=0.069, y=0.181|y=0.181 x=0.069|(0,069; 0,181) m|0.069,0.181|0,069, 0,181|0,069 0,181"
    "|(x, y) = (0.069, 0.181)|0.069 and 0.181|x: 0.069m, y : 0.181m",
    "2a": "3.5 m s⁻¹|3.5 metres per second|3.5 ms-1|3.5M/S|3½|3 1/2",
    "2b": "0.051|5.1%",
    "3a": "0.16 metres|.16|0·16",
    "4b": "4.95 × 10⁻³|4.95x10^(-3)|4.95 e-3|4.95*10**-3|4.95x10-3 kg|4.95·10^-3|4,95E−03|0.004 95",
    "5a": "7 points|7.",
    "6a": "0.0146 seconds",
    "7a": "0.71 kg m/s|0.71 kg·m/s|0.71 Ns|"
    "0.71 kgm/s|0.71 newton-seconds|0.71 kgms-1|√2/2|1/sqrt(2)|0.5√2",
    "7b": "1/3, -1/3|0.33 m/s, -0.33 m/s|0.33i - 0.33j|"
    ".33î−.33ĵ|vx=1/3 vy=-1/3|(0.33, −0.33) m/s|[.33 -.33]",
    "7c": "1/3|⅓|0.333 333|0.33 joules|0.33 N m|०.३३ जूल|≈0.33|about 0.33 J.|0.33 kg m² s⁻²",
    "8a": "56°|56 º|56 deg|56*|56⁰",
    "8b": "3.7 cm|3,7| 3.7cm|3.6|3,655",
    "9b": "17/20|۰٫۸۵|e = 0.85|\u200f0.85|０.８５",
}
WRONG = {
    "2a": "3.5 ms|3.5 m/s²|3.5 km/h",
    "4b": "4.95 g|4.95 × 10³|0.00495 g",
    "7a": "0.71 N|0.71 J",
    "7b": "0.33, 0.33|0.33 m/s, -0.33 m|y=0.33, x=-0.33|0.33, -0.33 J",
    "7c": "3/1|-1/3|0.33 kJ|0.33 nm|0.33 eV|0.33 MJ",
    "8a": "56 rad",
    "8b": "3.7 m|37 mm|3.9",
    "9b": "0.85 m/s|85",
}
NOT_UNDERSTOOD = {
    "5a": "seven|4+3|3:7|__import__('os')",
    "7b": "0.33|0,33|1, 2, 3",
    "7c": "1/0|0.33 or 0.5|0.33 jouls|1, 2|3 4|9e999|--0.33|not 0.33|0.33 hmm|nan|1/2√2",
}
CASES = [
    (id_, typed, outcome)
    for outcome, table in (("right", RIGHT), ("wrong", WRONG), ("not understood", NOT_UNDERSTOOD))
    for id_, listed in table.items()
    for typed in listed.split("|")
]


@pytest.mark.parametrize(("id_", "typed", "outcome"), CASES)
def test_an_answer_is_read_as_it_is_meant(id_, typed, outcome):
    verdict = questions_of(IN_A_BOX[id_])[0].verdict(typed)
    assert (verdict.outcome, verdict.typed) == (outcome, typed)
    assert ("✗" in verdict.sentence) == (outcome == "wrong")


@pytest.mark.parametrize(
    ("answer", "unit", "typed", "mark"),
    [
        (1500, "", "1,500", 1),
        (1.5, "", "1,500", 1),
        (150000, "", "1,50,000", 1),
        (1234.5, "", "1.234,5", 1),
        (1e6, "J", "10⁶ J", 1),
        (12, "%", "12 per cent", 1),
        (9.8, "m/s²", "9.8 N/kg", 1),
        (3, "coins", "3 coin", 1),
        (3, "coins", "3 kg", 0),
        ((1, 2, 3), "", "1,2,3", 1),
        ((0, 10), "", "(0,10)", 1),
        ((2, 3), "", "velocity=2, max=3", 1),
        (5, "V", "5 volts", 1),
        (5, "km/s", "5 kms-1", 1),
        (3.14, "", "pi", 1),
        *((5, unit, f"5 {it}", 0) for unit, it in (("mm", "m²"), ("N m", "mN"), ("MJ", "mJ"))),
        *((5, unit, f"5 {it}", 0) for unit, it in (("m²", "mm"), ("mN", "J"), ("V", "mV"))),
    ],
)
def test_a_teacher_s_own_units_and_sizes(answer, unit, typed, mark):
    assert questions_of(Exercise("t", "?", answer, unit=unit))[0].verdict(typed).mark == mark


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"))
def test_any_number_reads_back_with_either_decimal_mark(number, mark):
    assert number_in(repr(number).replace(".", mark)) == number


@given(st.text("0123456789 .,;/*x^()e-+√π⁻³=msi%", max_size=100) | st.text())
def test_no_text_makes_the_reader_fail(typed):
    for id_ in ("7b", "7c"):
        assert questions_of(IN_A_BOX[id_])[0].verdict(typed).sentence.startswith(id_)
