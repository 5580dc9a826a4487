"""What X's website loads: GraphQL responses, raw or as Zeeschuimer captures them."""

from collections.abc import Iterator
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.posts import attach, attach_stub
from tweetsearch.imports.formats.jsonposts.shapes import (
    Json,
    Shape,
    dig,
    first,
    from_paths,
    has_text,
)
from tweetsearch.imports.formats.jsonposts.twitter import NOTHING, note_edits, with_note
from tweetsearch.imports.formats.outcomes import (
    ADVERT,
    PRIVATE,
    UNAVAILABLE,
    BadRecord,
    Caveat,
    Findings,
    Skipped,
)

USER = "core.user_results.result"
NOTE = "note_tweet.note_tweet_results.result"
GRAPHQL_PATHS = {
    "id": "rest_id legacy.id_str",
    "text": "legacy.full_text legacy.text",
    "author": f"{USER}.core.screen_name {USER}.legacy.screen_name user.screen_name",
    "author_name": f"{USER}.core.name {USER}.legacy.name user.name",
    "created_at": "legacy.created_at",
    "followers": f"{USER}.relationship_counts.followers {USER}.legacy.followers_count"
    " user.followers_count",
    "retweets": "legacy.retweet_count",
    "likes": "legacy.favorite_count",
    "lang": "legacy.lang",
    "reply_to": "legacy.in_reply_to_status_id_str",
    "reply_to_author": "legacy.in_reply_to_screen_name",
    "quote_of": "legacy.quoted_status_id_str",
    "links": f"{NOTE}.entity_set.urls legacy.entities.urls",
}
GRAPHQL_VERSIONS = "edit_control.edit_tweet_ids edit_control.edit_control_initial.edit_tweet_ids"


def timeline_posts(response: Json) -> Iterator[Json]:
    """The posts among the cursors and user cards of a raw GraphQL response."""
    pending: list[Any] = [response]
    while pending:
        node = pending.pop()
        if type(node) is list:
            pending.extend(reversed(node))
        elif type(node) is dict:
            post = first(node, "tweet_results.result tweetResult.result")
            if type(post) is dict:
                yield {"rest_id": None, "promoted": "promotedMetadata" in node, **post}
            else:
                pending.extend(reversed(node.values()))


def read_graphql(wrapped: Json, findings: Findings) -> Record | Skipped:
    post = _visible(wrapped)
    if post.get("__typename") in ("TweetTombstone", "TweetUnavailable") or "tombstone" in post:
        return UNAVAILABLE
    if wrapped.get("promoted") or post.get("promoted"):
        return ADVERT
    if post.get("trusted_friends_info_result"):  # a Circle post
        return PRIVATE
    if first(post, f"{USER}.privacy.protected {USER}.legacy.protected user.protected") is True:
        findings.caveats[Caveat.PROTECTED] += 1
    record = _graphql_record(post, findings)
    note_edits(record, first(post, GRAPHQL_VERSIONS), findings)
    original = _visible(dig(post, "legacy.retweeted_status_result.result"))
    if "legacy" in original:
        return attach(record, _graphql_record(original, findings))
    if original_id := values.reference(dig(post, "legacy.retweeted_status_id_str")):
        return attach_stub(record, original_id)
    return record


def _visible(post: Any) -> Json:
    inner = dig(post, "tweet") or post
    return inner if type(inner) is dict else NOTHING


def _graphql_record(post: Json, findings: Findings) -> Record:
    return from_paths(post, GRAPHQL_PATHS, findings, **with_note(dig(post, f"{NOTE}.text")))


def read_zeeschuimer(line: Json, findings: Findings) -> Record | Skipped:
    if line["source_platform"] not in ("twitter.com", "x.com"):
        platform = values.name(line["source_platform"])
        raise BadRecord(f"a Zeeschuimer capture from {platform}, not from X")
    if type(line["data"]) is not dict:
        raise BadRecord("no text")
    return read_graphql(line["data"], findings)


GRAPHQL = Shape(
    "X GraphQL",
    lambda post: (
        type(post.get("legacy")) is dict
        or ("rest_id" in post and not has_text(post))
        or dig(post, "tweet.rest_id")
    ),
    read_graphql,
)
ZEESCHUIMER = Shape(
    "Zeeschuimer", lambda line: "source_platform" in line and "data" in line, read_zeeschuimer
)
