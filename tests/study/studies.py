"""Make studies of fictional tweets, and act as their raters. Every vote here is made up."""

import json
from itertools import product

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.samples import run_jobs, tweet
from tests.visitors import hidden_fields
from tweetsearch.study import freezing, rating, schedule
from tweetsearch.study.models import Study

QUERIES = ["storm", "ferry", "walrus", "comet"]
REMARKS = [
    "closes the harbour road until Friday morning",
    "draws a crowd of 300 to the harbour pier",
    "leaves the council with a large repair bill",
    "was photographed from the harbour light at dawn",
    "keeps children home from three village schools",
    "lol",
    "omg so tired",
    "meh whatever",
]
CHOICES = {"s": "system", "b": "baseline", "t": "tie", "-": "skip"}


def coast_tweets():
    """For each query, some news and then, newest of all, some chatter."""
    return [
        tweet(number, f"The {query} {remark}", followers=5 if len(remark) < 20 else 9000)
        for number, (query, remark) in enumerate(product(QUERIES, REMARKS), 1)
    ]


def launched(collection, **fields):
    usual = {"name": "Pilot", "queries": "\n".join(QUERIES), "list_length": 3, "seed": 7}
    study = Study.objects.create(collection=collection, **usual | fields)
    freezing.start(study, launch=True)
    run_jobs()
    study.refresh_from_db()
    assert study.launched_at, study.job.error
    return study


def new_rater(study):
    (rater,) = rating.invite(study, 1)
    rating.consent(rater)
    return rater


def vote(study, choices):
    """A new rater's votes, a letter of `CHOICES` for each pair in turn, or a space for none."""
    rater = new_rater(study)
    steps = sorted(schedule.steps(rater), key=lambda step: step.pair.number)
    for step, letter in zip(steps, choices, strict=False):
        if letter in CHOICES:
            place = {"pair": step.pair, "left": step.left, "step": step.number}
            rater.votes.create(choice=CHOICES[letter], seconds=4, **place)
    return rater


def page_of(rater, number):
    return f"{rater.get_absolute_url()}/{number}"


def press(client, rater, number, answer):
    """Open a comparison and press a button. Return the form as it was sent."""
    form = hidden_fields(client.get(page_of(rater, number)).text) | {"answer": answer}
    assert client.post(page_of(rater, number), form).status_code == 302
    return form


def form_data(collection, **changes):
    """The new study form, as a browser would send it."""
    return {
        "name": "Pilot",
        "collection": collection.pk,
        "queries": "\r\n".join(QUERIES),
        "sample_size": 50,
        "seed": 7,
        "system": "coverage",
        "baseline": "newest",
        "list_length": 3,
        "mode": "blind",
        "allow_ties": "on",
        "consent": "May we?",
        "checks": 0,
        "completion_code": "GANNET",
    } | changes


def upload(client, study, name, lists, role=0, key="ids"):
    """Upload an own system's lists, given by query, and let the preview be made."""
    lines = "".join(
        json.dumps({"topic": query, key: items}) + "\n" for query, items in lists.items()
    )
    form = {"name": name, "role": role, "file": SimpleUploadedFile("lists.jsonl", lines.encode())}
    response = client.post(f"/studies/{study.pk}/system", form)
    run_jobs()
    study.refresh_from_db()
    return response


def launch(client, study):
    client.post(f"/studies/{study.pk}/launch")
    run_jobs()
    study.refresh_from_db()


def downloaded(response):
    return b"".join(response.streaming_content)
