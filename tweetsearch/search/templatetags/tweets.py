"""The tweet card, and the filters that it needs."""

import re
import zlib
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.records import Record, iso
from tweetsearch.search.picks import markup
from tweetsearch.search.queries.query import parse, wanted_phrases
from tweetsearch.wording import counted

AVATAR_COLOURS = 8
EXCERPT = 400

register = template.Library()
register.filter(counted)
register.filter(markup.direction)


@register.simple_block_tag(takes_context=True)
def card(
    context: Context, content: str, tweet: Record, query: str = "", collection: str | None = None
) -> SafeString:
    """`{% card tweet query collection %}footer{% endcard %}`, with the query's words marked.

    Tags link to a search in `collection` ("" for all). Without it, nothing in the card is a link.
    """
    words = context.get("label_words")  # Inside a theme.
    marks = markup.matched(tweet.text, _phrases(query), words.spans(tweet) if words else ())
    text = markup.as_html(tweet.text, marks, collection)
    values = {"tweet": tweet, "text": text, "footer": content, "collection": collection}
    values["has_codebooks"] = context.get("has_codebooks")
    assert context.template
    return context.template.engine.get_template("tweet.html").render(context.new(values))


@register.simple_tag
def text_against(tweet: Record, other: Record, collection: str | None = None) -> SafeString:
    """A tweet's text with the words marked that the other tweet lacks."""
    return markup.as_html(tweet.text, markup.differing(tweet.text, other.text), collection)


@register.filter
def marked(tweet: Record, words: markup.LabelWords) -> SafeString:
    """The start of a tweet's text, with a label's words marked."""
    start = replace(tweet, text=Truncator(tweet.text).chars(EXCERPT))
    return markup.as_html(start.text, markup.matched(start.text, (), words.spans(start)), None)


@register.filter
def dropped_negations(tweet: Record, other: Record) -> list[str]:
    return markup.dropped_negations(tweet.text, other.text)


@register.filter
def initials(tweet: Record) -> str:
    for name in (tweet.author_name, tweet.author):
        if letters := re.findall(r"(?:^|[\s_])([^\W_])", name or ""):
            return "".join(letters[:2]).upper()
    return "·"


@register.filter
def avatar_colour(tweet: Record) -> int:
    return zlib.crc32((tweet.author or "").lower().encode()) % AVATAR_COLOURS


@register.filter
def compact(count: int) -> str:
    """1,204, 48.2K, 210K, 1.3M."""
    rounded = float(f"{count:.3g}")
    if count < 10_000:
        return f"{count:,}"
    return f"{rounded / 1e3:g}K" if rounded < 1e6 else f"{rounded / 1e6:g}M"


@register.filter
def time_tag(moment: datetime) -> SafeString:
    shown = f"{moment.day} {moment:%b %Y, %H:%M}"
    return format_html('<time datetime="{}" title="{} UTC">{}</time>', iso(moment), shown, shown)


@lru_cache(maxsize=64)
def _phrases(query: str) -> list[Phrase]:
    return list(wanted_phrases(parse(query)))
