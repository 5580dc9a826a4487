"""Where a tweet disagrees with one that is like it."""

from typing import NamedTuple

from summarizer.story import grammar
from summarizer.story.claims import WORD, Claim, claims, find_names, prose
from summarizer.story.measures import synonyms
from summarizer.story.numbers import written

NEGATED = 3
"""How many words after "not" it may apply to."""


class Dispute(NamedTuple):
    figure: str
    """Another value for one of the tweet's quantities, such as "8 killed", or nothing."""
    denial: str
    """The words that deny what it says, such as "not closed", or nothing."""


def dispute(text: str, other: str) -> Dispute:
    """What `other` says against `text`."""
    own, rival = prose(text), prose(other)
    return Dispute(_other_figure(own, rival), _denial(_words(own), _words(rival)))


def _other_figure(own: str, rival: str) -> str:
    names = find_names([own, rival])
    ours, theirs = claims(own, names), claims(rival, names)
    if not ours or not theirs:
        return ""
    alike = synonyms({word for claim in ours + theirs for word in claim.wording.words})

    def measure_the_same(one: Claim, other: Claim) -> bool:
        fewer, more = sorted((one.wording.words, other.wording.words), key=len)
        is_implied = all(not alike[word].isdisjoint(more) for word in fewer)
        return one.wording.unit == other.wording.unit and is_implied

    for claim in theirs:
        values = {mine.value for mine in ours if measure_the_same(mine, claim)}
        if values and claim.value not in values:
            return " ".join([written(claim.value, claim.wording.unit), *claim.wording.words])
    return ""


def _denial(own: list[str], rival: list[str]) -> str:
    """The rival's negation of a word that both have, or else a word such as "hoax"."""
    if grammar.REBUTTALS.intersection(own) or _negated(own):
        return ""  # Two tweets that both deny something mostly agree.
    affirmed = {"true", *map(_lemma, filter(grammar.is_content, own))}
    negations = (" ".join(said) for said in _negated(rival) if _lemma(said[-1]) in affirmed)
    return next(negations, "") or next(filter(grammar.REBUTTALS.__contains__, rival), "")


def _lemma(word: str) -> str:
    return word if word == "true" else grammar.participle(word) or word


def _negated(words: list[str]) -> list[list[str]]:
    """Each negation, with what follows up to the first content word: "not been closed"."""
    found = []
    for place, word in enumerate(words):
        if word in grammar.NEGATIONS:
            reach = range(place + 1, min(place + 1 + NEGATED, len(words)))
            if end := next((end for end in reach if grammar.is_content(words[end])), None):
                found.append(words[place : end + 1])
    return found


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))
