"""Twitter's own JSON (API v1.1 and v2) and snscrape's."""

from collections.abc import Iterator
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.posts import attach, attach_stub, build
from tweetsearch.imports.formats.jsonposts.shapes import (
    Json,
    Shape,
    dig,
    first,
    from_paths,
    objects,
)
from tweetsearch.imports.formats.outcomes import (
    UNAVAILABLE,
    BadRecord,
    Caveat,
    Findings,
    Skipped,
)

NOTHING: Json = {}

# Other platforms have copied `user.screen_name`, but not these.
V1_KEYS = frozenset({"retweet_count", "favorite_count", "entities", "full_text", "extended_tweet"})

V2_PATHS = {
    "id": "id",
    "text": "text",
    "author": "author.username author_user.username username",
    "author_name": "author.name author_user.name",
    "created_at": "created_at",
    "followers": "author.public_metrics.followers_count author_user.public_metrics.followers_count",
    "retweets": "public_metrics.retweet_count public_metrics.repost_count",
    "likes": "public_metrics.like_count",
    "lang": "lang",
    "reply_to_author": "in_reply_to_user.username",
    "links": "note_tweet.entities.urls note_post.entities.urls entities.urls",
}
V2_KEYS = frozenset(
    {"author_id", "public_metrics", "edit_history_tweet_ids", "edit_history_post_ids"}
    | {"referenced_tweets", "referenced_posts", "note_tweet", "note_post", "author_user"}
)

SNSCRAPE_PATHS = {
    "id": "id",
    "text": "rawContent content",
    "author": "user.username username",
    "author_name": "user.displayname",
    "created_at": "date",
    "followers": "user.followersCount",
    "retweets": "retweetCount",
    "likes": "likeCount",
    "lang": "lang",
    "reply_to": "inReplyToTweetId",
    "reply_to_author": "inReplyToUser.username",
    "quote_of": "quotedTweet.id",
    "links": "links outlinks",
}


def read_v1(post: Json, findings: Findings) -> Record:
    record = _v1_record(post, findings)
    original = post.get("retweeted_status")
    if type(original) is dict:
        try:
            return attach(record, _v1_record(original, findings))
        except BadRecord:
            return attach_stub(record, values.reference(first(original, "id_str id")))
    if "timestamp_ms" in post and record.retweets == 0:
        findings.caveats[Caveat.STREAMED] += 1
    return record


def _v1_record(post: Json, findings: Findings) -> Record:
    """Spelled out, not a table of paths: the largest files are in this format."""
    get = post.get
    user = user if type(user := get("user")) is dict else NOTHING
    whole = whole if type(whole := get("extended_tweet")) is dict else post
    entities = whole.get("entities")
    if user.get("protected") is True:
        findings.caveats[Caveat.PROTECTED] += 1
    return build(
        findings,
        get("id_str") or get("id"),
        whole.get("full_text") or get("full_text") or get("text"),
        user.get("screen_name"),
        user.get("name"),
        get("created_at"),
        user.get("followers_count"),
        get("retweet_count"),
        get("favorite_count"),
        get("lang"),
        get("in_reply_to_status_id_str") or get("in_reply_to_status_id"),
        get("in_reply_to_screen_name"),
        get("quoted_status_id_str") or get("quoted_status_id"),
        entities.get("urls") if type(entities) is dict else None,
    )


def flatten_v2(page: Json) -> Iterator[Any]:
    """The posts of a page or a stream line, each joined to its author and what it refers to."""
    users = {str(user.get("id")): user for user in objects(dig(page, "includes.users"))}

    def with_users(post: Json) -> Json:
        return {
            "author_id": None,
            "author": users.get(str(post.get("author_id"))),
            "in_reply_to_user": users.get(str(post.get("in_reply_to_user_id"))),
            **post,
        }

    posts = page["data"] if type(page["data"]) is list else [page["data"]]
    context = [*objects(posts), *objects(first(page, "includes.tweets includes.posts"))]
    by_id = {str(post.get("id")): with_users(post) for post in context}
    rules = {"matching_rules": []} if "matching_rules" in page else NOTHING
    for post in posts:
        if type(post) is not dict:
            yield post
            continue
        references = objects(first(post, "referenced_tweets referenced_posts"))
        joined = [by_id.get(str(ref.get("id")), NOTHING) | ref for ref in references]
        yield with_users(post) | {"referenced_tweets": joined} | rules


