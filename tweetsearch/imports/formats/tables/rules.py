"""What a column of each field looks like, when it has none of the usual names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from tweetsearch.imports.formats.cleaning import kinds, times, values

JUDGED_CELLS = 50


@dataclass
class Column:
    at: int
    name: str
    all_cells: list[str]

    @cached_property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name[:200])
        return " ".join(re.findall(r"[^\W_]+", spaced.lower()))

    @cached_property
    def cells(self) -> list[str]:
        return [cell for cell in self.all_cells if cell not in values.MISSING][:JUDGED_CELLS]

    @cached_property
    def mean_words(self) -> float:
        return sum(map(kinds.word_count, self.cells[:20])) / (len(self.cells[:20]) or 1)

    @property
    def is_filled(self) -> bool:
        return sum(cell not in values.MISSING for cell in self.all_cells) > len(self.all_cells) / 2

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / (len(self.cells) or 1)

    def holds(self, looks: Callable[[str], object]) -> bool:
        return kinds.mostly(looks, self.cells)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words))


@dataclass(frozen=True)
class Rule:
    """Patterns that a column's name must and must not have, and a test of its values."""

    hint: str
    unless: str
    looks: Callable[[str], object]

    def hinted(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in self.allowed(columns) if each.says(self.hint)]

    def allowed(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in columns if not each.says(self.unless)]

    def matching(self, columns: Iterable[Column]) -> list[Column]:
        return [each for each in self.hinted(columns) if each.holds(self.looks)]


ACCOUNT = r"user|author|account|profile|sender|owner"
OTHER_POST = (
    r"retweeted|quot|repl[yi]|parent|\broot|target|\b(?:to|rt|last|latest|pinned)\b"
    r"|mention(?! (?:content|text|url|date))"  # to monitoring tools, every post is a mention
)
PROFILE = r"description|\bbio|\babout\b"
NOT_A_COUNT = r"\b(?:is|has|ids?|rate|ratio|per|avg|average|mean|log|norm\w*|score)\b"
NOT_AN_ID = rf"{ACCOUNT}|count|\b(?:is|uid|name|date|time|text)\b"

TEXT = Rule(
    r"text|tweet|tuit|message|\bbody|sentence|content|\bposts?$|snippet|comment|status|caption"
    r"|mensa[jg]e|conte[nú][iud]|inhalt|nachricht|testo|tekst|текст|本文|内容",
    rf"{OTHER_POST}|{PROFILE}|location|place|name|source|hashtag|keyword|query|translat|error"
    r"|reason|detail|categor|label|topic|summary|\b(?:in|top|type|notes?)\b",
    kinds.word_count,
)
ADDRESS = Rule(
    "", rf"{OTHER_POST}|retweet|media|expanded|\b(?:in|urls|links)\b", values.STATUS_URL.match
)
ID = Rule(
    r"id(?: str)?$|^(?:tweet|status|post|index|column \d+|unnamed 0)$",
    rf"{ACCOUNT}|{OTHER_POST}|retweet|conversation|thread|query|place|media|list|from",
    kinds.is_long_id,
)
AUTHOR = Rule(
    rf"(?:screen ?name|user ?name|handle|nick(?:name)?|influencer|poster|\bfrom|\bby|{ACCOUNT})$",
    rf"{OTHER_POST}|retweet|annotat|label|coded|rated|hashtag",
    lambda cell: kinds.HANDLE.fullmatch(values.account(cell)),
)
DATE = Rule(
    r"date|time|creat|publi|posted|epoch|unix|\b(?:sent|when|day)\b",
    rf"{ACCOUNT}|{OTHER_POST}|retweet|join|birth|harvest|collect|scrap|crawl|fetch|retriev|access"
    r"|updat|edit|modif|import|export|insert|index|added|saved|judg|annotat|label|unit|zone",
    lambda cell: times.moment(cell, True),
)
OTHER_FIELDS = {
    "retweet_of": Rule(r"retweet|repost|reblog|\brt\b", NOT_AN_ID, kinds.is_bare_id),
    "reply_to": Rule(r"repl(?:y|ied)", NOT_AN_ID, kinds.is_bare_id),
    "quote_of": Rule(r"quot", NOT_AN_ID, kinds.is_bare_id),
    "clock": Rule(r"time|hora|heure|zeit", DATE.unless, re.compile(r"\d\d?:\d\d").match),
    "followers": Rule(
        r"follower|seguidor|abonnés",
        rf"{OTHER_POST}|{NOT_A_COUNT}|retweet|original",
        kinds.is_count,
    ),
    "retweets": Rule(
        r"(?:retweet|repost|reblog)(?:s| ?(?:count|num|cnt|total))"
        r"|\b(?:shares|share count|rts|rt count|retuits|times re(?:tweet|post)ed)\b",
        rf"{ACCOUNT}|{NOT_A_COUNT}|quot|repl[yi]|parent|follower|like|fav",
        kinds.is_count,
    ),
    "likes": Rule(
        r"(?:like|favou?rite|\bfave?)(?:s|d? ?(?:count|num|cnt|total))"
        r"|\b(?:hearts|times (?:lik|favou?rit)ed|me gusta|j aime|gefällt mir|curtidas)\b",
        rf"{ACCOUNT}|{OTHER_POST}|{NOT_A_COUNT}|retweet|dislike",
        kinds.is_count,
    ),
}
# A column that is empty at the top of a file can only be told by its name.
REFERENCE = r"(?:\bid(?: str)?|tweetid|status|\bof|\bto)$"
