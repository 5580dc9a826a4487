"""Invitations, and the researcher's forms sent twice."""

from tests.study.studies import form_data, new_rater
from tests.visitors import hidden_fields
from tweetsearch.jobs.models import Job
from tweetsearch.study import rating
from tweetsearch.study.models import Study


def test_a_double_click_creates_one_study(staff_client, coast):
    form = hidden_fields(staff_client.get("/studies/new").text) | form_data(coast)
    first, second = (staff_client.post("/studies/new", form).url for _ in range(2))
    assert (first, Study.objects.count(), Job.objects.count()) == (second, 1, 1)
    assert staff_client.post("/studies/new", form | {"name": "After going back"}).url != first


def test_a_double_click_invites_once_and_a_second_visit_again(staff_client, study):
    for expected in 3, 6:
        form = hidden_fields(staff_client.get(study.get_absolute_url()).text) | {"count": 3}
        for _ in range(2):
            staff_client.post(f"/studies/{study.pk}/invite", form)
        assert study.raters.count() == expected


def test_a_double_click_on_delete_ends_on_the_list(staff_client, study):
    assert {staff_client.post(f"/studies/{study.pk}/delete").url for _ in range(2)} == {"/studies"}


def test_only_an_unused_invitation_can_be_deleted(client, staff_client, study):
    (unused,), used = rating.invite(study, 1), new_rater(study)
    for number in 1, 1, 2:
        page = staff_client.post(f"/studies/{study.pk}/raters/{number}/delete", follow=True).text
    assert "That link has been used" in page
    assert client.get(unused.get_absolute_url()).status_code == 404
    assert [rater.name for rater in (used, new_rater(study))] == ["R2", "R3"]
