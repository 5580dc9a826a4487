"""Read what a tweet claims: each number, with the words that say what it measures."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from enum import Enum, auto
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from summarizer.story import grammar
from summarizer.story.grammar import is_content, is_participle, is_plural, participle
from summarizer.story.numbers import Number, numbers
from summarizer.text import ANY_LINK, chunks, split_retweet
from summarizer.text.languages import ENGLISH
from summarizer.text.lexicon import dictionary

REACH = 70
"""How many characters either side of a number may say what it measures."""
LONGEST_NOUN_PHRASE = 4

WORD = re.compile(r"[^\W\d_]+(?:['’.][^\W\d_]+)*")
_CLAUSE_END = re.compile(r"[,;:!?()\[\]|\"“”…/&@#\d]|\.(?!\w)(?<!\b\w\.)|\s[-–—]|—")
_CLAUSE_START = re.compile(r"(?s:.*)(?:[,;:!?()\[\]|\"“”…/&@\d]|\.\s(?<!\b\w\.\s)|[-–—]\s|—)")
_ACCOUNT = re.compile(r"@\w+")
_HASHTAG = re.compile(r"#\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_MID_SENTENCE = re.compile(r"\b[a-z]+,? #?([A-Z][^\W\d_]*)")


class Form(Enum):
    """How a tweet says what a number measures."""

    STATE = auto()  # "40 homes flooded", "4 dead"
    SUBJECT = auto()  # "the toll has risen to 9", "magnitude 7.2"
    NOUN = auto()  # "212 votes", "a £750 grant"
    WEAK = auto()  # "kills 4", but also "turns 30" or "flight 370 lost": these make no figure
    DOUBTFUL = auto()  # "the 10th victim" and "5m waves" count only if other claims fit them


class Claim(NamedTuple):
    value: int | float
    unit: str
    bound: str
    """One of the values of `grammar.BOUNDS`, or nothing."""
    words: tuple[str, ...]
    """One or two: ("homes", "destroyed"), ("death", "toll") or ("raised",)."""
    form: Form


_Measure = tuple[tuple[str, ...], Form] | None


def prose(text: str) -> str:
    """A tweet's own words: no "RT @name", links or accounts, and hashtags split at capitals."""
    own = " ".join(chunks(split_retweet(text)[1])).replace(ANY_LINK, "|")
    return _HASHTAG.sub(lambda tag: _HUMP.sub(" ", tag[0]), _ACCOUNT.sub("@", own))


def find_names(texts: Iterable[str]) -> frozenset[str]:
    """The words, in lower case, that some prose usually spells with a capital."""
    joined = "\n".join(texts)
    words = WORD.findall(joined)
    spellings, uses = Counter(words), Counter(map(str.lower, words))
    # Any word has a capital at the start of a sentence, and in a headline.
    inside = {word.lower() for word in _MID_SENTENCE.findall(joined)}
    return frozenset(
        word
        for word, count in uses.items()
        if spellings[word] < count / 4
        and (word in inside or word not in dictionary())
        and is_content(word)
        and word not in grammar.months(ENGLISH)
    )


def claims(text: str, names: Set[str] = frozenset(), language: str = ENGLISH) -> list[Claim]:
    """The quantities in some `prose`."""
    found = []
    for number in numbers(text, language):
        digits = text[number.start : number.end].lower()
        before, after = _words_around(text, number)
        if digits.isdigit() and _is_label(number, before, after, names, language):
            continue
        bound, lead = _bound(" ".join(before).lower().split())
        if measure := _measure(number, lead, after, names, language):
            words, form = measure
            may_be_metres = digits[-1] == "m" and not number.unit and form is not Form.STATE
            if number.is_ordinal or may_be_metres:
                form = Form.DOUBTFUL
            elif form is Form.STATE and not bound and _may_take_a_number(lead):
                form = Form.WEAK
            bound = "at least" if digits.endswith("+") else bound
            found.append(Claim(number.value, number.unit, bound, words, form))
    return found