def read_v2(post: Json, findings: Findings) -> Record:
    if first(post, "author.protected author_user.protected") is True:
        findings.caveats[Caveat.PROTECTED] += 1
    record = _v2_record(post, findings)
    note_edits(record, first(post, "edit_history_tweet_ids edit_history_post_ids"), findings)
    original = _referenced(post, "retweeted", "reposted")
    if "text" in original:
        return attach(record, _v2_record(original, findings))
    if original:
        return attach_stub(record, values.reference(original.get("id")))
    if "matching_rules" in post and record.retweets == 0:
        findings.caveats[Caveat.STREAMED] += 1
    return record


def note_edits(record: Record, versions: object, findings: Findings) -> None:
    """Each edit is a post with an id of its own. The last of the versions is the current one."""
    if type(versions) is list and record.id in versions[:-1]:
        findings.caveats[Caveat.SUPERSEDED] += 1


def _referenced(post: Json, *kinds: str) -> Json:
    references = objects(first(post, "referenced_tweets referenced_posts"))
    return next((ref for ref in references if ref.get("type") in kinds), NOTHING)


def _v2_record(post: Json, findings: Findings) -> Record:
    return from_paths(
        post,
        V2_PATHS,
        findings,
        **with_note(first(post, "note_tweet.text note_post.text")),
        reply_to=_referenced(post, "replied_to").get("id"),
        quote_of=_referenced(post, "quoted").get("id"),
    )


def with_note(note: object) -> Json:
    """A long post's whole text is in its note, which has no entities."""
    return {"text": note, "escaped": False} if note else {}


def read_snscrape(post: Json, findings: Findings) -> Record | Skipped:
    if str(post.get("_type")).endswith(("Tombstone", "TweetRef")):
        return UNAVAILABLE
    record = from_paths(post, SNSCRAPE_PATHS, findings)
    original = post.get("retweetedTweet")
    if type(original) is not dict:
        return record
    if first(original, SNSCRAPE_PATHS["text"]):
        return attach(record, from_paths(original, SNSCRAPE_PATHS, findings))
    return attach_stub(record, values.reference(original.get("id")))


def refuse_v2_other(item: Json, _findings: Findings) -> None:
    if "tweet_count" in item:
        raise BadRecord("counts of tweets, not the tweets themselves")
    raise BadRecord("items without text, such as users or lists")


def _is_v1(post: Json) -> bool:
    user = post.get("user")
    if type(user) is dict:
        is_writer = "screen_name" in user and "author" not in post
        marked = "id_str" in post or (is_writer and not V1_KEYS.isdisjoint(post))
    else:
        marked = "id_str" in post and ("retweeted_status" in post or "entities" in post)
    return marked and ("text" in post or "full_text" in post or "extended_tweet" in post)


def _is_v2(post: Json) -> bool:
    return "text" in post and (not V2_KEYS.isdisjoint(post) or bool(dig(post, "author.username")))


def _is_snscrape(post: Json) -> bool:
    return "renderedContent" in post or str(post.get("_type")).startswith(
        "snscrape.modules.twitter"
    )


V1 = Shape("Twitter API v1.1", _is_v1, read_v1)
V2 = Shape("X API v2", _is_v2, read_v2)
V2_OTHER = Shape(
    "X API v2",
    lambda item: "referenced_tweets" in item or {"start", "end", "tweet_count"} <= item.keys(),
    refuse_v2_other,
)
ARCHIVED = Shape(
    "X archive",
    lambda item: dig(item, "tweet.id_str") and first(item, "tweet.full_text tweet.text"),
    lambda item, findings: read_v1(item["tweet"], findings),
)
SNSCRAPE = Shape("snscrape", _is_snscrape, read_snscrape)
