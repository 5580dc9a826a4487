import json

import pytest

from tests.samples import load, retweet, run_jobs, tweet
from tests.study.studies import downloaded, form_data, launch, new_rater, page_of, upload, vote
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.removing import removal
from tweetsearch.study import exports, stimuli
from tweetsearch.study.models import Study

IDS = {"storm": ["t3", "t1", "t2", "t4"], "ferry": ["t9", "t12", "t10"]}
TEXTS = {query: [f"Point {n} on the <b>{query}</b>." for n in (1, 2, 3)] for query in IDS}


@pytest.fixture
def draft(staff_client, coast):
    staff_client.post("/studies/new", form_data(coast, queries="storm\nferry"))
    run_jobs()
    return Study.objects.get()


def frozen(study, name, field="id"):
    return {
        pair["item"]: [result[field] for result in pair["lists"][name]]
        for pair in stimuli.as_json(study)
    }


def test_the_queries_come_with_all_their_matches(staff_client, draft):
    lines = downloaded(staff_client.get(f"/studies/{draft.pk}/queries.jsonl")).splitlines()
    storm, ferry = map(json.loads, lines)
    assert (storm["topic"], storm["size"], ferry["topic"]) == ("storm", 3, "ferry")
    assert [each["id"] for each in ferry["tweets"]] == [f"t{n}" for n in range(9, 17)]


def test_uploaded_ids_are_frozen_hashed_and_voted_on(staff_client, draft):
    upload(staff_client, draft, "Mine", {"STORM ": IDS["storm"], "ferry": IDS["ferry"]})
    launch(staff_client, draft)
    assert frozen(draft, "Mine") == {query: ids[:3] for query, ids in IDS.items()}
    assert exports.stimuli_json(draft)["intact"]
    vote(draft, "sb")
    assert [row[2] for row in sorted(list(exports.vote_rows(draft, everyone=True))[1:])] == [
        "newest",
        "Mine",
    ]
    report = staff_client.get(draft.report_url).text
    assert "“Mine” (lists supplied by the researchers)" in report
    assert "Raters were blind" in report
    removal.remove_tweet("t3")
    assert frozen(draft, "Mine")["storm"] == ["", "t1", "t2"]


def test_the_original_of_a_matching_retweet_may_be_named(staff_client, draft):
    load([retweet(91, tweet(90, "A storm that no file lists"))])
    upload(staff_client, draft, "Mine", IDS | {"storm": ["t90", "t91", "t1", "t2"]})
    assert frozen(draft, "Mine")["storm"] == ["t90", "t1", "t2"]


@pytest.mark.parametrize(
    ("lists", "named"),
    [
        ({"storm": IDS["storm"]}, "“Mine” has no list for it"),
        (IDS | {"ferry": ["t9", "t1", "t10", "t11", "nope"]}, "no match has “t1”, “nope”"),
    ],
)
def test_a_fault_is_named_and_stops_the_launch_until_mended(staff_client, draft, lists, named):
    upload(staff_client, draft, "Mine", lists)
    assert named in staff_client.get(draft.get_absolute_url()).text
    launch(staff_client, draft)
    assert (draft.state, named in draft.job.error) == ("draft", True)
    upload(staff_client, draft, "mine", IDS)
    launch(staff_client, draft)
    assert (draft.state, draft.systems) == ("open", ("Mine", "newest"))


def test_short_lists_and_strange_queries_are_named(staff_client, draft):
    upload(staff_client, draft, "Mine", IDS | {"ferry": ["t9"], "kraken": []})
    page = staff_client.get(draft.get_absolute_url()).text
    assert "Short list: “Mine” gave 1 of 3" in page
    assert "no such query: “kraken”" in page
    assert "no such query: “kraken”" in staff_client.get(draft.get_absolute_url()).text
    launch(staff_client, draft)
    assert [pair.length for pair in draft.pairs.all()] == [3, 1]


