"""Translate a tree of conditions for the ORM."""

from django.db.models import Count, Q, Window
from django.db.models.lookups import In

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.finding.conditions import (
    EVERYTHING,
    And,
    Compare,
    Condition,
    InGroup,
    Not,
    OneOf,
    Or,
    Phrase,
    Retweeted,
    grouped,
    is_indexed,
    simplified,
)
from tweetsearch.corpus.models import LANGUAGE, Account, Tweet


def as_filter(condition: Condition) -> Q:
    parts = _requirements(condition)
    leading = next(filter(_has_an_index, parts), None)
    return Q(*(_looked_up(part) if part is leading else _translated(part) for part in parts))


def may_match_more_than(condition: Condition, limit: int) -> bool:
    """A quick test that asks only the index. False is certain."""
    indexed = indexed_part(condition)
    return indexed == EVERYTHING or backend().index_finds_more_than(indexed, limit)


def indexed_part(condition: Condition) -> Condition:
    """As much of it as the index can answer alone."""
    return next(filter(is_indexed, _requirements(condition)), EVERYTHING)


def _requirements(condition: Condition) -> list[Condition]:
    condition = simplified(condition)
    return grouped(condition) if isinstance(condition, And) else [condition]


def _has_an_index(condition: Condition) -> bool:
    """Whether its matches can be found without trying every tweet."""
    match condition:
        case And(parts):
            return any(map(_has_an_index, parts))
        case Or(parts):
            return all(map(_has_an_index, parts))
        case Phrase() | OneOf("author") | InGroup():
            return True
    return False


def _looked_up(condition: Condition) -> Q:
    """Given an OR of different indexes, a database would use none of them."""
    if not isinstance(condition, Or) or is_indexed(condition):
        return _translated(condition)
    first, *rest = (Tweet.objects.filter(_translated(p)).values("pk") for p in grouped(condition))
    return Q(pk__in=first.union(*rest, all=True))


def _translated(condition: Condition) -> Q:
    match condition:
        case _ if is_indexed(condition):
            return backend().index_filter(condition)
        case Compare(lookup, value):
            return Q((lookup, value))
        case OneOf(column, values):
            return _one_of(column, values)
        case Retweeted(times):
            return _retweeted(times)
        case InGroup(ids=list(ids)):
            return backend().id_filter(ids)
        case Not(part):
            return ~_translated(part)
        case And() | Or():
            connector = Q.AND if isinstance(condition, And) else Q.OR
            return Q(*map(_translated, grouped(condition)), _connector=connector)
    raise TypeError(condition)


def _one_of(column: str, values: tuple[str, ...]) -> Q:
    if column == "author":
        return Q(author__in=Account.objects.named(values))
    if column == "language":
        return Q(In(LANGUAGE, values))
    if column in ("reply_to", "quote_of"):
        return Q(*(_naming(column, value) for value in values), _connector=Q.OR)
    return Q((f"{column}__in", values))


def _naming(column: str, tweet_id: str) -> Q:
    """A Mastodon reply names its parent by number if their file lacked the parent's address."""
    address, _, number = tweet_id.rpartition("/statuses/")
    by_address = Q((f"{column}__endswith", f"/statuses/{number}"))
    return Q((f"{column}__in", [tweet_id, number])) | (Q() if address else by_address)


def _retweeted(times: int) -> Q:
    """By the platform's count or by the retweets stored, as a summary counts them."""
    # The retweets of one tweet share a text, whether or not their file named the original.
    retweets = Tweet.objects.filter(_translated(Phrase(("is:retweet",))))
    counted = retweets.annotate(copies=Window(Count("pk"), partition_by=["collection", "text"]))
    seen = counted.filter(copies__gte=times).values("pk")
    return Q(retweets__gte=times) | Q(original__retweets__gte=times) | Q(pk__in=seen)
