"""Give a brief its tweets, and take out what must not be stored or shown."""

import re
from collections.abc import Callable
from typing import Any

from tweetsearch.briefs.content import Brief, Note
from tweetsearch.corpus.records import Record

SOME_REMOVED = "Tweets that were removed since are not shown."
NO_HANDLES = "Handles and links are left out, but a quotation can still be searched for."
LINK = re.compile(r"(?:https?:|www\.|pic\.twitter\.com/|at://)\S*|\b[\w.-]+\.[a-z]{2,}/\S*", re.I)
HANDLE = r'[@＠]\w+(?:[@.-]\w+)*|(?:(?<=\bfrom:)|(?<=\bby:)|(?<=\bto:))(?:"[^"]*"?|[^\s()”]+)'
"""In a text, or after an operator of a query."""


def with_posts(brief: Brief, posts: dict[int, Record]) -> Brief:
    """`posts` may have others too, and lacks those that were removed."""
    posts = {key: posts[key] for key in brief.keys if key in posts}
    for each in brief.quotations:
        each.first_seen |= each.tweet in posts and posts[each.tweet].first_seen
    used = [*brief.label_sources.values(), *(each.tweet for each in brief.quotations if each.shown)]
    notes = [] if posts.keys() >= {*used} else [Note(text=SOME_REMOVED)]
    return brief.model_copy(update={"posts": posts, "notes": [*notes, *brief.notes]})


def relabelled(brief: Brief, labels: dict[str, str]) -> Brief:
    """With other words for some labels, wherever they stand alone or in quotation marks."""

    def change(text: str) -> str:
        for old, new in labels.items():
            text = new if text == old else text.replace(f"“{old}”", f"“{new}”")
        return text

    sources = {labels.get(label, label): key for label, key in brief.label_sources.items()}
    return _rewritten(brief, change).model_copy(update={"label_sources": sources})


def without_handles(brief: Brief) -> Brief:
    """Accounts are numbered instead, so that two of them can still be told apart."""
    authors = [re.escape(post.author) for post in brief.posts.values() if post.author]
    handle = re.compile(
        "|".join([HANDLE, *(rf"(?<!\w)(?-i:{name})(?!\w)" for name in authors)]), re.I
    )
    numbers: dict[str, int] = {}

    def numbered(found: re.Match[str]) -> str:
        name = found[0].strip('@＠"').casefold()
        return f"[account {numbers.setdefault(name, len(numbers) + 1)}]"

    def masked(text: str) -> str:
        return handle.sub(numbered, LINK.sub("[link]", text))

    brief = _rewritten(brief, masked)
    posts = {
        key: Record("", masked(post.text), created_at=post.created_at)
        for key, post in brief.posts.items()
    }
    return brief.model_copy(update={"posts": posts, "notes": [Note(text=NO_HANDLES), *brief.notes]})


def without_addresses(brief: Brief) -> Brief:
    """For a brief that outlasts its search, or leaves the site."""
    return _rewritten(brief, str)


def _rewritten(brief: Brief, change: Callable[[str], str]) -> Brief:
    """With each string changed, and no addresses on the site."""

    def walk(value: Any) -> Any:
        match value:
            case str():
                return change(value)
            case list() | tuple():
                return list(map(walk, value))
            case dict():
                return {key: walk(item) for key, item in value.items() if key != "url"}
        return value

    return Brief(**walk(brief.model_dump()), posts=brief.posts)
