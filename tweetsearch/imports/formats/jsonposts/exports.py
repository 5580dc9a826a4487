"""TweetSearch's own exports."""

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.escapes import LITERAL
from tweetsearch.imports.formats.cleaning.own_columns import kept_values
from tweetsearch.imports.formats.cleaning.posts import attach_stub, build
from tweetsearch.imports.formats.jsonposts.shapes import Json, Shape
from tweetsearch.imports.formats.outcomes import Findings

KEYS = frozenset(Record("", "").as_json()) | {"extra"}
PLAIN_KEYS = KEYS - {"retweet_of", "original", "extra"}


def read_export(post: Json, findings: Findings) -> Record:
    record = as_written(post, findings)
    if type(original := post.get("original")) is dict:
        record.original = as_written(original, findings)
    elif original_id := values.reference(post.get("retweet_of")):
        attach_stub(record, original_id)
    return record


def as_written(post: Json, findings: Findings) -> Record:
    is_dated = post.get("created_at", "") is not None  # an export says when a time is unknown
    given = {key: post.get(key) for key in PLAIN_KEYS}
    record = build(findings, **given, escaped=False, day_first=None, dated_by_id=is_dated)
    if type(extra := post.get("extra")) is dict and extra:
        cells = ((name, values.as_text(value)) for name, value in extra.items())
        record.extra = kept_values(cells, findings)
    return record


def _is_export(post: Json) -> bool:
    """Lines typed with our keys count too, unless a value needs a look at the whole file."""
    if "text" not in post or type(post.get("author")) is dict:
        return False
    date = post.get("created_at")
    ours = "retweet_of" in post or (post.keys() <= KEYS and not LITERAL.match(str(post["text"])))
    return ours and not (type(date) is str and times.possible_orders(date))


EXPORT = Shape("TweetSearch export", _is_export, read_export)
