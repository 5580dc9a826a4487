import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.evaluation.examples import STORM, annotate, sheet_url, storm
from tweetsearch.evaluation.freezing import thaw
from tweetsearch.evaluation.models import FrozenTopic

pytestmark = pytest.mark.django_db


@pytest.fixture
def url(staff_client, topic):
    staff_client.post(topic.topic_set.get_absolute_url(), {"name": "Ana"})
    return sheet_url(topic.topic_set.annotators.get(), topic)


@pytest.fixture
def ids(topic):
    return [snapshot.pk for snapshot in topic.intact_tweets()]


def autosave(client, url, picks, saved=()):
    return client.post(url, {"do": "autosave", "pick": picks, "saved": saved}).json()


def order(page):
    return re.findall(r'name="pick" value="(\d+)"', page.text)


def test_finishing_takes_exactly_m_picks(client, topic):
    for texts in STORM[:1], STORM[:3]:
        page = client.get(annotate(client, topic, "Ana", texts).url)
        assert f"Pick exactly 2 to finish; you have {len(texts)}." in page.text
        assert thaw(topic).people == []
    annotate(client, topic, "Ben", STORM[:2])
    assert (thaw(topic).people, thaw(topic).topic.references) == (["Ben"], [STORM[:2]])


def test_a_change_reopens_finished_work(client, topic, url, ids):
    annotate(client, topic, "Ana", STORM[:2])
    assert autosave(client, url, ids[:2], saved=ids[:2]) == {"picked": ids[:2], "finished": True}
    assert autosave(client, url, ids[:1], saved=ids[:2]) == {"picked": ids[:1], "finished": False}


def test_a_stale_tab_undoes_nothing(client, url, ids):
    autosave(client, url, ids[:2])
    autosave(client, url, [ids[1], ids[2]], saved=ids[:2])
    assert autosave(client, url, [*ids[:2], ids[3]], saved=ids[:2])["picked"] == ids[1:4]


def test_annotators_are_blind_to_one_another(client, topic, url):
    annotate(client, topic, "Benedict Orr", STORM[:2])
    ana, ben = topic.topic_set.annotators.all()
    for page in client.get(url), client.get(ana.get_absolute_url()):
        assert not re.search(f'Benedict Orr|{ben.token}| checked|"/search', page.text)
    own, other = order(client.get(url)), order(client.get(sheet_url(ben, topic)))
    assert own == order(client.get(url)) != other
    assert sorted(own) == sorted(other)


def test_a_link_reaches_only_its_own_set(client, topic, url, upload):
    upload(storm())
    foreign, ana = FrozenTopic.objects.last(), topic.topic_set.annotators.get()
    assert client.get(sheet_url(ana, foreign)).status_code == 404
    assert client.get(url.replace(ana.token, "guess")).status_code == 404
    assert autosave(client, url, [foreign.tweets.first().pk, "x", "9" * 40])["picked"] == []


def test_names_are_unique_in_a_set(staff_client, topic, url):
    page = staff_client.post(topic.topic_set.get_absolute_url(), {"name": "Ana"})
    assert "already has an annotator" in page.text
    assert f"http://testserver/annotate/{topic.topic_set.annotators.get().token}" in page.text


def test_text_stays_text(client, upload):
    upload(storm(topic="<i>", tweets=[{"id": "1", "text": "<i>x", "author": '"><i>'}]))
    topic = FrozenTopic.objects.get()
    annotator = topic.topic_set.annotators.create(name="<i>")
    assert "<i>" not in client.get(sheet_url(annotator, topic), {"q": '"><i>'}).text


def test_more_tweets_take_no_more_queries(client, upload):
    counts = []
    for size in (10, 1000):
        tweets = [{"id": n, "text": f"storm report {n}"} for n in range(size)]
        upload(storm(tweets=tweets), name=size)
        topic = FrozenTopic.objects.last()
        url = sheet_url(topic.topic_set.annotators.create(name="Ana"), topic)
        with CaptureQueriesContext(connection) as queries:
            assert len(order(client.get(url))) == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_links_are_given_at_the_public_address(staff_client, topic, settings):
    settings.SITE_URL = "https://tweets.example"
    link = topic.topic_set.annotators.create(name="Ana").get_absolute_url()
    page = staff_client.get(topic.topic_set.get_absolute_url()).text
    assert f"https://tweets.example{link}" in page
