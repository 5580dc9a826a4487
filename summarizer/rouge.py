"""Compare a summary with people's (section 6): ROUGE-N, and how far the people agree."""

import html
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set

import regex

Words = tuple[str, ...]
"""One text. A summary is several, and no n-gram spans two of them."""

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}ー]"
"""Scripts written without spaces: Chinese, Japanese, Thai, Lao, Khmer and Burmese."""
_LETTER = r"[[\p{L}\p{Nd}]--\p{Extended_Pictographic}]"
_MARK = r"[[\p{Mn}\p{Mc}]--\p{Variation_Selector}]"
_LINK = regex.compile(rf"(?:https?:|pic\.twitter)[\S--{_UNSPACED}]*", regex.V1)
_ACCOUNT_OR_WORD = regex.compile(
    rf"""@[\w--{_UNSPACED}]+
    |( [{_LETTER}&&{_UNSPACED}] {_MARK}* | {_LETTER} [[{_LETTER}{_MARK}]--{_UNSPACED}]* )""",
    regex.V1 | regex.VERBOSE,
)


def words(text: str) -> Words:
    """Runs of letters and digits, in lower case, outside links and account names.

    In a script without spaces, each letter is a word. This owes nothing to the summarizer's own
    analysis, so a change there cannot move the measure.
    """
    plain = unicodedata.normalize("NFC", html.unescape(text).casefold())
    return tuple(filter(None, _ACCOUNT_OR_WORD.findall(_LINK.sub(" ", plain))))


class References:
    """The summaries that people made of one topic."""

    def __init__(self, summaries: Iterable[Iterable[str]]) -> None:
        self._summaries = [list(map(words, summary)) for summary in summaries]
        self._holders: dict[int, Counter[Words]] = {}

    @property
    def length(self) -> int:
        """The mean number of words in a reference."""
        total = sum(len(text) for summary in self._summaries for text in summary)
        return round(total / len(self._summaries))

    def holders(self, n: int) -> Counter[Words]:
        """How many of the references hold each n-gram."""
        if n not in self._holders:
            held = (gram for summary in self._summaries for gram in _ngrams(summary, n))
            self._holders[n] = Counter(held)
        return self._holders[n]

    def rouge(self, summary: Iterable[Words], n: int) -> float:
        """Formula 17: the share of each reference's distinct n-grams that the summary has, pooled.

        It is a recall, so it rewards long tweets. `truncate` takes that away.
        """
        if not (holders := self.holders(n)):
            raise ValueError(f"ROUGE-{n} is undefined: no reference has {n} words in a row")
        return sum(holders[gram] for gram in holders.keys() & _ngrams(summary, n)) / holders.total()


def truncate(summary: Iterable[Words], length: int) -> Iterator[Words]:
    """The first `length` words of a summary."""
    for text in summary:
        if length <= 0:
            return
        yield text[:length]
        length -= len(text)


def overlap(first: Set[Hashable], second: Set[Hashable]) -> float:
    """Formula 16: the share of two annotators' picks that both made."""
    either = len(first | second)
    return len(first & second) / either if either else 1.0


def _ngrams(texts: Iterable[Sequence[str]], n: int) -> set[Words]:
    found: set[Words] = set()
    for text in texts:
        found.update(zip(*[text[start:] for start in range(n)], strict=False))
    return found
