"""Find the numbers in a text, however they are written, and pass over those that count nothing."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from summarizer.story import grammar
from summarizer.text.languages import ENGLISH

YEARS = range(1900, 2100)

_GROUPED = {
    ",": re.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?"),
    ".": re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"),
}
_PLAIN = re.compile(r"(?:0|[1-9]\d*)(?:[.,]\d+)?")
_RANGE = re.compile(rf"\ ?[-–]\ ?|\ (?:{'|'.join(grammar.RANGE_WORDS)})\ ", re.VERBOSE)
_BETWEEN = re.compile(r"\b(?:between|entre|tra|zwischen) \Z")
_CHANGE = re.compile(rf"\b(?:{'|'.join(grammar.CHANGES)}) from \Z")


class Number(NamedTuple):
    value: int | float
    unit: str
    """A currency's sign, "%", a unit such as "mph", or nothing."""
    is_ordinal: bool
    start: int
    end: int


def numbers(text: str, language: str = ENGLISH) -> list[Number]:
    """Years, clock times, numeric dates, scores, codes and both ends of a range are left out."""
    text = text.replace("İ", "I").lower()  # Only "İ" grows in lower case.
    found = list(_numbers(text, language))
    kept = dict.fromkeys(found)
    for low, high in pairwise(found):
        before = text[max(0, low.start - 20) : low.start]
        if _RANGE.fullmatch(text, low.end, high.start) or _BETWEEN.search(before):
            kept.pop(low, None)
            del kept[high]
            if _CHANGE.search(before):  # "Rises from 60 to 210" is no range. Its news is the 210.
                kept[high._replace(start=low.start - len("from "))] = None
    return sorted(kept, key=lambda number: number.start)


def values(text: str) -> set[float]:
    return {number.value for number in numbers(text)}


def written(value: float, unit: str = "") -> str:
    """A value as pages show it: "1,200", "45%", "£3.20", "$5.3 billion" or "82 mph"."""
    is_money = len(unit) == 1 and unit != "%"
    digits = (
        f"{value:,.2f}" if is_money and round(value, 2) == value != int(value) else f"{value:,}"
    )
    for name, scale in ("million", 10**6), ("billion", 10**9), ("trillion", 10**12):
        if value >= scale and value % (scale // 100) == 0:
            digits = f"{value / scale:,g} {name}"
    return unit + digits if is_money else digits + (unit if unit in "%" else f" {unit}")


def _numbers(text: str, language: str) -> Iterator[Number]:
    scales, spelt = grammar.scales(language), grammar.number_words(language)
    for match in _matches(text, language):
        sign, digits, words, scaled, suffix, unit = match.groups("")
        value = _from_words(words, spelt) if words else _from_digits(digits, bool(sign or scaled))
        if value is None or (match[0].isdigit() and value in YEARS and value != 2000):
            continue
        for scale in scaled.replace("-", " ").split():
            value *= scales[scale]
        unit = grammar.UNITS.get(sign.strip(". ") or unit, "")
        is_decimal = value % 1 or ("." in str(value) and not scaled and not unit)  # As "7.0" is.
        exact = float(value) if is_decimal else int(value)
        yield Number(exact, unit, bool(suffix) or words in grammar.ordinals(), *match.span())


def _matches(text: str, language: str) -> Iterator[re.Match[str]]:
    starts, pattern = _patterns(language)
    done = 0
    while start := starts.search(text, done):
        match = pattern.match(text, start.start())
        done = match.end() if match else start.start() + 1
        if match:
            yield match


@lru_cache(maxsize=64)
def _patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Where a number may start, which is several times quicker to look for, and the number."""
    words = [*grammar.number_words(language), "us$", "rs", "half a", "a do", "a hu", "a th"]
    words += "a mi", "a bi"
    firsts, rests = "".join({word[0] for word in words}), _any_of({word[1:4] for word in words})
    starts = re.compile(rf"[\d$£€¥₹{re.escape(firsts)}](?<![a-z\d].)(?:(?<=[\d$£€¥₹])|{rests})")
    spelt = _any_of(grammar.number_words(language))
    scale = _any_of(word for word in grammar.scales(language) if len(word) > 1)
    return starts, re.compile(
        rf"""
        (?<![\w#@/$£€¥₹'’=*&]) (?<!\d[-–.,:])     # Not the tail of a code, a time or a score,
        (?: (?<![a-z]-) | (?=\d+\.\d) )            # nor of "covid-19", unlike "magnitude-7.1".
        ( (?:us)?\$ | [£€¥₹] | rs\.?\ ? )?
        (?: ( [0-9]{{1,3}} (?:[ \u00a0\u202f]000)+ (?!\d)
            | [0-9]{{1,15}}+ (?:[.,][0-9]{{1,9}}+){{0,4}}+ )
          | ( (?:half\ )?a (?=\ (?:{scale})\b(?<!s))
            | {spelt} (?:\ hundred\ (?:and\ )?{spelt})? ) \b )
        ( [kmb]\b | (?:[- ]?(?:{scale})\b){{0,2}} )
        (?: (st|nd|rd|th)\b | \+? (?:[- ]?({_any_of(grammar.UNITS)}) (?!\w) )? )
        (?! [-–:/.,]\d | \d | ['’°ºª] )
        """,
        re.VERBOSE,
    )


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def _from_digits(digits: str, point_is_decimal: bool) -> int | Decimal | None:
    """A point marks thousands in "4.500", as in Spain, but not in "$1.215" or "1.215 million"."""
    digits = "".join(digits.split())
    if _GROUPED[","].fullmatch(digits):
        digits = digits.replace(",", "")
    elif _GROUPED["."].fullmatch(digits) and not (point_is_decimal and digits.count(".") == 1):
        digits = digits.replace(".", "")
    return Decimal(digits.replace(",", ".")) if _PLAIN.fullmatch(digits) else None


def _from_words(words: str, spelt: dict[str, int]) -> int | Decimal:
    hundreds, _, rest = words.replace(" and ", " ").rpartition(" hundred ")
    return Decimal("0.5") if rest == "half a" else 100 * spelt.get(hundreds, 0) + spelt.get(rest, 1)
