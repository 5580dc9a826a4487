"""What imports, removals and backups do to people's codes, and who may see them."""

from functools import lru_cache

import pytest

from tests.codebooks.flights import (
    HTMX,
    answer_all,
    draw,
    flights,
    invite,
    load_codes,
    matching,
    said,
    shares,
    start,
)
from tests.samples import collect, load, tweet
from tests.summarizer.encoders import FakeEncoder, bilingual
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.encoding import jobs
from tweetsearch.corpus.models import Load, Snapshot, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal


def test_codes_and_checks_outlast_reading_a_file_another_way(db, run, tmp_path, staff_client):
    path = tmp_path / "flights.csv"
    path.write_text("who,text\n" + "".join(f"{t.author},{t.text}\n" for t in flights()))
    run("load", path, "--collection", "Coast")
    codebook, before = start(staff_client), dict(Tweet.objects.values_list("text", "external_id"))
    odd, *others = (each.text for each in flights()[::10])
    load_codes(staff_client, codebook, [(before[odd], "praise"), (before[others[0]], "bags")])
    check = draw(staff_client, codebook, q=f'-"{odd}"')
    answer_all(staff_client, check, invite(staff_client, check))
    checked = shares(staff_client, q=f'-"{odd}"')["codes"]

    run("load", path, "--collection", "Coast", "--replace", "--map", "author=who")
    now = Tweet.objects.get(text=odd).external_id
    assert now != before[odd]
    assert now in matching(staff_client, "code.topic:praise")
    assert shares(staff_client, q=f'-"{odd}"')["codes"] == checked
    assert checked[0]["low"]


def test_undo_puts_codes_aside_until_their_tweets_return(topic, staff_client):
    odd = [tweet(900, "carousel carousel carousel")]
    delivery = load(odd + flights()[:5])
    load_codes(staff_client, topic, [("t900", "praise"), ("t1", "praise")])
    removal.undo(delivery)
    assert "t1" in matching(staff_client, "code.topic:praise")
    assert "1 tweet that people coded is not in" in said(staff_client.get(topic.get_absolute_url()))
    assert b"carousel carousel" not in b"".join(
        staff_client.get(f"/codebooks/{topic.pk}/codebook.json")
    )
    load(odd)
    assert "t900" in matching(staff_client, "code.topic:praise")


def test_a_code_does_not_pass_to_another_files_row(untaught, staff_client):
    delivery = load([Record("5", "my bag is lost")])
    load_codes(staff_client, untaught, [("5", "bags")])
    removal.undo(delivery)
    load([Record("5", "a lovely crew")])
    assert matching(staff_client, "code.topic:bags") == set()


def test_a_removal_reaches_examples_and_samples(topic, staff_client, client):
    check = draw(staff_client, topic, 120)
    removal.remove_tweet("t10")
    assert not Snapshot.objects.filter(text=flights()[10].text).exists()
    assert shares(client)["matches"] == 119
    assert "0 of 119" in said(client.get(invite(staff_client, check)))


def test_deleting_a_collection_leaves_nothing_of_its_codebooks(topic, staff_client):
    draw(staff_client, topic)
    start(staff_client, "tone", name="Tone")
    removal.delete_collection(topic.collection)
    assert not Codebook.objects.exists()
    assert not Snapshot.objects.exists()
    assert not Load.objects.exists()


def test_a_backup_holds_a_codebook(install, tmp_path):
    tweets, codes, backup = tmp_path / "tweets.csv", tmp_path / "codes.csv", tmp_path / "backup"
    tweets.write_text("id,text\n" + "".join(f"{t.id},{t.text}\n" for t in flights()))
    codes.write_text("id,code\nt0,bags\nt1,bags\nt60,delays\nt61,delays\n")
    install.json("load", tweets)
    before = install.json("codebook", "topic", "--examples", codes)
    assert install.run("backup", backup).returncode == 0
    codes.write_text("id,code\nt0,delays\n")
    assert install.json("codebook", "topic", "--examples", codes) != before
    assert install.run("restore", backup, "--replace").returncode == 0
    assert install.json("codebook", "topic") == before


def test_a_hidden_collections_codebook_is_hidden(topic, staff_client, client):
    check = draw(staff_client, topic)
    topic.collection.public = False
    topic.collection.save()
    collect(flights()[:3], "Open")
    assert len(matching(staff_client, "code.topic:bags")) == 60
    for address in "", "/breakdown", "/tweets.csv", "/codebook.json", "/shares.md":
        assert client.get(f"/codebooks/{topic.pk}{address}").status_code == 404
    assert client.get(check.get_absolute_url()).status_code == 404
    for address in "/api/codebook?name=topic", "/api/search?q=code.topic:bags":
        response = client.get(address)
        assert response.status_code == 400
        assert b"delays" not in response.content
    for address in "/codebooks", "/codebooks/facets", "/api/search?q=code.x:y":
        assert "topic" not in said(client.get(address, headers=HTMX)).lower()


@pytest.mark.parametrize("address", ["teach", "recode", "codes", "corrections", "delete", "checks"])
def test_only_staff_change_a_codebook(topic, client, django_user_model, address):
    assert "sign-in" in client.post(f"/codebooks/{topic.pk}/{address}").url
    client.force_login(django_user_model.objects.create_user("reader"))
    assert client.post(f"/codebooks/{topic.pk}/{address}").status_code == 403


def test_a_reader_sees_no_coders_link(topic, staff_client, client):
    check = draw(staff_client, topic)
    link = invite(staff_client, check)
    assert link in staff_client.get(check.get_absolute_url()).content.decode()
    assert link not in client.get(check.get_absolute_url()).content.decode()


def test_a_new_encoder_keeps_peoples_codes_and_teaches_across_languages(
    db, staff_client, run, monkeypatch
):
    rows = bilingual()
    collect([text for _, _, text in rows])
    codebook = start(staff_client, codes="power\nferry")
    start(staff_client, "tone", name="Tone")
    load_codes(staff_client, codebook, [("t1", "power"), ("t2", "power"), ("t31", "ferry")])
    assert "WordLlama" in shares(staff_client)["methods"]

    monkeypatch.setattr(jobs, "load_model", lru_cache(lambda *_: FakeEncoder()))
    run("encoder")
    assert matching(staff_client, "code.topic:power") == {f"t{n}" for n in range(1, 31)}
    assert FakeEncoder.name in shares(staff_client)["methods"]
    assert shares(staff_client, "Tone")["uncoded"] == 0
