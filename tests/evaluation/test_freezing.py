import json

import pytest
from django.urls import reverse

from summarizer import Tweet
from tests.evaluation.examples import STORM, annotate, downloaded, freeze, only_topic, storm
from tests.samples import collect, retweet, tweet
from tests.visitors import hidden_fields
from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.corpus.removing import removal
from tweetsearch.evaluation import urls
from tweetsearch.evaluation.freezing import thaw
from tweetsearch.evaluation.models import FrozenTopic, Reference, TopicSet

pytestmark = pytest.mark.django_db


def test_a_topic_holds_the_matches_and_outlives_their_collection(topic):
    removal.delete_collection(Collection.objects.get())
    assert [each.text for each in thaw(topic).topic.tweets] == STORM
    assert (topic.topic_set.name, topic.origin) == ("storm", "All 8 distinct matches in Coast")


def test_retweets_count_for_their_original(staff_client):
    first, second, third = (tweet(n, STORM[n]) for n in (1, 2, 3))
    copy = tweet(6, f"RT @user2: {STORM[2]}")
    collect([first, second, third, retweet(4, first), retweet(5, first), copy])
    freeze(staff_client)
    frozen = {each.id: each.retweets for each in thaw(only_topic()).topic.tweets}
    assert frozen == {"t1": 2, "t2": 1, "t3": None}


def test_the_sample_follows_the_seed_and_not_the_order_of_loading(staff_client):
    tweets = [tweet(n, f"storm report number {n}") for n in range(200)]
    forwards, backwards = collect(tweets, "Forwards"), collect(tweets[::-1], "Backwards")
    for name, (collection, seed) in enumerate([(forwards, 1), (backwards, 1), (forwards, 2)]):
        freeze(staff_client, name=name, collection=collection.pk, seed=seed, most=60, size="")
    first, again, other = (thaw(stored).topic for stored in FrozenTopic.objects.all())
    assert (len(first.tweets), first.size) == (60, 3)
    assert first.tweets == again.tweets != other.tweets


def test_each_line_adds_a_topic_to_the_named_set(staff_client, topic):
    freeze(staff_client, "pier\r\n\r\n ferries \r\npier", name="storm", size=1)
    assert [each.name for each in topic.topic_set.topics.all()] == ["storm", "pier", "ferries"]


@pytest.mark.parametrize(
    ("queries", "cause"),
    [
        ("pier\ncomet", "No tweet matches “comet”"),
        ("walrus", "too few tweets (1)"),
        ("since:never", "In “since:never”"),
        ("storm", "already has a topic “storm”"),
        ("\n".join(map(str, range(21))), "at most 20 queries"),
    ],
)
def test_one_bad_query_freezes_nothing(staff_client, topic, queries, cause):
    assert cause in freeze(staff_client, queries, size=1).text
    assert (FrozenTopic.objects.count(), Snapshot.objects.count()) == (1, 8)


def test_an_upload_exports_as_it_came(staff_client, upload):
    signals = {"author": "kit", "followers": 0, "retweets": 3, "retweet_of": "9"}
    tweets = [{"id": "2", "text": "fish &amp; chips\u2028"} | signals, {"id": "1", "text": "b"}]
    topics = [storm(), storm(topic="odd", tweets=tweets, references=[["Fish & chips", "no match"]])]
    topics.append(storm(topic="to annotate", references=[]))
    upload(*topics)
    exported = downloaded(staff_client, "export", TopicSet.objects.get(name="coast"))
    assert list(map(json.loads, exported.splitlines())) == topics


def test_picks_export_as_references(staff_client, client, topic, run, tmp_path):
    assert json.loads(downloaded(staff_client, "export", topic.topic_set))["references"] == []
    annotate(client, topic, "Ana", STORM[:2])
    annotate(client, topic, "Ben", STORM[2:4], do="autosave")
    path = tmp_path / "coast.jsonl"
    path.write_text(downloaded(staff_client, "export", topic.topic_set))
    exported = json.loads(path.read_text())
    assert exported["references"] == [STORM[:2]]
    assert Tweet(**exported["tweets"][0]) == Tweet("t1", STORM[0], "user1")
    assert "coast: 1 topic" in run("evaluate", path, "--methods=paper")


def test_a_bad_upload_stores_nothing(upload):
    assert "coast.jsonl: line 2: “size” must be" in upload(storm(), storm(size=0)).text
    assert "is too large" in upload(storm(), storm(size=501)).text
    assert not TopicSet.objects.exists()
    assert not Snapshot.objects.exists()


def test_deleting_leaves_no_snapshot_of_its_own(staff_client, client, topic, upload):
    annotate(client, topic, "Ana", STORM[:2])
    upload(storm(topic="uploaded"), name="storm")
    ana, uploaded = topic.topic_set.annotators.get(), FrozenTopic.objects.get(name="uploaded")
    for name, pk, snapshots, references in [
        ("annotator", ana.pk, 8 + 8 + 4, 2),
        ("topic", uploaded.pk, 8, 0),
        ("set", topic.topic_set_id, 0, 0),
    ]:
        url = reverse(f"evaluation:delete-{name}", args=[pk])
        assert "cannot be undone" in staff_client.get(url).text
        assert "Deleted" in staff_client.post(url, follow=True).text
        assert (Snapshot.objects.count(), Reference.objects.count()) == (snapshots, references)


@pytest.mark.parametrize(
    "route", [r for r in urls.urlpatterns if "token" not in r.pattern.converters], ids=str
)
def test_only_staff_reach_the_researcher_s_pages(client, django_user_model, route):
    url = reverse(f"evaluation:{route.name}", args=[1] * len(route.pattern.converters))
    assert client.post(url).url.startswith(reverse("staff:sign-in"))
    client.force_login(django_user_model.objects.create_user("reader"))
    assert client.get(url).status_code == 403


def test_a_double_click_adds_the_topics_once(staff_client):
    collect(STORM)
    once = hidden_fields(staff_client.get("/evaluation/freeze").text)["once"]
    first, second = (freeze(staff_client, once=once).url for _ in range(2))
    assert first == second == only_topic().topic_set.get_absolute_url()
