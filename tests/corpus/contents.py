"""Everything that a collection holds, in a form that can be compared with another's."""

from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.models import Account, Collection, Tweet


def contents(name):
    collection = Collection.objects.get(name=name)
    tweets = list(Tweet.objects.filter(collection=collection).for_records().defer(None))
    assert collection.size == sum(tweet.listed for tweet in tweets)
    words = {word for tweet in tweets for word in tweet.text.lower().split() if word.isalpha()}
    return {
        "tweets": {t.external_id: (t.listed, t.record(), bytes(t.features)) for t in tweets},
        "accounts": {account.key for account in Account.objects.filter(collection=collection)},
        "index": {word: found(word, collection=collection) for word in words},
    }


def found(word, **filters):
    """The ids that the search index gives for a word."""
    tweets = Tweet.objects.filter(as_filter(Phrase((word,))), **filters)
    return set(tweets.values_list("external_id", flat=True))


def listed(**filters):
    return set(Tweet.objects.filter(listed=True, **filters).values_list("external_id", flat=True))
