"""Reading numbers, and the words that say what they measure. The tweets are fictional."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.story.claims import claims, find_names, prose
from summarizer.story.numbers import SPELT, YEARS, numbers, written

quick = settings(max_examples=150, derandomize=True, deadline=None)


def values(text):
    return [number.value for number in numbers(text)]


def claimed(text):
    own = prose(text)
    return [(claim.value, *claim.wording.words) for claim in claims(own, find_names([own]))]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("1,200", 1200, ""),
        ("1.2k", 1200, ""),
        ("Eight", 8, ""),
        ("at least 170", 170, ""),
        ("thirty-six", 36, ""),
        ("two hundred and five", 205, ""),
        ("a dozen", 12, ""),
        ("two hundred thousand", 200_000, ""),
        ("4.500", 4500, ""),
        ("7,6", 7.6, ""),
        ("40 000 $", 40_000, "$"),
        ("1,20,000", 120_000, ""),
        ("32,000+", 32_000, ""),
        ("magnitude-7.1", 7.1, ""),
        ("$1.215", 1.215, "$"),
        ("£5.3bn", 5_300_000_000, "£"),
        ("17 billion dollars", 17_000_000_000, "$"),
        ("64 per cent", 64, "%"),
        ("2,016", 2016, ""),
        ("$2000", 2000, "$"),
    ],
)
def test_a_number_is_read_however_it_is_written(text, value, unit):
    assert [(n.value, n.unit) for n in numbers(f"we hear {text} here")] == [(value, unit)]


@pytest.mark.parametrize(
    "text",
    [
        "the 2016 winners",
        "at 10:45 trains stop",
        "by 9pm crews",
        "on 12/03/2024 ferries",
        "on March 12 ferries stop",
        "Sept. 1 explosion",
        "the 3rd warning",
        "an 8-year-old girl",
        "waited 3 hours",
        "10 things you missed",
        "7 amazing photos of the storm",
        "the Note 7 owners",
        "Pellix 5 owners are angry, and so are Pellix fans",
        "covid-19 cases",
        "#7 trains",
        "won 3-1 tonight",
        "call 0141 496 0000 for beds",
        "text FLOOD to 70123 to donate",
        "my flight 1234",
        "no one injured",
        "one of the boats",
        "2 more bodies",
        "1 in 5 jobs",
        "https://x.example/40 @user40 homes",
    ],
)
def test_what_counts_nothing_is_passed_over(text):
    assert claimed(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4 people dead, 63 injured", [(4, "dead"), (63, "injured")]),
        ("derailment kills 4, hurts more than 60", [(4, "killed"), (60, "hurt")]),
        ("The death toll from the storm has risen to nine", [(9, "death", "toll")]),
        ("fire destroys at least 181 homes", [(181, "homes", "destroyed")]),
        ("40 family homes were flooded", [(40, "homes", "flooded")]),
        ("1.2k customers still without power", [(1200, "customers", "without power")]),
        ("the number of arrests is now 27", [(27, "arrests")]),
        ("a 7.2 magnitude quake hits", [(7.2, "magnitude")]),
        ("fans have raised $48k", [(48_000, "raised")]),
        ("one person hurt", [(1, "hurt")]),
    ],
)
def test_a_number_comes_with_what_it_measures(text, expected):
    assert claimed(text) == expected


@quick
@given(st.integers(0, 10**14), st.sampled_from(["", "$", "£", "%"]))
def test_a_written_value_reads_back(value, unit):
    assert [(n.value, n.unit) for n in numbers(written(value, unit))] == [(value, unit)]


@quick
@given(st.integers(1, 10**9).filter(lambda value: value not in YEARS))
def test_separators_change_nothing(value):
    assert values(f"{value}") == values(f"{value:,}") == values(f"{value:,}".replace(",", "."))
    assert values(f"{value}") == [value]


@quick
@given(st.integers(1, 999), st.sampled_from([("k", 100), ("m", 10**5), (" billion", 10**8)]))
def test_a_scaled_decimal_is_exact(tenths, scale):
    assert values(f"{tenths / 10}{scale[0]}") == [tenths * scale[1]]


@quick
@given(st.integers(2, 9), st.integers(1, 9), st.sampled_from("- "))
def test_tens_and_units_in_words(tens, units, gap):
    word = {value: word for word, value in SPELT.items()}
    assert values(f"{word[10 * tens]}{gap}{word[units]} boats") == [10 * tens + units]


@quick
@given(
    st.lists(
        st.sampled_from([*"1907,. -$%k#@ſİ²٣", "one", "a ", "hundred", "dead", "to ", "million"])
        | st.text(max_size=2)
    ).map("".join)
)
def test_any_text_gives_finite_values_in_order(text):
    found = list(numbers(text))
    assert all(0 <= number.value < 1e80 for number in found)
    assert [number.start for number in found] == sorted({number.start for number in found})
    own = prose(text)
    assert len(claimed(text)) <= len(list(numbers(own)))
