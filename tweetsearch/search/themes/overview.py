"""A search's themes with their stored tweets, and the address of each count in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from summarizer import Pick, Theme
from summarizer.themes.voices import Voices
from tweetsearch.corpus.records import Record
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.groupings.voices import writer
from tweetsearch.search.matching import themed
from tweetsearch.search.picks import summaries
from tweetsearch.search.picks.markup import LabelWords
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.searches import By, Search
from tweetsearch.search.themes.themed import Themed
from tweetsearch.wording import counted, percent

ONCE: tuple[By, str] = "once", ""
KINDS: tuple[Literal["text", "account"], ...] = "text", "account"
SAME = 0.8
"""An account gets no notice of its own if one text is so much of its part."""


@dataclass(frozen=True)
class Notice:
    """One text, or one account, makes up much of a theme or of all the matches."""

    kind: Literal["text", "account"]
    size: int
    share: float
    tweet: Record
    id: str | None
    """What `theme=` takes for those tweets."""
    without_id: str | None
    """The same for all the matches, with each text once or without that account's part."""

    @property
    def writer(self) -> str:
        return writer(self.tweet)

    @property
    def what(self) -> str:
        if self.kind == "text":
            return "are copies of one text"
        return f"are {self.writer}’s, or retweets of them"

    @property
    def sentence(self) -> str:
        return f"{counted(self.size, 'tweet')} ({percent(self.share)}) {self.what}."


@dataclass(frozen=True)
class Part:
    """A theme, or the other talk."""

    index: int
    id: str | None
    """What `theme=` takes. There is none at the deepest nesting, or for tweets not stored."""
    label: str
    size: int
    share: float
    tweet: Record | None
    lang: str | None
    """The language of most of it, if that is not the matches' main one."""
    languages: dict[str, int]
    """Its tweets in each, if it spans several."""
    says: int
    says_id: str | None
    words: LabelWords
    texts: int
    accounts: int | None
    notices: list[Notice]


class Overview:
    """What some matches are about."""

    def __init__(self, of: Search | UnstoredPile) -> None:
        self._search = of if isinstance(of, Search) else None
        self._found = found = themed(of) if isinstance(of, Search) else Themed.of(of)
        self._posts = summaries.posts(_shown(found)) if isinstance(of, Search) else of.posts
        self.matches, self.timeline = len(found.grouping.ids), found.timeline
        self.texts, self.accounts = found.voices.texts, found.voices.accounts
        self.is_multilingual = found.is_multilingual
        self.once_id = self._address(ONCE)
        self.notices = self._notices(found.voices)
        self.themes = [self._part(index, theme) for index, theme in enumerate(found.themes)]
        self.remainder = self._part(REMAINDER, found.remainder)
        self.parts = [*self.themes, self.remainder] if self.remainder.size else self.themes
        """They add up to the matches."""
        self.has_notices = any(part.notices for part in self.parts)
        self.largest = max((part.size for part in self.parts), default=0)

    def of_picks(self, picks: list[Pick[int]]) -> dict[int, Part]:
        """Each pick's theme, by the pick's index. Some are in none."""
        groups = self._found.of_sources.among([pick.tweet for pick in picks]).group_of
        placed = zip(picks, groups, strict=True)
        return {pick.index: self.themes[group] for pick, group in placed if group != REMAINDER}

    def _address(self, *choices: tuple[By, str]) -> str | None:
        return self._search.address(*choices) if self._search else None

    def _part(self, index: int, theme: Theme[int]) -> Part:
        name = self._found.name(index)
        return Part(
            index=index,
            id=self._address(("theme", name)),
            label=theme.label,
            size=theme.size,
            share=theme.size / max(1, self.matches),
            tweet=self._posts.get(theme.tweet),
            lang=theme.lang,
            languages=dict(theme.languages),
            says=theme.says,
            says_id=self._address(("says", name)) if theme.says else None,
            words=LabelWords(theme.label, self._found.languages),
            texts=theme.texts,
            accounts=theme.accounts,
            notices=self._notices(theme.voices, ("theme", name)),
        )

    def _notices(self, voices: Voices[int], *way: tuple[By, str]) -> list[Notice]:
        text, account = voices.top_text, voices.top_account
        if text and account and SAME * account.size <= text.size:
            account = None
        notices = []
        for kind, top in zip(KINDS, (text, account), strict=True):
            if top and (tweet := self._posts.get(top.tweet)):
                key = str(top.tweet)
                without: tuple[By, str] = ONCE if kind == "text" else ("-account", key)
                ids = self._address(*way, (kind, key)), self._address(without)
                notices.append(Notice(kind, top.size, top.size / voices.size, tweet, *ids))
        return sorted(notices, key=lambda notice: -notice.size)


def _shown(found: Themed) -> Iterator[int]:
    yield from (theme.tweet for theme in found.themes)
    for voices in found.voices, *(theme.voices for theme in [*found.themes, found.remainder]):
        yield from (top.tweet for top in (voices.top_text, voices.top_account) if top)
