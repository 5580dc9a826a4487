import re

import pytest

from tests.samples import collect, retweet, tweet
from tests.study.studies import REMARKS, launched, new_rater, page_of
from tweetsearch.corpus.models import Snapshot
from tweetsearch.study import schedule
from tweetsearch.study.views import comparing


def both_ways_round(client, study):
    """The one comparison, as two raters with opposite sides get it, less their secrets."""
    raters = new_rater(study), new_rater(study)
    assert {schedule.steps(rater)[0].left for rater in raters} == {0, 1}
    pages = [client.get(page_of(rater, 1)).text.replace(rater.token, "") for rater in raters]
    return [re.sub(r'(name="(csrfmiddlewaretoken|ticket)") value="[^"]*"', r"\1", p) for p in pages]


def make_tweets_alike():
    alike = {"text": "storm", "author": "kit", "created_at": None, "followers": 1}
    Snapshot.objects.update(**alike)
    comparing._sides.cache_clear()


@pytest.mark.parametrize("baseline", ["newest", "newest-distinct", "most-retweeted", "lexrank"])
def test_only_the_tweets_tell_the_sides_apart(client, coast, baseline):
    study = launched(coast, queries="storm", baseline=baseline)
    assert len(set(both_ways_round(client, study))) == 2
    make_tweets_alike()
    assert len(set(both_ways_round(client, study))) == 1


def test_the_same_holds_with_similar_results_on_both_sides(client, coast):
    study = launched(coast, queries="storm", mode="blind-similar")
    pages = both_ways_round(client, study)
    assert pages[0].count("show similar results") == 6
    assert pages[0].count("<article") > 6
    Snapshot.objects.filter(study_slot__neighbour__gt=0).delete()  # How many is up to the tweet.
    make_tweets_alike()
    assert len(set(both_ways_round(client, study))) == 1


def test_paper_mode_gives_the_summary_away_and_says_so(client, staff_client, coast):
    study = launched(coast, queries="storm", mode="paper")
    make_tweets_alike()
    first, second = both_ways_round(client, study)
    assert first != second
    assert first.count("show similar results") == 3
    report = staff_client.get(study.report_url).text
    assert "raters could tell the systems apart" in report
    assert "raters were not blind" in report


def test_no_page_of_a_raters_names_the_study_or_a_system(client, study):
    for address in study.join_url, page_of(new_rater(study), 1):
        page = client.get(address).text
        assert not re.search("pilot|coverage|newest|baseline|summary|/studies", page, re.IGNORECASE)


def cards(page):
    """Each side's cards, with everything that a tweet says about itself blanked."""
    blanked = re.sub(r'colour-\d|datetime="[^"]*"|title="[^"]*"|</?mark>', "", page)
    sides = blanked.partition("List A")[2].partition("footnote")[0].split("List B")
    return [
        {re.sub(r">[^<]+<", "><", card) for card in re.findall("<article.*?</article>", side, re.S)}
        for side in sides
    ]


@pytest.mark.parametrize("mode", ["blind", "blind-similar"])
@pytest.mark.parametrize("baseline", ["newest", "newest-distinct", "most-retweeted", "longest"])
def test_retweets_do_not_tell_the_sides_apart(client, db, baseline, mode):
    news = [
        tweet(number, f"The storm {remark}", followers=900, author_name="Kit")
        for number, remark in enumerate(REMARKS[:5], 1)
    ]
    copies = [
        retweet(10, news[0], followers=3),
        tweet(11, f"RT @user2: {news[1].text}", followers=4),
        tweet(12, f"RT @user11: RT @user3: {news[2].text}"),
    ]
    study = launched(collect(news + copies), queries="storm", baseline=baseline, mode=mode)
    page = client.get(page_of(new_rater(study), 1)).text
    assert not re.search(r"RT |@user1\d", page)
    first, second = cards(re.sub("<details>.*?</details>", "", page, flags=re.S))
    assert first == second
    assert len(first) == 1