def test_prose_against_tweets_is_not_blind(client, staff_client, draft):
    upload(staff_client, draft, "Writer", TEXTS, key="texts")
    assert "could tell the systems apart" in staff_client.get(draft.get_absolute_url()).text
    launch(staff_client, draft)
    page = client.get(page_of(new_rater(draft), 1)).text
    assert ("Point 2 on the &lt;b&gt;" in page, "Writer" in page) == (True, False)
    report = staff_client.get(draft.report_url).text
    assert "“Writer” showed prose where the other showed tweets, so raters could tell" in report
    assert "Raters were blind" not in report


def test_two_uploads_of_prose_are_blind_and_leave_nothing_behind(staff_client, draft):
    upload(staff_client, draft, "Writer", TEXTS, key="texts")
    upload(staff_client, draft, "Poet", dict.fromkeys(IDS, ("Sea", "Wind", "Rain")), 1, "texts")
    launch(staff_client, draft)
    assert frozen(draft, "Writer", "text") == TEXTS
    assert "Raters were blind" in staff_client.get(draft.report_url).text
    assert Snapshot.objects.count() == 12


def test_prose_cannot_have_similar_results(staff_client, coast, draft):
    upload(staff_client, draft, "Writer", TEXTS, key="texts")
    changes = {"queries": "storm", "system": "Writer", "mode": "blind-similar"}
    staff_client.post(f"/studies/{draft.pk}/edit", form_data(coast, **changes))
    run_jobs()
    assert "have no similar results" in staff_client.get(draft.get_absolute_url()).text


def test_a_removal_reaches_a_tweet_that_was_uploaded_as_text(staff_client, draft):
    quoted = "The storm closes the harbour road until Friday morning"
    upload(staff_client, draft, "Writer", TEXTS | {"storm": [quoted, "Calm."]}, key="texts")
    removal.remove_tweet("t1")
    assert not Snapshot.objects.filter(text=quoted).exists()
    staff_client.post(f"/studies/{draft.pk}/delete")
    assert not Snapshot.objects.exists()


@pytest.mark.parametrize(
    "name", ["Coverage", "Coverage summary", "Newest first", "tie", "N/A", "x" * 41]
)
def test_a_name_that_the_votes_could_not_bear_is_refused(staff_client, draft, name):
    assert "name" in upload(staff_client, draft, name, IDS).context["form"].errors


def test_a_launched_study_takes_no_upload(staff_client, study):
    upload(staff_client, study, "Mine", IDS)
    assert (study.system, study.uploads.count()) == ("coverage", 0)


def test_one_name_cannot_take_both_sides(staff_client, draft):
    upload(staff_client, draft, "Mine", IDS)
    digest = draft.uploads.get().digest
    refused = upload(staff_client, draft, "mine", TEXTS, role=1, key="texts")
    assert "“Mine” is already the other side" in refused.text
    assert (draft.systems, draft.uploads.get().digest) == (("Mine", "newest"), digest)


def test_a_list_may_be_longer_than_a_query_can_have_variables(staff_client, draft):
    upload(staff_client, draft, "Mine", IDS | {"storm": [f"t{n}" for n in range(1, 260_000)]})
    assert frozen(draft, "Mine")["storm"] == ["t1", "t2", "t3"]
    assert "and 259,891 more" in draft.pairs.first().remark


def test_millions_of_ids_are_refused(staff_client, draft):
    refused = upload(staff_client, draft, "Mine", {"storm": [7] * 2_000_001})
    assert "more than 2,000,000 ids" in refused.text


def test_a_long_name_fits_a_phone(staff_client, draft, live_server, new_page):
    upload(staff_client, draft, "W" * 40, IDS)
    launch(staff_client, draft)
    vote(draft, "sb"), vote(draft, "st")
    page = new_page(viewport={"width": 320, "height": 640})
    session = {"name": "sessionid", "value": staff_client.cookies["sessionid"].value}
    page.context.add_cookies([session | {"url": live_server.url}])
    for address in draft.report_url, draft.get_absolute_url(), f"/studies/{draft.pk}/lists/1":
        page.goto(live_server.url + address)
        assert "W" * 40 in page.content()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
