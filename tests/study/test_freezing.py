"""Launching, and what can and cannot change the lists afterwards."""

import hashlib
import json

from tests.samples import load, run_jobs, tweet
from tests.study.studies import downloaded, form_data, launched, new_rater, page_of, vote
from tweetsearch.corpus.copying.snapshots import REDACTED_TEXT
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.removing import removal
from tweetsearch.jobs.models import Job
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search
from tweetsearch.study import exports, freezing, stimuli
from tweetsearch.study.models import Study, Vote


def test_launching_twice_is_one_job(staff_client, coast):
    address = staff_client.post("/studies/new", form_data(coast, queries="storm\nkraken")).url
    run_jobs()
    for _ in range(2):
        staff_client.post(f"{address}/launch")
    assert Job.objects.unfinished().count() == 1
    run_jobs()
    study = Study.objects.get()
    assert (study.state, study.job.done) == ("open", study.job.total)
    assert [pair.query for pair in study.pairs.all()] == ["storm"]


def test_a_study_of_nothing_does_not_launch(staff_client, coast):
    study = Study.objects.create(collection=coast, queries="kraken")
    freezing.start(study, launch=True)
    run_jobs()
    assert "nothing to compare" in staff_client.get(study.get_absolute_url()).text


def test_imports_edits_and_repeated_jobs_change_nothing(study, staff_client, coast):
    before = stimuli.as_json(study)
    load([tweet(99, "The storm is back, and newer than ever")])
    staff_client.post(f"/studies/{study.pk}/edit", form_data(coast, queries="ferry"))
    staff_client.post(f"/studies/{study.pk}/launch")
    freezing.start(study, launch=True)
    run_jobs()
    assert stimuli.as_json(study) == before


def test_the_export_can_be_checked_against_its_hash(coast, staff_client):
    study = launched(coast, mode="paper")
    exported = json.loads(downloaded(staff_client.get(f"/studies/{study.pk}/stimuli.json")))
    text = json.dumps(exported["pairs"], sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(text.encode()).hexdigest() == exported["sha256"]
    assert (exported["seed"], exported["options"]["coverage"]["epsilon"]) == (7, 0.2)
    assert launched(coast, mode="paper").digest == study.digest


def test_similar_results_are_frozen_as_the_search_page_gives_them(coast):
    study = launched(coast, queries="storm", mode="blind-similar", baseline="most-retweeted")
    for results in stimuli.load([study.pairs.get()])[0]:
        assert any(result.similar for result in results)
        for result in results:
            _, neighbours = summaries.similar(Search("storm", [coast]), result.tweet.id)
            assert result.similar == [neighbour.tweet for neighbour in neighbours]


def test_a_removed_tweet_is_redacted(study, staff_client):
    removal.remove_tweet("t8")
    page = staff_client.get(f"/studies/{study.pk}/lists/1").text
    assert REDACTED_TEXT in page
    assert "user8" not in page
    assert not exports.stimuli_json(study)["intact"]
    assert "redacted them in 1 place" in staff_client.get(study.report_url).text


def test_a_study_outlives_its_collection(study, coast, client, staff_client):
    vote(study, "ssbs")
    removal.delete_collection(coast)
    assert client.get(page_of(new_rater(study), 1)).text.count("<article") == 6
    assert "on the collection “Coast”" in staff_client.get(study.report_url).text


def test_deleting_a_study_deletes_its_tweets_and_votes(study, coast, staff_client):
    other = launched(coast, queries="storm")
    vote(study, "ssbs")
    staff_client.post(f"/studies/{study.pk}/delete")
    assert list(Study.objects.all()) == [other]
    assert (Snapshot.objects.count(), Vote.objects.count()) == (6, 0)


def test_a_removal_reaches_a_page_that_raters_have_seen(coast, client):
    address = page_of(new_rater(launched(coast, queries="storm")), 1)
    assert "user8" in client.get(address).text
    removal.remove_tweet("t8")
    assert "user8" not in client.get(address).text
