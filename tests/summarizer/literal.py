"""The paper's formulas as written: slow, dense and obvious. The fast code must agree with them."""

import math
from collections import Counter
from statistics import NormalDist, mean, median, stdev

import numpy as np

from summarizer import pack
from summarizer.pile.batch import Batch
from summarizer.pile.packing import HEADER
from summarizer.text import terms


def similarities(tweets):
    """Formulas 2–4."""
    bags = [Counter(terms(tweet.text)) for tweet in tweets]
    df = Counter(term for bag in bags for term in bag)
    columns = {term: column for column, term in enumerate(df)}
    vectors = np.zeros((len(tweets), len(df)))
    for vector, bag in zip(vectors, bags, strict=True):
        for term, tf in bag.items():
            vector[columns[term]] = tf * math.log(len(tweets) / df[term])
        vector /= np.linalg.norm(vector) or 1
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    return cosines


def ease(tweet):
    """Formula 12 as the library counts it, which test_readability checks by hand."""
    return float(Batch.unpack([pack(tweet)]).headers["ease"][0])


def readabilities(tweets):
    """Formulas 13–15."""
    eases = [ease(tweet) for tweet in tweets]
    known = [value for value in eases if not math.isnan(value)]
    if not known:
        return [0.5] * len(tweets)
    cdf = NormalDist(mean(known), stdev(known)).cdf if len(set(known)) > 1 else lambda _: 0.5
    return [1e-6 if math.isnan(value) else max(1e-6, cdf(value)) for value in eases]


def weights(tweets, options):
    """Formula 9."""
    usual = median([tweet.followers for tweet in tweets if tweet.followers is not None] or [0])
    result = []
    for tweet, readability in zip(tweets, readabilities(tweets), strict=True):
        followers = usual if tweet.followers is None else tweet.followers
        social = (1.0 + (tweet.retweets or 0)) * (1 + followers) if options.social else 1
        result.append(social * (readability if options.readability else 1))
    return np.array(result)


def scores(tweets, options):
    """Formulas 5, 6 and 8, iterated from scores of 1."""
    edges = similarities(tweets) * weights(tweets, options)
    steps = np.array([row / (row.sum() or 1) for row in edges])
    result = np.ones(len(tweets))
    for _ in range(math.ceil(40 / (1 - options.damping))):
        result = options.damping * result @ steps + (1 - options.damping) / len(tweets)
    return result


def select(tweets, salience, options, size):
    """Algorithm 2 with formula 10. Returns positions."""
    cosines = similarities(tweets)
    accounts = [tweet.author.lower() if tweet.author else i for i, tweet in enumerate(tweets)]
    cap = math.ceil(options.beta * size / len(set(accounts))) if options.diversity else size
    texts = [pack(tweet)[HEADER.itemsize :] for tweet in tweets]
    selected = []
    for best in sorted(range(len(tweets)), key=lambda i: (-salience[i], int(tweets[i].id))):
        if (
            len(selected) < size
            and all(cosines[best, other] < options.epsilon for other in selected)
            and all(texts[best] != texts[other] for other in selected)
            and sum(accounts[other] == accounts[best] for other in selected) < cap
        ):
            selected.append(best)
    return selected
