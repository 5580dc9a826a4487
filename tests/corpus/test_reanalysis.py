import pytest

from tests.corpus.contents import contents, found
from tests.samples import collect, load, retweet, tweet
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.jobs.running import claim, execute
from tweetsearch.search.searches import Search

pytestmark = pytest.mark.django_db

FERRY = tweet(1, "The ferry is cancelled until the wind drops", lang="en")


@pytest.fixture
def before(monkeypatch):
    """What a collection held, before it was made to look as an earlier version left it."""
    monkeypatch.setattr(reanalysis, "BATCH_SIZE", 1)
    collect([FERRY, retweet(2, FERRY), retweet(3, tweet(9, "Only retweeted"))])
    held = contents("Coast")
    Tweet.objects.update(features=b"", language=None)
    Collection.objects.update(analysis="0.0")
    return held


def test_a_worker_rebuilds_what_is_derived(before):
    reanalysis.start()
    reanalysis.start()
    job = reanalysis.job_for(Collection.objects.all())
    assert not reanalysis.is_under_way()
    assert claim(job)
    assert reanalysis.is_under_way()
    execute(job)
    assert (job.state, job.done, job.total) == ("done", 4, 4)
    assert contents("Coast") == before
    assert not reanalysis.outdated()
    assert reanalysis.job_for(Collection.objects.all()) is None


def test_it_stays_searchable_and_resumes_where_it_stopped(before):
    def stop_in_the_third(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reanalysis.resume(Collection.objects.get(), stop_in_the_third)
    collection = reanalysis.outdated().get()
    assert found("ferry") == {"t1", "t2"}
    assert Search("lang:en from:user1", [collection]).tweets().count() == 1
    reports = []
    reanalysis.resume(collection, lambda done, total: reports.append(done))
    assert reports == [3, 4]
    assert contents("Coast") == before


def test_an_import_neither_hides_the_old_analysis_nor_is_analysed_twice(before):
    load([tweet(5, "A new tweet")])
    reports = []
    reanalysis.resume(reanalysis.outdated().get(), lambda done, total: reports.append(done))
    assert reports == [2, 3, 4, 5]
    assert not Tweet.objects.filter(language=None)
