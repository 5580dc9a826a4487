"""The open link, consent, declining and withdrawing."""

import pytest
from django.test import Client
from django.utils.html import escape

from tests.study.studies import new_rater, page_of, press
from tweetsearch.study import rating
from tweetsearch.study.models import Rater, Vote

AGREE = {"agree": ""}


def test_looking_or_declining_stores_nobody(client, study):
    assert "Taking part is voluntary" in client.get(study.join_url).text
    assert "You have declined" in client.post(study.join_url, {"decline": ""}).text
    assert not Rater.objects.exists()


def test_a_double_click_on_consent_makes_one_rater(client, study):
    client.get(study.join_url)
    twin = Client()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    assert client.post(study.join_url, AGREE).url == twin.post(study.join_url, AGREE).url
    assert Rater.objects.get().consented_at


def test_the_open_link_resumes_in_the_same_browser(client, study):
    client.post(study.join_url, AGREE)
    rater = Rater.objects.get()
    press(client, rater, 1, "left")
    assert client.get(study.join_url, follow=True).redirect_chain[-1][0] == page_of(rater, 2)
    assert client.cookies["rater"]["max-age"] > 30 * 24 * 3600


def test_a_participant_id_resumes_in_any_browser_and_only_its_own_rater(client, study):
    first = client.post(f"{study.join_url}?PROLIFIC_PID=5f3a", AGREE).url
    assert Client().get(f"{study.join_url}?PROLIFIC_PID=5f3a").url == first
    assert client.post(f"{study.join_url}?PROLIFIC_PID=77b1", AGREE).url != first
    assert [rater.participant for rater in study.raters.all()] == ["5f3a", "77b1"]


def test_an_id_that_was_never_filled_in_is_refused(client, study):
    response = client.get(study.join_url, {"PROLIFIC_PID": "{{%PROLIFIC_PID%}}"})
    assert (response.status_code, "link is incomplete" in response.text) == (400, True)


def test_no_tweets_are_shown_before_consent(client, study):
    (rater,) = rating.invite(study, 1)
    client.post(rater.get_absolute_url(), {"decline": ""})
    assert "Before you start" in client.get(page_of(rater, 1), follow=True).text
    assert Rater.objects.get().declined_at
    assert "Comparison 1 of 4" in client.post(rater.get_absolute_url(), AGREE, follow=True).text


def test_withdrawing_deletes_the_votes_for_good(client, study):
    rater = new_rater(study)
    form = press(client, rater, 1, "left")
    page = client.post(f"{rater.get_absolute_url()}/withdraw", follow=True).text
    client.post(page_of(rater, 1), form)
    assert "You have withdrawn" in page
    assert not Vote.objects.exists()


def test_a_full_study_says_so(client, study, monkeypatch):
    monkeypatch.setattr(rating, "MAX_RATERS", 1)
    new_rater(study)
    assert "This study is full" in client.post(study.join_url, AGREE).text


@pytest.mark.parametrize("consented", [True, False])
def test_a_participant_is_remembered_by_the_link_without_its_parameters(client, study, consented):
    client.get(link := f"{study.join_url}?PROLIFIC_PID=5f3a")
    if consented:
        client.post(link, AGREE)
    assert client.post(study.join_url, AGREE).url == Client().get(link).url
    assert Rater.objects.get().participant == "5f3a"


def test_another_browser_is_asked_for_the_id_once_a_study_has_participants(client, study):
    assert "Prolific ID" not in Client().get(study.join_url).text
    client.post(f"{study.join_url}?PROLIFIC_PID=5f3a", AGREE)
    assert "Prolific ID" in Client().get(study.join_url).text
    assert "Prolific ID" not in Client().get(f"{study.join_url}?PROLIFIC_PID=77b1").text


def typed(participant, **more):
    return AGREE | {"PROLIFIC_PID": participant} | more


def test_a_typed_id_resumes_with_the_highlighted_button(client, study):
    own = Client().post(f"{study.join_url}?PROLIFIC_PID=5f3a", AGREE).url
    assert client.get(study.join_url).text.count("<form") == 1
    assert client.post(study.join_url, typed(" 5f3a ")).url == own
    assert Rater.objects.count() == 1


def test_an_unknown_id_is_questioned_and_not_remembered(client, study):
    own = Client().post(f"{study.join_url}?PROLIFIC_PID=5f3a", AGREE).url
    assert "That is not an ID" in client.post(study.join_url, typed("5f 3a")).text
    assert "Nobody has taken part with" in client.post(study.join_url, typed("5f3b")).text
    assert "Nobody has" in client.post(study.join_url, typed("5f3c", confirmed="5f3b")).text
    assert "Enter your Prolific ID" in client.get(study.join_url).text
    assert client.post(study.join_url, typed("5f3a", confirmed="5f3c")).url == own
    assert Rater.objects.count() == 1


def test_a_confirmed_id_can_still_be_corrected(client, study):
    own = client.post(study.join_url, typed("77b2", confirmed="77b2")).url
    press(client, Rater.objects.get(), 1, "left")
    change = f"{study.join_url}?change&PROLIFIC_PID=77b2"
    assert escape(change) in client.get(own, follow=True).text
    assert 'value="77b2"' in client.get(change).text
    for _ in range(2):  # A double click.
        assert client.post(change, typed("77b1", confirmed="77b1")).url == own
    assert client.get(study.join_url).url == own
    assert [(each.participant, each.votes.count()) for each in Rater.objects.all()] == [("77b1", 1)]
