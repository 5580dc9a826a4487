"""TweetSearch's own exports."""

from tweetsearch.corpus.records import Record

from . import times, values
from .outcomes import Findings
from .posts import attach_stub, build
from .shapes import Json, Shape

KEYS = frozenset(Record("", "").as_json())
PLAIN_KEYS = KEYS - {"retweet_of", "original"}


def read_export(post: Json, findings: Findings) -> Record:
    record = as_written(post, findings)
    if type(original := post.get("original")) is dict:
        record.original = as_written(original, findings)
    elif original_id := values.reference(post.get("retweet_of")):
        attach_stub(record, original_id)
    return record


def as_written(post: Json, findings: Findings) -> Record:
    record = build(findings, **{key: post.get(key) for key in PLAIN_KEYS}, escaped=False)
    if post.get("created_at", "") is None:
        record.created_at = None
    return record


def _is_export(post: Json) -> bool:
    """Lines typed by hand with our keys count too, unless their dates need a whole-file look."""
    if "text" not in post:
        return False
    typed = post.keys() <= KEYS and not times.possible_orders(str(post.get("created_at")))
    return "retweet_of" in post or (typed and type(post.get("author")) is not dict)


EXPORT = Shape("TweetSearch export", _is_export, read_export)
