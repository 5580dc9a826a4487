"""Fictional topics, and ways to work on stored ones."""

import json
import random

from django.urls import reverse

from tweetsearch.evaluation.models import TopicSet

STORM = [
    "The storm has shut the north pier until Friday",
    "Storm damage closes the north pier, says the harbour office",
    "All ferries are cancelled tonight because of the storm",
    "No ferries tonight as the storm reaches the island",
    "The school gym is open as a storm shelter with hot food",
    "Power is out in four thousand homes after the storm",
    "this storm thooo cant sleep",
    "Storm sale on torches today only",
]
VOCABULARY = sorted(set(" ".join(STORM).lower().split()))


def storm(**changes):
    tweets = [{"id": str(number), "text": text} for number, text in enumerate(STORM, 1)]
    references = [[STORM[0], STORM[2]], [STORM[0], STORM[4]]]
    return {"topic": "storm", "size": 2, "tweets": tweets, "references": references} | changes


def jumbled(number):
    """A topic of word salad by few accounts, on which the methods differ."""
    chance = random.Random(number)
    tweets = [
        {
            "id": str(row),
            "text": " ".join(chance.sample(VOCABULARY, chance.randint(3, 9))),
            "author": "flood" if row % 2 else f"user{row}",
            "followers": chance.randrange(10_000),
            "retweets": chance.randrange(50),
        }
        for row in range(50)
    ]
    references = [[tweet["text"] for tweet in chance.sample(tweets, 4)] for _ in range(2)]
    return {"topic": f"salad {number}", "size": 4, "tweets": tweets, "references": references}


def lines(*topics):
    return "".join(json.dumps(topic) + "\n" for topic in topics)


def freeze(client, queries="storm", **fields):
    form = {"queries": queries, "most": 1000, "seed": 0, "size": 2} | fields
    return client.post(reverse("evaluation:freeze"), form)


def only_topic():
    return TopicSet.objects.get().topics.get()


def sheet_url(annotator, topic):
    return reverse("evaluation:pick", args=[annotator.token, topic.pk])


def annotate(client, topic, name, texts, do="finish"):
    """Pick these texts as that annotator."""
    annotator, _ = topic.topic_set.annotators.get_or_create(name=name)
    picks = topic.tweets.filter(text__in=texts).values_list("pk", flat=True)
    return client.post(sheet_url(annotator, topic), {"pick": list(picks), "do": do})


def downloaded(client, name, topic_set):
    response = client.get(reverse(f"evaluation:{name}", args=[topic_set.pk]))
    return b"".join(response.streaming_content).decode("utf-8-sig")
