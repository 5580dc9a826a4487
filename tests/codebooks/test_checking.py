import pytest
from sklearn.metrics import cohen_kappa_score

from tests.codebooks.flights import (
    HTMX,
    answer_all,
    draw,
    flights,
    invite,
    load_codes,
    matching,
    press,
    said,
    shares,
    sizes,
    truth,
)
from tests.samples import load
from tweetsearch.codebooks.models import Check, Invitation


def stern(text):
    """A coder who never hears praise."""
    return truth(text).replace("praise", "delays")


def intervals(client, **search):
    return [(code["low"], code["high"]) for code in shares(client, **search)["codes"]]


@pytest.fixture
def checked(topic, staff_client, client):
    check = draw(staff_client, topic, 60)
    answer_all(client, check, invite(staff_client, check))
    return check


def test_until_it_is_checked_a_share_is_a_guess(topic, client):
    found = shares(client)
    assert found["checked"] == 0
    assert intervals(client) == [(None, None)] * 3
    assert "guess" in said(client.get("/codebooks/facets", headers=HTMX))


def test_a_check_gives_intervals_that_hold_the_truth(checked, client):
    found = shares(client)
    assert (found["checked"], found["kappa"], found["caution"]) == (60, 1, None)
    for code, true in zip(found["codes"], (1 / 2, 1 / 3, 1 / 6), strict=True):
        assert true - 0.1 < code["low"] < true < code["high"] < true + 0.1
    assert "1 coder coded 60 of these tweets" in found["methods"]


def test_a_check_corrects_the_model_and_does_not_teach_it(topic, staff_client, client):
    check = draw(staff_client, topic, 60)
    answer_all(client, check, invite(staff_client, check), lambda text: "bags")
    found, drawn = shares(client), {item.external_id for item in check.sample()}
    assert matching(client, "code.topic:bags") == drawn | {f"t{n}" for n in range(60)}
    # All but the six examples of the other codes.
    assert found["codes"][0]["share"] == pytest.approx(114 / 120)
    assert "too seldom" in found["caution"]


def test_mending_the_checked_tweets_does_not_flatter_the_model(topic, staff_client, client):
    check = draw(staff_client, topic, 100)
    answer_all(client, check, invite(staff_client, check), stern)
    before = shares(client)
    untaught = [item for item in check.sample() if not item.external_id.endswith("0")]
    load_codes(staff_client, topic, [(item.external_id, stern(item.text)) for item in untaught])
    after = shares(client)
    assert before["kappa"] == after["kappa"] < 0.9
    assert before["codes"] == after["codes"]


def test_kappa_between_coders_and_what_they_confuse(topic, staff_client, client):
    check = draw(staff_client, topic, 100)
    answer_all(client, check, invite(staff_client, check, "Ann"))
    answer_all(client, check, invite(staff_client, check, "Bo"), stern)
    texts = [item.text for item in check.sample()]
    kappa = cohen_kappa_score(list(map(truth, texts)), list(map(stern, texts)))
    assert "Ann" not in said(client.get(check.get_absolute_url()))
    page = said(staff_client.get(check.get_absolute_url()))
    assert f"Ann and Bo : {kappa:.2f} on 100 tweets" in page
    assert (
        f"“ delays ” against “ praise ”: {list(map(truth, texts)).count('praise')} tweets" in page
    )


def test_a_check_covers_parts_of_its_search_and_nothing_more(topic, staff_client, client):
    check = draw(staff_client, topic, 60, q="col.airline:skua")
    answer_all(client, check, invite(staff_client, check))
    assert intervals(client, q="col.airline:skua")[0][0]
    assert intervals(client, q="col.airline:skua -col.label:praise")[0][0]
    for query, why in {
        "": "does not cover",
        "col.airline:tern": "does not cover",
        "col.airline:skua col.label:praise": "it takes 30",
        "col.airline:skua code.topic:bags": "chooses tweets by their codes",
    }.items():
        assert intervals(client, q=query) == [(None, None)] * 3
        assert why in shares(client, q=query)["basis"]


def test_later_tweets_are_coded_but_not_covered(checked, client):
    load(flights(500, (1, 2, 3)))
    assert sizes(client) == {"bags": 61, "delays": 42, "praise": 23}
    assert "does not cover" in shares(client)["basis"]
    assert intervals(client, q="until:2024-03-12T09:00")[0][0]


def test_a_new_code_ends_a_check_but_a_merge_does_not(checked, staff_client):
    edit, (bags, delays, _) = f"/codebooks/{checked.codebook_id}/codes", checked.codebook.codes
    staff_client.post(edit, {"do": "merge", "code": delays.pk, "target": bags.pk})
    assert intervals(staff_client)[0][0] > 0.7
    staff_client.post(edit, {"do": "add", "name": "food"})
    assert "a code was added" in shares(staff_client)["basis"]


def test_a_check_cannot_be_drawn_by_its_own_codes(topic, staff_client):
    assert draw(staff_client, topic, q="code.topic:bags") is None


def test_a_double_click_draws_one_check(topic, staff_client):
    for _ in range(2):
        staff_client.post(f"/codebooks/{topic.pk}/checks", {"size": 40, "once": "a", "myself": 1})
    assert (Check.objects.get().sample().count(), Invitation.objects.count()) == (40, 1)


def test_a_coder_sees_only_the_sample_until_revoked(topic, staff_client, client):
    topic.collection.public = False
    topic.collection.save()
    check = draw(staff_client, topic)
    link = invite(staff_client, check)
    page = client.get(link).content.decode()
    assert not any(word in page for word in ("Coast", "Skua", "Tern", "guess", "/search?"))

    first = press(client, link, "bags")
    press(client, link, "Undo")
    assert press(client, link, truth) == first == check.sample()[0].text
    other = draw(staff_client, topic).sample()[0]
    refused = client.post(link, {"tweet": other.pk, "code": topic.codes[0].pk}, follow=True)
    assert "no longer there" in said(refused)

    staff_client.post(
        f"/codebooks/checks/{check.pk}/coders", {"revoke": Invitation.objects.get().pk}
    )
    assert client.get(link).status_code == 404
    assert "1 of 40" in said(client.get(invite(staff_client, check)))
