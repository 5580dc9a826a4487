"""Read topic files: one JSON object a topic, with its tweets and references."""

from typing import IO, Any

from summarizer import Tweet
from tweetsearch.corpus.records import MAX_ID_LENGTH, MAX_NAME_LENGTH
from tweetsearch.evaluation.topics import Topic
from tweetsearch.imports.formats import values
from tweetsearch.search.ownsystems import topiclines
from tweetsearch.search.ownsystems.topiclines import TopicFileError, wrong

MAX_REFERENCES = 50
MAX_SIZE = 5_000
MAX_VALUES = 5_000_000


def read_topics(stream: IO[bytes]) -> list[Topic]:
    return topiclines.read(stream, _topic, MAX_VALUES)


def _topic(value: Any, number: int) -> Topic:
    fields = topiclines.fields(value, "a topic", "tweets", "size")
    name = _name(fields, "topic", MAX_NAME_LENGTH) or f"topic {number}"
    size = values.count(fields["size"])
    if not size or size > MAX_SIZE:
        raise wrong("“size”", f"a whole number from 1 to {MAX_SIZE:,}", fields["size"])
    tweets, references = _tweets(fields["tweets"]), _references(fields.get("references"))
    return Topic(name, size, tweets, references, _count(fields, "redacted") or 0)


def _tweets(value: Any) -> list[Tweet]:
    if not isinstance(value, list) or not value:
        raise wrong("“tweets”", "a list of one or more tweets", value)
    tweets, texts = [], dict[str, str]()
    for number, item in enumerate(value, 1):
        try:
            tweet = _tweet(item)
            if texts.setdefault(tweet.id, tweet.text) != tweet.text:
                raise TopicFileError(f"an earlier tweet with another text has the id {tweet.id!r}")
        except TopicFileError as error:
            raise TopicFileError(f"tweet {number}: {error}") from None
        tweets.append(tweet)
    return tweets


def _tweet(value: Any) -> Tweet:
    fields = topiclines.fields(value, "a tweet", "text", "id")
    if not (tweet_id := _name(fields, "id", MAX_ID_LENGTH)):
        raise TopicFileError("“id” is empty")
    return Tweet(
        id=tweet_id,
        text=topiclines.text(fields["text"], "“text”"),
        author=values.handle(_name(fields, "author", MAX_NAME_LENGTH)),
        followers=_count(fields, "followers"),
        retweets=_count(fields, "retweets"),
        retweet_of=_name(fields, "retweet_of", MAX_ID_LENGTH),
    )


def _references(value: Any) -> list[list[str]]:
    if value is None:
        return []
    if not isinstance(value, list) or len(value) > MAX_REFERENCES:
        raise wrong("“references”", f"a list of at most {MAX_REFERENCES} lists of texts", value)
    references = []
    for number, texts in enumerate(value, 1):
        if not isinstance(texts, list) or not texts:
            raise wrong(f"reference {number}", "a list of one or more texts", texts)
        references.append(
            [topiclines.text(text, f"each item of reference {number}") for text in texts]
        )
    return references


def _name(fields: dict[str, Any], key: str, longest: int) -> str | None:
    return topiclines.name(fields.get(key), f"“{key}”", longest)


def _count(fields: dict[str, Any], key: str) -> int | None:
    value = fields.get(key)
    count = values.count(value)
    if count is None and str(value).strip() not in values.MISSING and value != -1:
        raise wrong(f"“{key}”", "a count or null", value)
    return count
