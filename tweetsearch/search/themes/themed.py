"""A pile's themes, as they are cached. Tweets are primary keys."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Self

import numpy as np

import summarizer
from summarizer import Theme
from summarizer.arrays import Bools
from summarizer.themes.voices import Posters, Voices
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
from tweetsearch.search.panel.timeline import Timeline, stacked

OTHER_TALK = "Other talk"
MARKED_LANGUAGES = 5
OTHER_LANGUAGES = 0.1
"""A pile is multilingual if this share of it is not in its main language."""


@dataclass(frozen=True)
class Themed:
    themes: list[Theme[int]]
    remainder: Theme[int]
    """It has no tweet of its own."""
    voices: Voices[int]
    """Those of the whole pile."""
    grouping: Grouping
    says: Bools
    """For each match, whether it uses a phrase of its theme's label."""
    of_sources: Grouping
    """For picks, since the original of some matches need not be one itself."""
    timeline: Timeline
    languages: list[str]
    """The pile's commonest, in which a label's words are looked for."""
    is_multilingual: bool
    digest: int
    """Of the matches' content, in any order."""

    @classmethod
    def of(cls, pile: Pile) -> Self:
        posters, key = Posters(pile.source_of, pile.posters()), pile.source_ids.item
        found = summarizer.find_themes(pile.pool, pile.texts, posters=posters)
        labels = [theme.label for theme in found.themes]
        grouping = Grouping.of_sources(pile, found.theme_of, labels)
        languages = Counter(pile.languages.tolist()).most_common(MARKED_LANGUAGES)
        others = [count for code, count in languages if code][1:]
        return cls(
            [theme.map(key) for theme in found.themes],
            Theme(OTHER_TALK, found.remainder, -1, voices=found.remainder_voices.map(key)),
            found.voices.map(key),
            grouping,
            found.says[pile.source_of],
            Grouping(pile.source_ids, found.theme_of.astype(np.int16), labels),
            stacked(pile, grouping),
            [code for code, _ in languages],
            sum(others) > OTHER_LANGUAGES * len(pile.languages),
            int(np.fromiter(map(zlib.crc32, pile.packed), np.int64) @ pile.pool.counts),
        )

    def __getitem__(self, index: int) -> Theme[int]:
        return self.remainder if index == REMAINDER else self.themes[index]

    @property
    def saying(self) -> Grouping:
        """Each theme's matches that use its label. The others are in the remainder."""
        group_of = np.where(self.says, self.grouping.group_of, np.int16(REMAINDER))
        return replace(self.grouping, group_of=group_of)

    def name(self, index: int) -> str:
        """A theme's name in a link. It lapses if the matches change, and passes to no other."""
        facts = None if index == REMAINDER else (self[index].label, self[index].size)
        return blake2b(repr((self.digest, index, facts)).encode(), digest_size=5).hexdigest()

    def index(self, name: str) -> int | None:
        return next((i for i in range(REMAINDER, len(self.themes)) if self.name(i) == name), None)
