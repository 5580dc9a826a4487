"""Removing a tweet or an account reaches every topic, reference and report."""

import pytest
from django.core import serializers
from django.urls import reverse

from tests.evaluation.examples import STORM, annotate, downloaded, only_topic, sheet_url, storm
from tests.samples import run_jobs
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.removing import removal
from tweetsearch.evaluation import reports
from tweetsearch.evaluation.freezing import thaw
from tweetsearch.evaluation.models import FrozenTopic, Reference, TopicSet
from tweetsearch.jobs.models import Job

pytestmark = pytest.mark.django_db


def stored():
    models = Snapshot, TopicSet, FrozenTopic, Reference, Job
    return "".join(serializers.serialize("json", model.objects.all()) for model in models)


def test_a_removed_tweet_leaves_pages_exports_and_scores(staff_client, client, topic):
    annotate(client, topic, "Ana", STORM[:2])
    before = reports.current(TopicSet.objects.get())
    run_jobs()
    assert STORM[0] in stored()
    removal.remove_tweet("t1")
    assert STORM[0] not in stored()
    assert thaw(topic).topic.references == [[STORM[1]]]
    assert "removed" not in downloaded(staff_client, "export", topic.topic_set)
    sheet = client.get(sheet_url(topic.topic_set.annotators.get(), topic)).text
    assert sheet.count('name="pick"') == 7
    assert reports.current(TopicSet.objects.get()) != before


def test_a_removed_account_leaves_an_upload_s_references(upload):
    tweets = [{"id": "1", "text": STORM[0], "author": "kit"}, {"id": "2", "text": STORM[2]}]
    upload(storm(tweets=tweets, references=[[f"{STORM[0]}.", STORM[2]], [STORM[0]]]))
    removal.remove_account("kit")
    assert "north pier" not in stored()
    assert thaw(only_topic()).topic.references == [[STORM[2]]]


def test_a_topic_with_too_few_tweets_left_can_still_be_finished(staff_client, client, topic):
    for number in range(2, 9):
        removal.remove_tweet(f"t{number}")
    annotate(client, topic, "Ana", STORM[:1])
    assert thaw(topic).people == ["Ana"]
    removal.remove_tweet("t1")
    report = reverse("evaluation:report", args=[topic.topic_set_id])
    staff_client.get(report)
    run_jobs()
    assert "No topic has a finished reference" in staff_client.get(report).text
    assert staff_client.get(topic.get_absolute_url()).status_code == 200
