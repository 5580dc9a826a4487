"""Read what a tweet claims: each number, with the words that say what it measures."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from summarizer.story import grammar
from summarizer.story.grammar import function_words, is_content
from summarizer.story.numbers import Number, numbers
from summarizer.text import ANY_LINK, chunks, split_retweet
from summarizer.text.lexicon import dictionary

REACH = 70
"""How many characters either side of a number may say what it measures."""
LONGEST_NOUN_PHRASE = 4
LONGEST_BARE = 9999
"""More digits with no separator and no noun are a telephone number or a code."""
USUALLY = 0.7

WORD = re.compile(r"[^\W\d_]+(?:['’.][^\W\d_]+)*")
_CLAUSE_END = re.compile(r"[,;:!?()\[\]|\"“”…/&@#\d]|\.(?!\w)(?<!\b\w\.)|\s[-–—]|—")
_CLAUSE_START = re.compile(r"(?s:.*)(?:[,;:!?()\[\]|\"“”…/&@]|\.\s(?<!\b\w\.\s)|[-–—]\s|—)")
_ONLY_LINKS = grammar.LINKS - grammar.RAISING
_SHORTENED = grammar.MONTHS | {"no", "approx"}
_PRONOUN_SIGNS = [["no"], ["the"], ["this"], ["that"], ["which"], ["every"], ["any"]]
_ODDS = re.compile(r"\b(?:\d|one|two|three) (?:in|out of) (?:every )?$", re.IGNORECASE)
_ACCOUNT = re.compile(r"@\w+")
_HASHTAG = re.compile(r"#\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_MID_SENTENCE = re.compile(r"\b[a-z]+,? #?([A-Z][^\W\d_]*)")


class Wording(NamedTuple):
    """How a quantity is put: ("homes", "destroyed"), ("death", "toll"), or ("raised") in "$"."""

    words: tuple[str, ...]
    unit: str = ""

    @property
    def is_vague(self) -> bool:
        """Whether it only says what is counted, as "winners" and any sum of money do."""
        return bool(self.unit) or (len(self.words) == 1 and grammar.is_plural(self.words[0]))


class Claim(NamedTuple):
    value: int | float
    wording: Wording


def prose(text: str) -> str:
    """A tweet's own words: no "RT @name", links or accounts, and hashtags split at capitals."""
    own = " ".join(chunks(split_retweet(text)[1])).replace(ANY_LINK, "|")
    return _HASHTAG.sub(lambda tag: _HUMP.sub(" ", tag[0]), _ACCOUNT.sub("@", own))


def find_names(texts: Iterable[str]) -> frozenset[str]:
    """The words, in lower case, that some prose usually spells with a capital."""
    joined = "\n".join(texts)
    spellings = Counter(WORD.findall(joined))
    uses: Counter[str] = Counter()
    for word, count in spellings.items():
        uses[word.lower()] += count
    # Any word has a capital at the start of a sentence, and in a headline.
    inside = {word.lower() for word in _MID_SENTENCE.findall(joined)}
    return frozenset(
        word
        for word, count in uses.items()
        if 1 - spellings[word] / count >= USUALLY
        and (word in inside or word not in dictionary())
        and word not in function_words()
        and word not in grammar.MONTHS | grammar.DAYS
    )


def claims(text: str, names: Set[str]) -> list[Claim]:
    """The quantities in some `prose`."""
    found = []
    for number in numbers(text):
        before = _words_before(text, number.start)
        if before and number.is_digits and _takes_a_number(before, number, names):
            continue
        last, after = before[-1].lower() if before else "", _words_after(text, number.end)
        is_odds = last in ("in", "of", "every") and _ODDS.search(
            text, max(0, number.start - REACH), number.start
        )
        if not is_odds and _is_quantity(number, last, after):
            words = _measure(number, " ".join(before).lower().split(), after, names)
            if words or number.unit:
                found.append(Claim(number.value, Wording(words, number.unit)))
    return found


def _words_before(text: str, start: int) -> list[str]:
    left = text[max(0, start - REACH) : start].removesuffix(". ")
    clause = _CLAUSE_START.match(left)
    words = WORD.findall(left, clause.end() if clause else 0)
    is_new_sentence = text.endswith(". ", 0, start)
    return [] if is_new_sentence and words and words[-1].lower() not in _SHORTENED else words


def _words_after(text: str, end: int) -> list[str]:
    right = text[end : end + REACH].lower()
    clause = _CLAUSE_END.search(right)
    return WORD.findall(right, 0, clause.start() if clause else REACH)


def _takes_a_number(before: list[str], number: Number, names: Set[str]) -> bool:
    """Whether the last word and the number are one name, as in "Note 7" or "page 12"."""
    last = before[-1].lower()
    if last in names or (number.is_bare and last in grammar.NUMBERED):
        return True
    is_capital_inside = len(before) > 1 and before[-2].islower() and not before[-1].islower()
    return number.is_bare and is_capital_inside and is_content(last)


