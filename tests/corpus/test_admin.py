import pytest

from tests.samples import collect, retweet, tweet
from tweetsearch.corpus import admin
from tweetsearch.corpus.models import Tweet

pytestmark = pytest.mark.django_db


def test_lists_count_only_so_far_and_take_few_queries(
    admin_client, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(admin, "MAX_COUNTED", 150)
    collect([f"Tweet number {n}" for n in range(200)])
    for model in ("tweet", "account"):
        with django_assert_max_num_queries(6):
            page = admin_client.get(f"/admin/corpus/{model}/")
        assert page.context["cl"].result_count == 150


@pytest.mark.parametrize(
    ("model", "query", "count"),
    [("tweet", "t2", 1), ("tweet", "high tide", 1), ("account", "@USER1", 1)],
)
def test_search(admin_client, model, query, count):
    collect(["High tide at noon", "The tide is high"])
    page = admin_client.get(f"/admin/corpus/{model}/", {"q": query})
    assert page.context["cl"].result_count == count


def test_a_tweet_can_be_seen_but_not_changed(admin_client):
    collect([retweet(2, tweet(1, "High tide"))])
    address = f"/admin/corpus/tweet/{Tweet.objects.get(listed=True).pk}"
    assert "High tide" in admin_client.get(f"{address}/change/").text
    assert admin_client.post(f"{address}/change/", {"text": "Low"}).status_code == 403
    assert admin_client.post(f"{address}/delete/", {"post": "yes"}).status_code == 403
