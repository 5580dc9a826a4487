"""Put topics in the database, from a search or from a file, and get them out again."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.db.models import Prefetch
from django.utils import timezone

from summarizer import Options, Tweet
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.finding.piles import fetch_pile
from tweetsearch.corpus.indexing import analysis
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.models import Tweet as StoredTweet
from tweetsearch.corpus.records import MAX_NAME_LENGTH, Record, iso
from tweetsearch.evaluation.models import FrozenTopic, TopicSet
from tweetsearch.evaluation.topics import Topic, wording
from tweetsearch.search.searches import Search


@dataclass(frozen=True)
class Draft:
    """A topic that is ready to be frozen."""

    name: str
    origin: str
    size: int
    tweets: list[Record]
    references: list[list[Record]] = field(default_factory=list)


@dataclass(frozen=True)
class Thawed:
    """A stored topic without its removed tweets and unfinished references."""

    pk: int
    topic: Topic
    people: list[str]
    """Who made each of the topic's references."""


def from_search(search: Search, most: int, seed: int, size: int | None = None) -> Draft:
    """A seeded sample of the distinct matches. As in a summary, retweets count for the original."""
    folded = fetch_pile(search.tweets())
    pool = folded.pool
    rows = random.Random(seed).sample(range(len(pool)), min(most, len(pool)))
    ids = folded.source_ids[pool.positions[rows]].tolist()
    records = StoredTweet.objects.records(ids)
    tweets = [
        replace(records[pk], retweets=int(count) or records[pk].retweets)
        for pk, count in zip(ids, pool.retweets[rows], strict=True)
        if pk in records
    ]
    tweets.sort(key=lambda tweet: (iso(tweet.created_at) or "", tweet.id))
    share = f"A sample (seed {seed}) of the" if len(pool) > most else "All"
    places = ", ".join(collection.name for collection in search.collections)
    origin = f"{share} {len(pool):,} distinct matches in {places}"
    return Draft(search.query, origin, Options().summary_size(len(tweets), size), tweets)


def from_file(topic: Topic, filename: str) -> Draft:
    tweets = list(map(_record, topic.tweets))
    by_wording = {wording(tweet.text): tweet for tweet in tweets}
    by_text = {tweet.text: tweet for tweet in tweets}

    def attributed(text: str) -> Record:
        """With its tweet's id and author, a text is redacted when that tweet is."""
        source = by_text.get(text) or by_wording.get(wording(text)) or Record("", text)
        return replace(source, text=text)

    references = [list(map(attributed, reference)) for reference in topic.references]
    return Draft(topic.name, f"Uploaded in {filename}", topic.size, tweets, references)


@transaction.atomic
def freeze(set_name: str, drafts: Sequence[Draft], submission: str) -> TopicSet:
    """Add topics to the set of that name, which may be new, unless this submission has done so."""
    topic_set = TopicSet.objects.get_or_create(name=set_name)[0].locked()
    if topic_set.last_submission == submission:
        return topic_set
    topic_set.last_submission = submission
    topic_set.save(update_fields=["last_submission"])
    for draft in drafts:
        name = draft.name[:MAX_NAME_LENGTH]
        topic = topic_set.topics.create(name=name, origin=draft.origin, size=draft.size)
        topic.tweets.add(*snapshots.freeze(draft.tweets))
        for texts in draft.references:
            topic.references.create(finished_at=timezone.now()).picks.add(*snapshots.freeze(texts))
    return topic_set


def thaw(stored: FrozenTopic) -> Thawed:
    intact = Prefetch("picks", Snapshot.objects.filter(redacted=False).order_by("pk"))
    finished = stored.references.exclude(finished_at=None).select_related("annotator")
    people, references = [], []
    for number, reference in enumerate(finished.prefetch_related(intact), 1):
        if texts := [pick.text for pick in reference.picks.all()]:
            people.append(reference.annotator.name if reference.annotator else f"Upload {number}")
            references.append(texts)
    tweets = [analysis.for_summarizer(snapshot.record()) for snapshot in stored.intact_tweets()]
    redacted = stored.tweets.count() - len(tweets)
    return Thawed(stored.pk, Topic(stored.name, stored.size, tweets, references, redacted), people)


def topics_of(topic_set: TopicSet) -> Iterator[Topic]:
    """All that still have a tweet, annotated or not."""
    return (topic for stored in topic_set.topics.all() if (topic := thaw(stored).topic).tweets)


def scorable(topic_set: TopicSet) -> Iterator[Thawed]:
    annotated = topic_set.topics.filter(references__finished_at__isnull=False).distinct()
    return (thawed for thawed in map(thaw, annotated) if thawed.topic.can_be_scored)


def _record(tweet: Tweet) -> Record:
    return Record(
        id=tweet.id,
        text=tweet.text,
        author=tweet.author,
        followers=tweet.followers,
        retweets=tweet.retweets,
        original=Record(tweet.retweet_of, "") if tweet.retweet_of else None,
    )