def _is_quantity(number: Number, last: str, after: list[str]) -> bool:
    """False for an increase, a part, a length of time, an age, a list or a date."""
    first = after[0] if after else ""
    if last == "another" or first == "more":
        return False
    if number.unit:
        return True
    if first == "of" or first in grammar.TIME_UNITS or grammar.LIST_ITEMS.intersection(after[:3]):
        return False
    return not (number.is_bare and number.value <= 31 and grammar.MONTHS & {last, first})


def _measure(
    number: Number, before: list[str], after: list[str], names: Set[str]
) -> tuple[str, ...]:
    """At most two words: what is counted, and what is said of it."""
    if number.unit or isinstance(number.value, float):
        return _amount(number, _without_hedges(before), after, names)
    if number.value == 1:
        # "One" is mostly a pronoun, but not in "one hurt" or "injures one".
        said = _state(list(dropwhile(grammar.ANYONE.__contains__, after)), names)
        said = said if after else _verb(_without_hedges(before))
        return (said,) if grammar.is_participle(said) and before[-1:] not in _PRONOUN_SIGNS else ()
    counted = _counted(after, names)
    if len(counted) == 1 and grammar.is_plural(counted[0]):
        return counted + _only(_verb(_without_hedges(before)))
    if number.is_bare and number.value > LONGEST_BARE and len(counted) < 2:
        return ()
    if counted:
        return counted
    lead = _without_hedges(before)
    return _only(_verb(lead)) or _subject(lead, names)


def _amount(number: Number, lead: list[str], after: list[str], names: Set[str]) -> tuple[str, ...]:
    """The same for what is no count: "7.2 magnitude quake hits" counts no hits."""
    verb = _verb([word for word in lead if word not in names or not number.unit])
    if not verb and (subject := _subject(lead, names)):
        return subject
    state = _state(after, names)
    is_noun = number.unit and after[:1] == [state] and not grammar.is_verb(state)
    if is_noun and _state(after[1:2], names):
        return state, after[1]
    return _only(state or verb or (lead[-1] if lead and is_content(lead[-1]) else ""))


def _only(word: str) -> tuple[str, ...]:
    return (word,) if word else ()


def _without_hedges(before: list[str]) -> list[str]:
    words = [word for word in before if word not in grammar.DAYS]
    while words:
        if words[-2:] in (["at", "least"], ["close", "to"]):
            del words[-2:]
        elif words[-1] in grammar.HEDGES:
            del words[-1]
        elif words[-2:] == ["up", "to"] and _verb(words[:-2]):
            del words[-2:]
        else:
            break
    return words


def _verb(lead: list[str]) -> str:
    """The participle of the verb in "destroys 40", "floods destroy 40" or "to destroy 40"."""
    if not lead or lead[-1] in _ONLY_LINKS or not is_content(lead[-1]):
        return ""
    is_plain = len(lead) > 1 and (lead[-2] in ("to", "will") or grammar.is_plural(lead[-2]))
    is_inflected = lead[-1].endswith("s") or grammar.is_participle(lead[-1])
    is_verb = (is_plain or is_inflected) and grammar.is_verb(lead[-1])
    return grammar.participle(lead[-1]) if is_verb else ""


def _subject(lead: list[str], names: Set[str]) -> tuple[str, ...]:
    """What has the value in "the toll from the storm has risen to 40"."""
    phrase = list(dropwhile(grammar.LINKS.__contains__, reversed(lead)))[::-1]
    if len(phrase) == len(lead):
        return ()
    for place, (word, following) in enumerate(pairwise(phrase), 1):
        if following in grammar.PREPOSITIONS and is_content(word) and word not in grammar.AMOUNTS:
            del phrase[place:]
            break
    head = list(takewhile(is_content, reversed(phrase)))[:2]
    if head and head[0].endswith("ed") and grammar.is_participle(head[0]):
        return (head[0],)
    common = [word for word in head if word not in names and word not in grammar.AMOUNTS]
    return tuple(reversed(common or head[:1]))


def _counted(after: list[str], names: Set[str]) -> tuple[str, ...]:
    """("homes", "lost") from "40 family homes were lost". Either word may be missing."""
    phrase = list(takewhile(_may_be_counted, after[:LONGEST_NOUN_PHRASE]))
    for place, word in enumerate(phrase, 1):
        if word in grammar.ANYONE:
            return _only(_state(after[place:], names))
        if grammar.is_plural(word) and word not in names:
            state = _state(after[place:], names)
            return (word, state) if grammar.is_participle(state) or " " in state else (word,)
        if grammar.is_participle(word) or (place == 1 and grammar.is_verb(word)):
            is_adjective = word.endswith("ing") and grammar.is_plural("".join(phrase[place:][:1]))
            return (word, phrase[place]) if is_adjective else (word,)
    return _only(_state(after, names))


def _state(words: list[str], names: Set[str]) -> str:
    """The first word that says something, as in "are still missing" or "left without water"."""
    for place, word in enumerate(words):
        if word == "without" and words[place + 1 :]:
            return f"without {words[place + 1]}"
        if word not in grammar.AUXILIARIES and not word.endswith("ly"):
            return word if word not in names and is_content(word) else ""
    return ""


def _may_be_counted(word: str) -> bool:
    return word in grammar.ANYONE or word == "us" or is_content(word)