def _words_around(text: str, number: Number) -> tuple[list[str], list[str]]:
    """Those of its clause that come before it, and those that come after it, in lower case."""
    left, right = text[max(0, number.start - REACH) : number.start], text[number.end :][:REACH]
    start, end = _CLAUSE_START.match(left), _CLAUSE_END.search(right)
    after = WORD.findall(right[: end and end.start()].lower())
    return WORD.findall(left, start.end() if start else 0), after


def _is_label(
    number: Number, before: list[str], after: list[str], names: Set[str], language: str
) -> bool:
    """Whether bare digits name something: "Note 7", "page 12", "12 March", or a number to call."""
    last = before[-1].lower() if before else ""
    is_capital_inside = len(before) > 1 and before[-2].islower() and not before[-1].islower()
    if last in names or last in grammar.NUMBERED or (is_capital_inside and is_content(last)):
        return True
    is_date = number.value <= 31 and not grammar.months(language).isdisjoint([last, *after[:2]])
    return is_date or (number.value > 9999 and after[:1] == ["to"])


def _may_take_a_number(lead: list[str]) -> bool:
    last = "".join(lead[-1:])
    return is_content(last) and not (is_plural(last) or _verb(lead) or last in grammar.LINKS)


def _bound(before: list[str]) -> tuple[str, list[str]]:
    """The bound that some words end with, and the words before it."""
    for length in 3, 2, 1:
        lead = before[:-length]
        if bound := grammar.BOUNDS.get(" ".join(before[-length:])):
            # "The toll is up to 9" and "tops 9" also say that it rose.
            is_rise = bound == "up to" and not grammar.LINKS.isdisjoint(lead[-1:])
            is_verb = length == 1 and before[-1].endswith("s")
            return "" if is_rise else bound, [*lead, "is"] if is_verb else lead
    return "", before


def _measure(
    number: Number, lead: list[str], after: list[str], names: Set[str], language: str
) -> _Measure:
    first, last = "".join(after[:1]), "".join(lead[-1:])
    is_increase = first in ("more", "new", "additional") and last not in grammar.LINKS
    is_part = last in grammar.PARTS or lead in (["in"], ["out", "of"])  # As in "1 in 5".
    if is_increase or is_part or first in grammar.time_words(language):
        return None
    if number.unit:
        return _amount(number, lead, after, names) if language == ENGLISH else None
    if isinstance(number.value, float):
        return _reading(lead, after, names, language)
    if language != ENGLISH:
        word = next((word for word in after[:3] if is_content(word, language)), "")
        return ((word,), Form.NOUN) if word and word not in names and number.value > 1 else None
    if number.is_ordinal and first not in grammar.ANYONE:
        return ((f"{first}s",), Form.NOUN) if is_content(first) else None
    if first == "of" or grammar.LIST_ITEMS.intersection(after[:3]):
        return None
    if number.value == 1:  # "One" is mostly a pronoun, but not in "one hurt".
        state = _state(list(dropwhile(grammar.ANYONE.__contains__, after)))
        is_count = is_participle(state) and state in after and last not in ("no", "the", "this")
        return ((state,), Form.STATE) if is_count else None
    return _count(lead, after, names)


def _count(lead: list[str], after: list[str], names: Set[str]) -> _Measure:
    """("homes", "lost") from "40 family homes were lost", or from "fire loses 40 homes"."""
    verb = _verb(lead)
    # "8 die" has a state, and neither "8 fire engines" nor "kills 8 overnight" does.
    is_noun = bool(verb) or any(map(is_plural, after[:2]))
    if state := _state(after, may_be_present=not is_noun):
        return (state,), Form.STATE
    for place, word in enumerate(after[:LONGEST_NOUN_PHRASE], 1):
        if word in grammar.ANYONE:
            if state := _state(after[place:], may_be_present=True):
                return (state,), Form.STATE
            break
        if word.endswith("ly") and word[:-2] in dictionary():
            return None  # "14 seriously injured" are only some of the injured.
        if not (is_content(word) or is_participle(word) or word == "us"):
            break
        if is_plural(word) and word not in names:
            state = _state(after[place:])
            return tuple(filter(None, (word, state or verb))), Form.STATE if state else Form.NOUN
    if subject := _subject(lead, names):
        words, form = subject  # "Of" joins no quantity to its value in "the names of four".
        counts_another = after and is_content(after[0])
        return None if counts_another else (words, Form.WEAK if lead[-1] == "of" else form)
    return ((verb,), Form.WEAK) if verb else None


