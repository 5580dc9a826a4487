from tests.codebooks.flights import (
    HTMX,
    flights,
    load_codes,
    matching,
    press,
    said,
    sizes,
    soup,
    truth,
)
from tests.samples import load, retweet, tweet
from tweetsearch.codebooks.models import Answer


def teach(codebook):
    return f"/codebooks/{codebook.pk}/teach"


def recode(client, codebook, tweet_id, name, **options):
    """As a card on the page of all results does."""
    cards = soup(client.get("/search", {"view": "all", "q": f"from:user{tweet_id[1:]}"}))
    fields = {
        "tweet": cards.select_one("[data-codes-of]")["data-codes-of"],
        "code": codebook.code_set.get(name=name).pk,
    }
    return client.post(f"/codebooks/{codebook.pk}/recode", fields, **options)


def colleague(client, django_user_model, name):
    signed_in = type(client)()
    signed_in.force_login(django_user_model.objects.create_user(name, is_staff=True))
    return signed_in


def test_a_few_answers_code_everything(untaught, staff_client):
    asked = [press(staff_client, teach(untaught), truth) for _ in range(25)]
    assert len(set(asked)) == 25
    assert sizes(staff_client) == {"bags": 60, "delays": 40, "praise": 20}
    rows = soup(staff_client.get(teach(untaught))).select(".so-far tbody td:last-child")
    assert [cell.text for cell in rows] == ["50%", "33%", "17%"]


def test_it_asks_about_the_doubtful_tweet(topic, staff_client):
    load([tweet(900, "luggage suitcase delayed waiting")])
    assert press(staff_client, teach(topic), "Skip") == "luggage suitcase delayed waiting"


def test_a_skip_moves_on_and_undo_comes_back(untaught, staff_client):
    first = press(staff_client, teach(untaught), "Skip")
    second = press(staff_client, teach(untaught), "bags")
    assert second != first
    press(staff_client, teach(untaught), "Undo")
    assert press(staff_client, teach(untaught), "Undo") == second
    assert not Answer.objects.exists()
    assert press(staff_client, teach(untaught), "bags") == first


def test_forms_that_are_sent_twice_act_once(topic, staff_client):
    for _ in range(2):
        recode(staff_client, topic, "t1", "praise")
    assert Answer.objects.count() == 13
    last = Answer.objects.last()
    for _ in range(2):
        staff_client.post(teach(topic), {"undo": last.pk})
    assert Answer.objects.count() == 12


def test_a_recoded_card_changes_a_cached_search_at_once(topic, staff_client):
    def count():
        return staff_client.get("/api/search?q=from:user1 code.topic:praise").json()["matches"]

    assert count() == 0
    assert "Topic : praise" in said(recode(staff_client, topic, "t1", "praise", headers=HTMX))
    assert count() == 1


def test_the_majority_wins_and_a_tie_goes_to_the_later(topic, staff_client, django_user_model):
    ann, bo = (colleague(staff_client, django_user_model, name) for name in ("ann", "bo"))
    recode(staff_client, topic, "t1", "praise")
    recode(ann, topic, "t1", "delays")
    assert "t1" in matching(ann, "code.topic:delays")
    recode(bo, topic, "t1", "praise")
    assert "most coders’ choice" in said(recode(ann, topic, "t1", "bags", headers=HTMX))
    assert "t1" in matching(ann, "code.topic:praise")


def test_copies_and_retweets_share_a_code_unless_they_have_their_own(topic, staff_client):
    original = flights()[1]
    copies = [tweet(n, original.text) for n in (900, 901, 902)]
    load([*copies, retweet(903, original), tweet(904, f"RT @user1: {original.text}")])
    load_codes(staff_client, topic, [("t1", "praise"), ("t900", "praise"), ("t901", "delays")])
    assert matching(staff_client, "code.topic:praise") >= {"t1", "t900", "t902", "t903", "t904"}
    assert "t901" in matching(staff_client, "code.topic:delays")


def test_an_original_that_no_file_listed_can_be_coded(topic, staff_client):
    unlisted = tweet(900, "carousel carousel carousel")
    load([retweet(901, unlisted), retweet(902, unlisted)])
    load_codes(staff_client, topic, [("t900", "praise")])
    assert matching(staff_client, "carousel code.topic:praise") >= {"t901", "t902"}


def test_a_merge_keeps_every_answer_and_can_be_taken_back(topic, staff_client):
    bags, delays, _ = topic.codes
    edit = f"/codebooks/{topic.pk}/codes"
    staff_client.post(edit, {"do": "merge", "code": delays.pk, "target": bags.pk})
    assert sizes(staff_client) == {"bags": 100, "praise": 20}
    recode(staff_client, topic, "t119", "delays")  # from a page that is stale by now
    assert "t119" in matching(staff_client, "code.topic:bags")
    staff_client.post(edit, {"do": "split", "code": delays.pk})
    assert "t119" in matching(staff_client, "code.topic:delays")
    assert sizes(staff_client)["bags"] == 60


def test_only_a_code_that_nobody_gave_can_be_deleted(topic, staff_client):
    edit = f"/codebooks/{topic.pk}/codes"
    staff_client.post(edit, {"do": "add", "name": "<b>food</b>", "definition": "<i>Meals</i>"})
    assert "<b>food</b> <i>Meals</i>" in said(staff_client.get(teach(topic)))
    assert matching(staff_client, 'code.topic:"<b>food</b>"') == set()
    for code in topic.code_set.all():
        staff_client.post(edit, {"do": "delete", "code": code.pk})
    assert list(sizes(staff_client)) == ["bags", "delays", "praise"]


def test_a_stale_tweet_or_code_is_refused_in_words(topic, staff_client):
    for fields in {"tweet": "0:gone", "code": topic.codes[0].pk}, {"tweet": "", "code": "x"}:
        assert "no longer there" in said(staff_client.post(teach(topic), fields, follow=True))
    assert Answer.objects.count() == 12
