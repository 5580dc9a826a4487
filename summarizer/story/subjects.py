"""Part the statements of one quantity by what they are about: the dead of two crashes."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product, starmap

from summarizer.story.postings import DAY
from summarizer.story.statements import PROFILED, Names, Statement, likeness, profile, ratio, spread

TYPICAL = 0.4
"""A word is typical of some tweets if this share of them has it."""
RARE = 0.1
SAME_TALK = 0.15
"""The least likeness of tweets that are about one thing."""
OWN_STORY = 2
"""How many typical words, which others lack, make a story of its own."""
LEAP = 100
MOST_SUBJECTS = 12


class Subject:
    def __init__(self, statements: list[Statement], names: Names) -> None:
        self.statements = statements
        self._known = names
        self.profile = profile(statements)
        self._typical = [word for word, share in self.profile.items() if share >= TYPICAL]
        self.names = [word for word in self._typical if word in names.all]
        """Its typical names, the most used first."""

    def likeness(self, other: "Subject") -> float:
        """0 if each has a typical name that the other lacks.

        Other words do as well as names, if the wording is vague and the values are far apart.
        """
        ours, theirs = self._unknown_to(other), other._unknown_to(self)
        pairs = list(product(ours.intersection(self.names), theirs.intersection(other.names)))
        shares_one = any(map(self._known.is_specific, set(other.names) - theirs))
        if pairs and not shares_one and not any(starmap(self._known.go_together, pairs)):
            return 0
        new = other.statements[0]
        fewest = 1 if theirs.intersection(other.names) else OWN_STORY
        if new.wording.is_vague and len(ours) >= fewest and len(theirs) >= OWN_STORY:
            values = {statement.value for statement in self.statements}
            if min(ratio(new.value, value) for value in values) > 1.5:
                return 0
        return likeness(self.profile, other.profile)

    def leads_up_to(self, new: Statement) -> bool:
        """Whether it had almost this value on the same day, which is no chance if that is large."""
        return new.value > 20 and any(
            ratio(new.value, old.value) < 1.2 and abs(new.source.time - old.source.time) < DAY
            for old in spread(self.statements, PROFILED)
        )

    def _unknown_to(self, other: "Subject") -> set[str]:
        return {word for word in self._typical if other.profile.get(word, 0) < RARE}

    def is_named_in(self, statement: Statement) -> bool:
        return any(map(self._known.is_specific, statement.source.words.intersection(self.names)))


def subjects(statements: list[Statement], names: Names) -> list[Subject]:
    """Tweets that give one value at one time are about one thing, unless they name another."""
    found: list[Subject] = []
    for group in sorted(_runs(statements), key=len, reverse=True):
        if earlier := next((subject for subject in found if subject.leads_up_to(group[0])), None):
            earlier.statements += group
            continue
        new = Subject(group, names)
        alike = [subject.likeness(new) for subject in found]
        if max(alike, default=0) >= SAME_TALK:
            found[alike.index(max(alike))].statements += group
        elif len(found) < MOST_SUBJECTS:
            found.append(new)
    return [Subject(part, names) for group in _regrouped(found) for part in _scales(group)]


def _regrouped(found: list[Subject]) -> list[list[Statement]]:
    """Move each statement that names another subject, and not its own, unless that one is tiny."""
    parted: dict[Subject, list[Statement]] = {subject: [] for subject in found}
    for subject in found:
        for statement in subject.statements:
            named = (rival for rival in found if rival.is_named_in(statement))
            is_own = not subject.names or statement.source.words.intersection(subject.names)
            home = subject if is_own else next(named, subject)
            is_known = home is subject or len(home.statements) >= len(subject.statements) / 10
            parted[home if is_known else subject].append(statement)
    return [sorted(group, key=lambda item: item.order) for group in parted.values() if group]


def _scales(statements: list[Statement]) -> Iterable[list[Statement]]:
    """Part "20 books" from "21,000 books", if no value lies between."""
    if sum(statement.wording.is_vague for statement in statements) <= len(statements) / 2:
        return [statements]
    values = sorted({statement.value for statement in statements})
    leaps = [high for low, high in pairwise(values) if ratio(low, high) > LEAP]
    parts = defaultdict(list)
    for statement in statements:
        parts[bisect_right(leaps, statement.value)].append(statement)
    return parts.values()


def _runs(statements: list[Statement]) -> Iterator[list[Statement]]:
    """The statements of each value, parted where it went unmentioned for days."""
    running: dict[float, list[Statement]] = defaultdict(list)
    for statement in statements:
        run = running[statement.value]
        if run and 3 * DAY < statement.source.time - run[-1].source.time < math.inf:
            yield running.pop(statement.value)
        running[statement.value].append(statement)
    yield from running.values()