def _amount(number: Number, lead: list[str], after: list[str], names: Set[str]) -> _Measure:
    """What a sum of money, a percentage or a speed is of."""
    if len(number.unit) > 1:  # "40 km offshore" names no quantity, and "gusts of 90 mph" does.
        return _subject(lead, names)
    if is_participle(state := _state(after)):
        return (state,), Form.STATE
    if lead[-1:] in (["raise"], ["raises"], ["raised"]):
        return ("raised",), Form.STATE
    if subject := _subject(lead, names):
        return subject
    nouns = tuple(takewhile(lambda word: is_content(word) and word not in names, after[:2]))
    if nouns := nouns or tuple(filter(is_content, after[1:3] if after[:1] == ["in"] else ())):
        return nouns, Form.NOUN
    return ((verb,), Form.WEAK) if (verb := _verb(lead)) else None


def _reading(lead: list[str], after: list[str], names: Set[str], language: str) -> _Measure:
    """What a decimal with no unit is of: "7.2 magnitude quake hits" counts no hits."""
    is_subject = language != ENGLISH or not grammar.LINKS.isdisjoint(lead[-1:])
    beside = [*lead[-1:], *after[:1], *(lead[-2:-1] if is_subject else [])]
    nouns = (word for word in beside if is_content(word, language) and word not in names)
    word = next((word for word in nouns if not participle(word)), "")
    return ((word,), Form.SUBJECT) if word else None


def _verb(lead: list[str]) -> str:
    """The participle of the verb in "destroys 40", "floods destroy 40" or "to destroy 40"."""
    if not lead or lead[-1] in grammar.LINKS or not is_content(lead[-1]):
        return ""
    is_plain = len(lead) > 1 and (lead[-2] in ("to", "will") or is_plural(lead[-2]))
    is_inflected = lead[-1].endswith(("s", "ing")) or is_participle(lead[-1])
    return participle(lead[-1], as_verb=0) if is_plain or is_inflected else ""


def _subject(lead: list[str], names: Set[str]) -> _Measure:
    """What has the value in "the toll from the storm has risen to 40"."""
    phrase = list(dropwhile(grammar.LINKS.__contains__, reversed(lead)))[::-1]
    if not (links := set(lead[len(phrase) :]) - {"a", "an"}):
        return None
    for place, (word, following) in enumerate(pairwise(phrase), 1):
        if following in grammar.PREPOSITIONS and is_content(word) and word not in grammar.AMOUNTS:
            del phrase[place:]
            break
    head = list(takewhile(is_content, reversed(phrase)))[:2]
    common = [word for word in head if word not in names and word not in grammar.AMOUNTS]
    # An abbreviation such as "GDP" is spelt as a name is.
    words = tuple(reversed(common or [word for word in head[:1] if len(word) == 3]))
    is_verb = links == {"to"} or (links == {"at"} and head and participle(head[0]))  # "flying at"
    return (words, Form.WEAK if is_verb else Form.SUBJECT) if words else None


def _state(words: list[str], may_be_present: bool = False) -> str:
    """What is said of something, as in "are still missing", "flee" or "left without water"."""
    word, following, *_ = *dropwhile(grammar.AUXILIARIES.__contains__, words), "", ""
    if word == "without" and following:
        return f"without {following}"
    is_present = may_be_present and is_content(word) and not word.endswith("ing")
    return word if is_participle(word) else participle(word) if is_present else ""
