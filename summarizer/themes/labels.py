"""Name groups of tweets, each by the words that tell it from the others."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from summarizer.themes.wording import LONGEST_PHRASE, Phrase, phrases

CANDIDATES = 60
WORTH_BY_LENGTH = (0, 1, 2.5, 3.2, 3.2)
"""A phrase says more than a word, and may be that much rarer."""
WHOLE = 0.7
"""A phrase is a mere part of a longer one that has this share of its uses."""
SECOND = 1 / 3
"""A label gains a second phrase that is worth this share of its first."""
MOST_WORDS = 5


class Example(NamedTuple):
    text: str
    language: str = ""
    weight: float = 1


def label_groups(
    groups: Sequence[Sequence[Example]], sizes: Sequence[float], query: str = ""
) -> list[str]:
    """A label for each group, given some of its tweets and how many it has.

    A label is one or two phrases as people wrote them. Earlier groups choose first.
    """
    usages = [_Usage(examples) for examples in groups]
    languages = {example.language for examples in groups for example in examples}
    asked = {stem for code in languages for phrase in phrases(query, code) for stem in phrase}
    taken: list[set[int]] = []
    labels: list[str] = []
    for usage in usages:
        others = [pair for pair in zip(usages, sizes, strict=True) if pair[0] is not usage]
        worths = {
            phrase: _worth(phrase, usage, others)
            for phrase in usage.candidates(asked)
            if not any(_alike(set(phrase), earlier) for earlier in taken)
        }
        chosen = _choose(worths)
        taken += map(set, chosen)
        label = ", ".join(map(usage.spelling, chosen)) or usage.opening()
        labels.append(f"{label} ({len(labels) + 1})" if label in labels else label)
    return labels


class _Usage:
    """The phrases that one group uses."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        self._read = [phrases(example.text, example.language) for example in examples]
        total = sum(example.weight for example in examples)
        self.shares: dict[Phrase, float] = defaultdict(float)
        """The share of the group that uses each."""
        self.chance = 1 / max(2, len(examples))
        """What one tweet's use of a phrase is worth, which is no evidence of anything."""
        for example, found in zip(examples, self._read, strict=True):
            share = example.weight / total
            for phrase in found:
                self.shares[phrase] += share

    def candidates(self, asked: set[int]) -> list[Phrase]:
        """The commonest phrases that are whole, and more than the query or a number."""
        common = sorted(self.shares, key=self.shares.__getitem__, reverse=True)[: 4 * CANDIDATES]
        parts = {
            part
            for longer in common
            for part in (longer[1:], longer[:-1])
            if 1 < len(longer) <= LONGEST_PHRASE
            and self.shares[longer] >= WHOLE * self.shares[part]
        }
        return [
            phrase
            for phrase in common
            if len(phrase) <= LONGEST_PHRASE
            and phrase not in parts
            and not asked.issuperset(phrase)
            and any(map(str.isalpha, self.spelling(phrase)))
        ][:CANDIDATES]

    def spelling(self, phrase: Phrase) -> str:
        """The commonest. Headlines capitalize any word, so lower case counts double."""
        counts = Counter(found[phrase] for found in self._read if phrase in found)
        return max(counts, key=lambda written: counts[written] * (1 + written.islower()))

    def opening(self) -> str:
        """For a group with no phrase of its own."""
        words = self._examples[0].text.split() if self._examples else []
        return " ".join(words[:MOST_WORDS])[:40] or "…"


def _worth(phrase: Phrase, usage: _Usage, others: list[tuple[_Usage, float]]) -> float:
    """How much more of this group than of the others uses a phrase."""
    inside = usage.shares[phrase]
    uses = sum(size * other.shares.get(phrase, 0) for other, size in others)
    outside = uses / (sum(size for _, size in others) or 1)
    evidence = max(inside - usage.chance, inside / 10)
    return evidence * (inside / (inside + 2 * outside)) ** 2 * WORTH_BY_LENGTH[len(phrase)]


def _alike(one: set[int], other: set[int]) -> bool:
    return one <= other or (len(other) > 1 and other <= one)


def _choose(worths: dict[Phrase, float]) -> list[Phrase]:
    if not worths:
        return []
    first, *rest = sorted(worths, key=worths.__getitem__, reverse=True)
    least = worths[first] * (SECOND if len(first) > 1 else SECOND / 2)
    for second in rest:
        fits = len(first) + len(second) <= MOST_WORDS and set(first).isdisjoint(second)
        if fits and worths[second] >= least:
            return [first, second]
    return [first]
