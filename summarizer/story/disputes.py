"""Where a tweet gives another value than one that is like it."""

from summarizer.story.claims import Claim, Form, claims, find_names, prose
from summarizer.story.numbers import written
from summarizer.story.quantities import synonyms


def other_figure(text: str, other: str) -> str:
    """The other's different value for one of a text's quantities: "8 killed", or nothing."""
    own, rival = prose(text), prose(other)
    names = find_names([own, rival])
    ours, theirs = (
        [claim for claim in claims(some, names) if claim.form is not Form.DOUBTFUL]
        for some in (own, rival)
    )
    if not ours or not theirs:
        return ""
    alike = synonyms({word for claim in ours + theirs for word in claim.words})

    def measure_the_same(one: Claim, other: Claim) -> bool:
        fewer, more = sorted((one.words, other.words), key=len)
        return one.unit == other.unit and all(not alike[word].isdisjoint(more) for word in fewer)

    for claim in theirs:
        values = {mine.value for mine in ours if measure_the_same(mine, claim)}
        if values and claim.value not in values:
            return " ".join([claim.bound, written(claim.value, claim.unit), *claim.words]).lstrip()
    return ""
