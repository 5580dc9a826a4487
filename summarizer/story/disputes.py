"""Where a tweet disagrees with one that is like it."""

from itertools import pairwise

from summarizer.story import grammar
from summarizer.story.claims import WORD, Claim, claims, find_names, prose
from summarizer.story.measures import synonyms
from summarizer.story.numbers import values, written

NEGATED = 3
"""How many words after "not" it may apply to."""


def other_figure(text: str, other: str) -> str:
    """The other's different value for one of a text's quantities: "8 killed", or nothing."""
    own, rival = prose(text), prose(other)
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


def denial(text: str, other: str) -> str:
    """The other's negation of a word that both have, or a word such as "hoax", or nothing."""
    own, rival = _words(text), _words(other)
    if grammar.REBUTTALS.intersection(own) or _negated(own):
        return ""  # Two tweets that both deny something mostly agree.
    affirmed = {"true", *map(_lemma, filter(grammar.is_content, own))}
    affirmed -= {_lemma(word) for before, word in pairwise(own) if before == "without"}
    # "900 have no power" only rewords "power is cut to 900".
    if values(prose(text)) & values(prose(other)):
        rival = [word for word in rival if word != "no"]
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
    return WORD.findall(prose(text).lower().replace("’", "'"))
