"""Stored vectors, made by a stand-in for the model, on fictional tweets."""

import json

import numpy as np
import pytest
from django.core.management import CommandError
from django.db import connection

from summarizer import EncoderError
from summarizer.arrays import unit_rows
from summarizer.encoders import DEFAULT_MODEL
from tests.samples import collect, load, retweet, run_jobs, tweet
from tests.summarizer.encoders import FakeEncoder, bilingual
from tweetsearch.corpus.encoding import jobs, writing
from tweetsearch.corpus.encoding.quantizing import quantized, restored
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection, Encoder, TweetVector, Vector
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.storing import store
from tweetsearch.search.matching import pile_of
from tweetsearch.search.searches import Search

pytestmark = pytest.mark.django_db

BUILT_IN_WIDTH = 256
TEXTS = [text for _, _, text in bilingual()]
PAGE = "/collections/encoder"


@pytest.fixture(autouse=True)
def model(monkeypatch):
    """The default model. "wide" is another, and the rest cannot be loaded."""
    default, wide = FakeEncoder(), FakeEncoder(width=64)
    wide.name = "/srv/models/wide"
    known = {DEFAULT_MODEL: default, default.name: default, "wide": wide, wide.name: wide}

    def load_model(name, revision=None):
        if name not in known:
            raise EncoderError(f"There is no folder “{name}”.")
        return known[name]

    load_model.cache_clear = lambda: None
    monkeypatch.setattr(jobs, "load_model", load_model)
    monkeypatch.setattr(writing, "BATCH_SIZE", 16)
    return default


def work():
    """What a worker does unasked."""
    jobs.continue_if_due()
    run_jobs()


def embeddings(*names):
    chosen = Collection.objects.filter(name__in=names) if names else Collection.objects.all()
    pool = pile_of(Search("", list(chosen))).pool
    return pool.embeddings(pool.rows)


def width(*names):
    return embeddings(*names).shape[1]


def during_first_batch(model, monkeypatch, act):
    def encode(texts):
        monkeypatch.delattr(model, "encode")
        act()
        return model.encode(texts)

    monkeypatch.setattr(model, "encode", encode)


@pytest.mark.parametrize("dimensions", [383, 384])
@pytest.mark.parametrize("outlier", [0, 15])
def test_four_bits_keep_the_cosines(dimensions, outlier):
    vectors = np.random.default_rng(0).normal(size=(50, dimensions)).astype(np.float32)
    vectors[:25] += vectors[0]
    vectors[:, 7] += outlier
    codes = quantized(unit_rows(vectors))
    kept = unit_rows(restored(codes))
    assert codes[0].nbytes == 192
    assert kept @ kept.T == pytest.approx(vectors @ vectors.T, abs=0.035)


def test_each_distinct_text_is_encoded_and_stored_once(run, model):
    first = tweet(1, TEXTS[0])
    collect([first, retweet(2, first), f"@ana {TEXTS[0]} https://example.org", "https://t.co/x"])
    collect(TEXTS, "Other")
    printed = json.loads(run("encoder", "--json"))
    assert (printed["model"], printed["encoded"]) == (model.name, len(TEXTS))
    assert sorted(model.given) == sorted(TEXTS)
    assert Vector.objects.count() == len(TEXTS)
    assert json.loads(run("encoder", "--json"))["encoded"] == 0
    assert embeddings("Coast").any(axis=1).tolist() == [True, True, False]


def test_a_search_gets_each_tweets_own_vector(run, model):
    collect(TEXTS)
    run("encoder")
    stored, exact = embeddings(), unit_rows(model.encode(TEXTS))
    assert stored @ stored.T == pytest.approx(exact @ exact.T, abs=0.1)


def test_kinds_are_never_mixed_and_later_imports_are_encoded_unasked(run, model):
    collect(TEXTS[:20])
    run("encoder")
    collect(TEXTS[20:40], "Later")
    assert (width("Coast"), width("Later"), width()) == (48, BUILT_IN_WIDTH, BUILT_IN_WIDTH)
    work()
    assert width() == 48
    load([tweet(99, TEXTS[40])])
    assert (width("Coast"), width("Later")) == (BUILT_IN_WIDTH, 48)
    work()
    assert embeddings().any(axis=1).tolist() == [True] * 41
    assert sorted(model.given) == sorted(TEXTS[:41])


def test_loading_the_same_tweets_or_analysing_them_again_keeps_the_vectors(run):
    collection = collect(TEXTS)
    run("encoder")
    load([tweet(1, TEXTS[0], likes=5)])
    reanalysis.reanalyse(collection)
    assert (width(), TweetVector.objects.count()) == (48, len(TEXTS))


def test_a_retweet_given_as_an_original_has_a_vector(run):
    copy = retweet(2, tweet(1, TEXTS[0]))
    collect([copy, retweet(3, tweet(2, copy.text))])
    run("encoder")
    assert embeddings().any(axis=1).tolist() == [True, True]


def test_an_import_during_the_work_is_waited_for_and_encoded(run, model, monkeypatch):
    delivery, waits = load(TEXTS[:30]), []
    late = store.Batch([tweet(99, TEXTS[30])])
    during_first_batch(model, monkeypatch, lambda: store.save(delivery, late))

    def sleep(seconds):
        waits.append((jobs.latest().note, len(model.given)))
        store.finish(delivery.collection)

    monkeypatch.setattr(jobs, "sleep", sleep)
    run("encoder")
    assert waits == [("Waiting for an import to end", 16)]
    assert embeddings().any(axis=1).tolist() == [True] * 31


