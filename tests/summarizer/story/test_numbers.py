"""Reading numbers, and the words that say what they measure. The tweets are fictional."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.story.claims import Form, claims, find_names, prose
from summarizer.story.grammar import number_words, ordinals
from summarizer.story.numbers import YEARS, numbers, written

quick = settings(max_examples=150, derandomize=True, deadline=None)


def values(text):
    return [number.value for number in numbers(text)]


def claimed(text, language="en"):
    own = prose(text)
    found = claims(own, find_names([own]), language)
    return [(claim.value, *claim.words) for claim in found if claim.form is not Form.DOUBTFUL]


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
        ("half a million", 500_000, ""),
        ("Rs 90 lakh", 9_000_000, "₹"),
        ("Rs. 2 crore", 20_000_000, "₹"),
        ("82mph", 82, "mph"),
        ("tenth", 10, ""),
        ("2000", 2000, ""),
        ("21st", 21, ""),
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
        "20 new cases",
        "200 could be dead",
        "the last four victims",
        "14 seriously injured",
        "hundreds dead",
        "the water is 2m deep",
        "the river has risen to 2m",
        "at 45,000 ft",
        "between 8,000 and 9,000 people displaced",
        "from 10,000 to 14,000 people displaced",
        "5-15 killed",
        "three or four hurt",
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
        ("2m people displaced", [(2_000_000, "displaced")]),
        ("eight die in crash", [(8, "died")]),
        ("the toll rises from 60 to 210", [(210, "toll")]),
    ],
)
def test_a_number_comes_with_what_it_measures(text, expected):
    assert claimed(text) == expected


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("deja cinco muertos y 50 heridos", "es", [(5, "muertos"), (50, "heridos")]),
        ("hay 30 mil evacuados desde hace 3 días", "es", [(30_000, "evacuados")]),
        ("entre 40 y 50 muertos", "es", []),
        ("un train, quarante disparus", "fr", [(40, "disparus")]),
        ("le 6 juillet", "fr", []),
        ("sudah 5 tahun, 12 tewas", "id", [(12, "tewas")]),
    ],
)
def test_other_languages_have_their_own_numbers_and_units_of_time(text, language, expected):
    assert claimed(text, language) == expected


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("more than 1,100 dead", "more than"),
        ("death toll tops 1,100", "more than"),
        ("1,100+ dead", "at least"),
        ("nearly 1,100 dead", "about"),
        ("up to 1,100 dead", "up to"),
        ("death toll is up to 1,100", ""),
    ],
)
def test_a_bound_is_read_as_one(text, bound):
    assert [(claim.value, claim.bound) for claim in claims(text)] == [(1100, bound)]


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
    word = {value: word for word, value in number_words("en").items() if word not in ordinals()}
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
