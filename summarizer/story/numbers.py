"""Find the numbers in a text, however they are written, and pass over those that count nothing."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SPELT = {word: value for value, word in enumerate(_SMALL.split(), 1)}
SPELT |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}

_SCALES = {
    word: scale
    for scale, words in {
        12: "dozen",
        100: "hundred",
        10**3: "k thousand mila",
        10**5: "lakh",
        10**6: "m mn mln million millions millones milioni milhões",
        10**7: "crore",
        10**9: "b bn bln billion billions milliards miliardi",
        10**12: "tn trillion",
    }.items()
    for word in words.split()
}
_UNITS = {
    word: unit
    for unit, words in {
        "$": "$,us$,dollars,dollar,usd",
        "£": "£,gbp",
        "€": "€,euros,euro,eur",
        "¥": "¥,yen",
        "₹": "₹,rupees",
        "%": "%,percent,per cent,pct",
    }.items()
    for word in words.split(",")
}
NUMBER_WORDS = frozenset({*SPELT, *_SCALES, *_UNITS, "cent"})
YEARS = range(1900, 2100)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_SCALE_WORD = _any_of(word for word in _SCALES if len(word) > 1)
_BELOW_100 = rf"(?:{_any_of(_TENS.split())})(?:[- ](?:{_any_of(_SMALL.split()[:9])})\b)?"
_BELOW_100 = rf"(?:{_BELOW_100}|{_any_of(_SMALL.split())})\b"
_NUMBER = re.compile(
    rf"""
    (?<![\w#@/$£€¥₹'’=*&]) (?<!\d[-–.,:])    # Not the tail of a code, a time or a score,
    (?: (?<![a-z]-) | (?=\d+\.\d) )            # nor of "covid-19", unlike "magnitude-7.1".
    (?P<sign> (?:us)?\$ | [£€¥₹] )?
    (?: (?P<digits> \d{{1,3}} (?:[ \u00a0\u202f]000)+ (?!\d)
                  | \d{{1,15}}+ (?:[.,]\d{{1,9}}+){{0,4}}+ )
      | (?P<spelt> (?:(?:{_BELOW_100}|a)\ hundred\ (?:and\ )?)? {_BELOW_100}
                 | a (?=\ (?:dozen|hundred|thousand|million|billion)\b) ) )
    (?P<scales> [kmb]\b | (?:[- ]?(?:{_SCALE_WORD})\b){{0,2}} )
    \+? (?:[ ]?(?P<unit> {_any_of(_UNITS)} ) (?!\w) )?
    (?! [-–:/.,]\d | \d | st\b | nd\b | rd\b | th\b | ['’°] | \ mil\b )
    """,
    re.VERBOSE | re.ASCII,
)
_LATER_LETTERS = _any_of(
    {word[1:4] for word in [*SPELT, "us$", "a do", "a hu", "a th", "a mi", "a bi"]}
)
_START = re.compile(rf"[\d$£€¥₹aefnostu](?<![a-z\d].)(?:(?<![a-z])|{_LATER_LETTERS})", re.ASCII)
"""Where a number may start in lower case. To look for this first is several times quicker."""
_GROUPED = {
    ",": re.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?"),
    ".": re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"),
}
_PLAIN = re.compile(r"(?:0|[1-9]\d*)(?:[.,]\d+)?")


class Number(NamedTuple):
    value: int | float
    unit: str
    """A currency's sign, "%", or nothing."""
    is_digits: bool
    """Whether it is digits and at most a point, as the version of a product is."""
    is_bare: bool
    """Whether it is digits alone, as the number of a road or a flight is."""
    start: int
    end: int


def numbers(text: str) -> Iterator[Number]:
    """Years, clock times, numeric dates, scores, ranges and codes are left out."""
    for match in _matches(text.replace("İ", "I").lower()):  # Only "İ" grows in lower case.
        sign, digits, spelt, scales, unit = match.groups("")
        value = _from_words(spelt) if spelt else _from_digits(digits, bool(sign or scales))
        is_digits = not (sign or unit or scales) and digits.replace(".", "", 1).isdigit()
        is_bare = is_digits and "." not in digits
        if value is None or (is_bare and value in YEARS):
            continue
        for scale in scales.replace("-", " ").split():
            value *= _SCALES[scale]
        exact = int(value) if value == int(value) else float(value)
        yield Number(exact, _UNITS.get(sign or unit, ""), is_digits, is_bare, *match.span())


def values(text: str) -> set[float]:
    return {number.value for number in numbers(text)}


def _matches(text: str) -> Iterator[re.Match[str]]:
    done = 0
    while start := _START.search(text, done):
        match = _NUMBER.match(text, start.start())
        done = match.end() if match else start.start() + 1
        if match:
            yield match


def _from_digits(digits: str, point_is_decimal: bool) -> int | Decimal | None:
    """A point marks thousands in "4.500", as in Spain, but not in "$1.215" or "1.215 million"."""
    if digits.isdigit():
        return int(digits) if digits == "0" or digits[0] != "0" else None
    digits = "".join(digits.split())
    if _GROUPED[","].fullmatch(digits):
        digits = digits.replace(",", "")
    elif _GROUPED["."].fullmatch(digits) and not (point_is_decimal and digits.count(".") == 1):
        digits = digits.replace(".", "")
    return Decimal(digits.replace(",", ".")) if _PLAIN.fullmatch(digits) else None


def _from_words(spelt: str) -> int:
    value = 0
    for word in spelt.replace("-", " ").split():
        value = value * 100 if word == "hundred" else value + SPELT.get(word, word == "a")
    return value


def written(value: float, unit: str = "") -> str:
    """A value as pages show it: "1,200", "45%", "£3.20" or "$5.3 billion"."""
    digits = (
        f"{value:,.2f}"
        if unit not in "%" and round(value, 2) == value != int(value)
        else f"{value:,}"
    )
    for name in "million", "billion", "trillion":
        if value >= _SCALES[name] and value % (_SCALES[name] // 100) == 0:
            digits = f"{value / _SCALES[name]:,g} {name}"
    return f"{digits}%" if unit == "%" else unit + digits
