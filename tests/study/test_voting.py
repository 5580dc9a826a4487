import time

import pytest
from django.db import IntegrityError

from tests.study.studies import launched, new_rater, page_of, press
from tests.visitors import hidden_fields
from tweetsearch.study import rating, schedule, stimuli
from tweetsearch.study.models import Vote
from tweetsearch.study.roster import roster


@pytest.fixture
def rater(study):
    return new_rater(study)


def test_a_vote_is_for_the_system_whose_tweets_were_on_that_side(client, study, rater):
    for step in schedule.steps(rater):
        list_a = client.get(page_of(rater, step.number)).text.partition("List B")[0]
        summary, _ = stimuli.load([step.pair])[0]
        is_summary = all(f"@{result.tweet.author}<" in list_a for result in summary)
        press(client, rater, step.number, "left")
        assert rater.votes.get(pair=step.pair).choice == ("system" if is_summary else "baseline")
    assert sorted(rater.votes.values_list("left", flat=True)) == [0, 0, 1, 1]


def test_the_time_taken_is_stored(client, rater, monkeypatch):
    form = hidden_fields(client.get(page_of(rater, 1)).text)
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    client.post(page_of(rater, 1), form | {"answer": "tie"})
    assert Vote.objects.get().seconds == pytest.approx(600, abs=30)


def test_a_replay_neither_adds_a_vote_nor_undoes_a_correction(client, rater):
    form = press(client, rater, 1, "left")
    assert "already answered" not in client.post(page_of(rater, 1), form, follow=True).text
    assert "You chose “A is better”" in client.get(page_of(rater, 1)).text
    press(client, rater, 1, "right")
    client.post(page_of(rater, 1), form)
    assert Vote.objects.get().answer == "right"


def test_a_second_tab_is_told_that_the_first_has_answered(client, rater):
    stale = hidden_fields(client.get(page_of(rater, 1)).text) | {"answer": "right"}
    press(client, rater, 1, "left")
    assert "already answered" in client.post(page_of(rater, 1), stale, follow=True).text
    assert Vote.objects.get().answer == "left"


def test_the_database_refuses_a_second_vote(client, rater):
    press(client, rater, 1, "left")
    copy = Vote.objects.get()
    copy.pk = None
    with pytest.raises(IntegrityError):
        copy.save()


def test_a_form_counts_only_on_its_own_page(client, rater):
    form = press(client, rater, 1, "left")
    assert client.post(page_of(rater, 2), form).status_code == 400
    assert Vote.objects.count() == 1


def test_a_tie_needs_a_study_that_allows_it(client, coast):
    address = page_of(new_rater(launched(coast, allow_ties=False)), 1)
    page = client.get(address).text
    assert "No difference" not in page
    assert client.post(address, hidden_fields(page) | {"answer": "tie"}).status_code == 400


def test_the_code_comes_only_at_the_end(client, study, rater):
    for number in 1, 2, 3, 4:
        page = client.get(page_of(rater, 4 if number < 4 else 5), follow=True).text
        assert f"Comparison {number} of 4" in page
        assert study.completion_code not in page
        press(client, rater, number, "skip")
    page = client.get(rater.get_absolute_url()).text
    assert study.completion_code in page
    assert "report" not in page


def test_a_closed_study_says_so_and_takes_no_votes(client, staff_client, study, rater):
    form = hidden_fields(client.get(page_of(rater, 1)).text) | {"answer": "left"}
    staff_client.post(f"/studies/{study.pk}/close")
    assert "This study is closed" in client.post(page_of(rater, 1), form, follow=True).text
    assert "This study is closed" in client.post(study.join_url, {"agree": ""}).text
    assert (Vote.objects.count(), study.raters.count()) == (0, 1)
    staff_client.post(f"/studies/{study.pk}/reopen")
    client.post(page_of(rater, 1), form)
    assert Vote.objects.count() == 1


@pytest.mark.parametrize("obeys", [True, False])
def test_an_attention_check_is_passed_by_doing_as_it_says(client, coast, obeys):
    study = launched(coast, queries="storm", checks=1)
    for rater in new_rater(study), new_rater(study):
        press(client, rater, 1, "tie")
        asks_for_a = "choose “A is better”" in client.get(page_of(rater, 2)).text
        press(client, rater, 2, "left" if asks_for_a == obeys else "right")
    assert [(each.checks_seen, each.checks_passed) for each in roster(study)] == [(1, obeys)] * 2


def test_a_failed_check_cannot_be_corrected(client, coast):
    study = launched(coast, queries="storm", checks=1)
    press(client, rater := new_rater(study), 1, "tie")
    right = "left" if "choose “A is better”" in client.get(page_of(rater, 2)).text else "right"
    press(client, rater, 2, "tie")
    assert 'name="answer"' not in client.get(page_of(rater, 2)).text
    press(client, rater, 2, right)
    assert [(each.checks_seen, each.checks_passed) for each in roster(study)] == [(1, 0)]


def test_a_vote_that_crosses_a_withdrawal_is_not_kept(rater):
    step = schedule.steps(rater)[0]
    rating.withdraw(rater)
    assert not rating.answer(rater, step, "left", revision=0, seconds=1)
    assert not Vote.objects.exists()


def test_a_vote_and_the_next_page_take_seven_queries(client, study, django_assert_num_queries):
    raters = [new_rater(study) for _ in range(3)]
    for number in 1, 2, 3, 4:
        press(client, raters[0], number, "left")
    form = hidden_fields(client.get(page_of(raters[2], 1)).text) | {"answer": "left"}
    with django_assert_num_queries(7):
        assert "Comparison 2" in client.post(page_of(raters[2], 1), form, follow=True).text
