"""The words that set one pile of texts apart from another."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from summarizer.text.lexicon import stop_words, stop_words_of
from tweetsearch.corpus.indexing import tokens

TOP = 10
PRIOR = 0.2
"""Each side is taken to have this much of both sides' uses besides its own."""
SURE = 1.96
"""The z-score from which a difference is unlikely to be chance."""


@dataclass(frozen=True)
class Word:
    written: str
    count: int
    """How many of this side's tweets a search for it finds."""
    other_count: int

    @property
    def term(self) -> str:
        return f'"{self.written}"'


class Vocabulary:
    """The words of one side, as the index has them."""

    def __init__(self, texts: Counter[str]) -> None:
        self.size = len(texts)
        self.texts_with: Counter[str] = Counter()
        """Copies count once, so that one viral tweet does not set its side apart."""
        self.tweets_with: Counter[str] = Counter()
        self.names: Counter[str] = Counter()
        self._example: dict[str, str] = {}
        for text, copies in texts.items():
            words = set(tokens.words(text))
            self.texts_with.update(words)
            self.tweets_with.update(words if copies == 1 else dict.fromkeys(words, copies))
            self._example |= dict.fromkeys(words, text)
            self.names.update(
                {tag[1:].lower() for tag in tokens.TAG.findall(text) if tag[0] == "@"}
            )

    def spelling(self, word: str) -> str:
        """With its accents, which the index drops."""
        text = self._example[word]
        spans = tokens.word_spans(text)
        return next((text[a:b].lower() for found, a, b in spans if found == word), word)


def telling_words(
    own: Vocabulary, other: Vocabulary, query: str, languages: Iterable[str]
) -> list[Word]:
    """The words that one side uses far more than the other, but for those that it was found by."""
    dull = set(tokens.words(" ".join([query, *stop_words().union(*map(stop_words_of, languages))])))
    scores = {
        word: _log_odds_z(uses, own.size, other.texts_with[word], other.size)
        for word, uses in own.texts_with.items()
        if len(word) > 2 and word.isalpha() and word not in dull and 2 * own.names[word] < uses
    }
    best = sorted(scores, key=lambda word: (-scores[word], word))
    return [
        Word(own.spelling(word), own.tweets_with[word], other.tweets_with[word])
        for word in islice(best, TOP)
        if scores[word] >= SURE
    ]


def _log_odds_z(uses: int, texts: int, other_uses: int, other_texts: int) -> float:
    """The log odds ratio with a prior, over its standard error (after Monroe et al., 2008)."""
    if not other_texts:
        return 0
    used, unused = uses + other_uses, texts + other_texts - uses - other_uses
    yes, other_yes = (count + 0.5 + PRIOR * used for count in (uses, other_uses))
    no, other_no = (n + 0.5 + PRIOR * unused for n in (texts - uses, other_texts - other_uses))
    error = math.sqrt(1 / yes + 1 / no + 1 / other_yes + 1 / other_no)
    return math.log(yes / no * other_no / other_yes) / error