def test_a_removal_deletes_the_vectors_that_no_other_tweet_has(run):
    collect([TEXTS[0], TEXTS[1], TEXTS[2]])
    other = collect([tweet(9, TEXTS[2]), tweet(10, TEXTS[3])], "Other")
    run("encoder")
    removal.remove_tweet("t1")
    assert Vector.objects.count() == 3
    removal.delete_collection(other)
    assert (Vector.objects.count(), TweetVector.objects.count(), width()) == (2, 2, 48)
    removal.remove_account("user3")
    assert Vector.objects.count() == 1
    connection.check_constraints()


def test_a_tweet_removed_while_the_model_reads_it_leaves_no_vector(run, model, monkeypatch):
    collect(TEXTS[:3])
    during_first_batch(model, monkeypatch, lambda: removal.remove_tweet("t1"))
    run("encoder")
    assert (Vector.objects.count(), TweetVector.objects.count()) == (2, 2)


def test_a_text_that_a_merge_or_an_undo_changes_is_encoded_again(run, model):
    collect(["The ferry and the…"])
    run("encoder")
    cut = embeddings()
    fuller = load(["The ferry and the blackout", TEXTS[0]])
    work()
    assert Vector.objects.count() == 2
    assert embeddings()[0] @ cut[0] < 0.9
    removal.undo(fuller)
    assert (Vector.objects.count(), width()) == (0, BUILT_IN_WIDTH)
    work()
    assert (embeddings() == cut).all()


def test_another_model_replaces_all_the_vectors_and_a_bad_one_none(run):
    collect(TEXTS)
    run("encoder")
    with pytest.raises(CommandError, match="no folder “typo”"):
        run("encoder", "typo")
    assert width() == 48
    run("encoder", "wide")
    run("encoder")
    assert (width(), Vector.objects.count()) == (64, len(TEXTS))
    assert json.loads(run("encoder", "--off", "--json"))["model"] is None
    work()
    assert (width(), Vector.objects.count(), Encoder.objects.count()) == (BUILT_IN_WIDTH, 0, 0)


def test_a_model_that_has_changed_is_not_mixed_with_its_old_vectors(run, model):
    collect(TEXTS[:5])
    run("encoder")
    model.revision = "fedcba"
    collect(TEXTS[5:], "Later")
    work()
    assert "have changed since its vectors were made" in jobs.latest().error
    assert (width("Coast"), width()) == (48, BUILT_IN_WIDTH)


def test_a_model_that_fails_says_so(run, model, monkeypatch):
    collect(TEXTS)
    monkeypatch.setattr(model, "encode", lambda texts: np.full((len(texts), 4), np.nan))
    with pytest.raises(CommandError, match=r"failed .*NaN.*choose another model"):
        run("encoder")
    assert width() == BUILT_IN_WIDTH


def test_staff_start_stop_and_resume(staff_client, model, monkeypatch):
    collect(TEXTS)
    for _ in range(2):  # A double click.
        staff_client.post(PAGE, {"model": DEFAULT_MODEL})
    assert not model.given
    notes, real = [], model.encode

    def encode(texts):
        notes.append(jobs.latest().note)
        if len(notes) == 2:
            staff_client.post(PAGE, {"action": "stop"})
        return real(texts)

    monkeypatch.setattr(model, "encode", encode)
    run_jobs()
    work()
    assert notes == ["Encoded 0 of 60 tweets", "Encoded 16 of 60 tweets, under a minute left"]
    assert (Vector.objects.count(), width()) == (16, BUILT_IN_WIDTH)
    assert b"Resume" in staff_client.get(PAGE).content
    staff_client.post(PAGE, {"model": "wide"})  # From a stale tab.
    run_jobs()
    assert (width(), len(model.given)) == (48, 60 + 16)
    staff_client.post(PAGE, {"action": "off"})
    assert width() == BUILT_IN_WIDTH


def test_only_staff_start_it_and_they_see_why_it_failed(client, staff_client):
    collect(TEXTS)
    assert client.post(PAGE, {"model": "typo"}).status_code == 302
    assert not jobs.latest()
    staff_client.post(PAGE, {"model": "typo"})
    run_jobs()
    page = staff_client.get(PAGE).content.decode()
    assert "There is no folder “typo”" in page
    assert 'value="typo"' in page
    assert client.get("/api/themes?q=").json()["matches"] == len(TEXTS)


@pytest.mark.parametrize(
    "address",
    [
        "/search?q=",
        "/search?q=&view=story",
        "/search/themes?q=",
        "/compare?a=ferry&b=power",
        "/search/summary.json?q=",
        "/search/summary.md?q=",
        "/search/themes.csv?q=",
        "/search/story.md?q=",
    ],
)
def test_pages_and_exports_say_which_vectors_made_them(run, client, address):
    collect(TEXTS)
    assert b"WordLlama" in client.get(address).getvalue()
    run("encoder", "wide")
    shown = client.get(address).getvalue().decode().replace("\\", "")
    assert "wide (revision 0123456789ab)" in shown
    assert "WordLlama" not in shown
    assert "/srv/models" not in shown


def test_staff_are_told_of_the_encoder_where_there_are_several_languages(run, client, staff_client):
    collect([tweet(n, text, lang=lang) for n, (_, lang, text) in enumerate(bilingual())])

    def has_hint(reader, query=""):
        return PAGE.encode() in reader.get("/search/themes", {"q": query}).content

    assert has_hint(staff_client)
    assert not has_hint(staff_client, "lang:en")
    assert not has_hint(client)
    run("encoder")
    assert not has_hint(staff_client)
