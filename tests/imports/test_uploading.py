import pytest

from tests.corpus.contents import found
from tests.imports.files import AMBIGUOUS_TABLE, ODD_TABLE, counts, lines, status, upload
from tests.samples import collect, run_jobs
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.storing import store
from tweetsearch.imports import batching, undoing, uploads
from tweetsearch.imports.models import Chunk, Import
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job

pytestmark = pytest.mark.django_db

STORM = {"storm.jsonl": lines([*map(status, range(5)), "<script>oops\n"])}


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 100)
    monkeypatch.setattr(batching, "BATCH_SIZE", 2)


def test_an_upload_is_queued_loaded_and_then_dropped(staff_client):
    address = upload(staff_client, STORM, sign_in_only="on").url
    assert "Waiting for a worker" in staff_client.get(address).text
    assert Chunk.objects.count() > 1
    run_jobs()
    page = staff_client.get(address).text
    assert "No retweet counts in this file." in page
    assert "&lt;script&gt;oops" in page
    assert "line 6" in staff_client.get(f"{address}/rejected.csv").getvalue().decode()
    assert list(Collection.objects.values_list("name", "size", "public")) == [("storm", 5, False)]
    assert not Chunk.objects.exists()


def test_the_same_file_again_is_not_read(staff_client):
    upload(staff_client, STORM)
    upload(staff_client, STORM)
    run_jobs()
    assert "already in storm" in staff_client.get(upload(staff_client, STORM).url).text
    assert (Job.objects.count(), Import.objects.count(), Chunk.objects.count()) == (1, 1, 0)


def test_a_dry_run_stores_nothing_until_it_is_confirmed(staff_client):
    address = upload(staff_client, STORM, dry_run="on").url
    run_jobs()
    assert Import.objects.get().receipt.counts() == counts(added=5, rejected=1)
    assert not Tweet.objects.exists()
    for _ in range(2):
        staff_client.post(f"{address}/proceed")
    run_jobs()
    source = Import.objects.get()
    assert (source.status, source.receipt.counts()) == ("loaded", counts(added=5, rejected=1))
    assert source.rejections.count() == 1


@pytest.mark.parametrize("header", ["Who,Said,Fans", "Who,Said,2", "Who,Who,"])
def test_columns_are_mapped_by_their_place(staff_client, header):
    table = ODD_TABLE.replace("Who,Said,Fans", header)
    address = upload(staff_client, {"odd.csv": table}, dry_run="on").url
    run_jobs()
    page = staff_client.get(f"{address}/columns")
    assert "Fog over the bay again" in page.text
    assert "--map" not in page.text
    staff_client.post(f"{address}/columns", {"text": 2, "author": 1, "followers": 3})
    run_jobs()
    staff_client.post(f"{address}/proceed")
    run_jobs()
    assert "ferry" in Tweet.objects.get(author__handle="ann", followers=1200).text


def test_the_date_order_must_be_answered(staff_client):
    address = upload(staff_client, {"dates.csv": AMBIGUOUS_TABLE}).url
    run_jobs()
    assert "03/04/2024" in staff_client.get(address, follow=True).text
    columns = {"text": 1, "created_at": 2}
    assert "Say whether" in staff_client.post(f"{address}/columns", columns).text
    staff_client.post(f"{address}/columns", columns | {"date_order": "day"})
    run_jobs()
    assert Tweet.objects.get().created_at.month == 4


def test_a_wrongly_guessed_encoding_is_mended_as_the_receipt_says(staff_client):
    cut_off = "id,text\n9000000001,Café shut 🌊\n9000000002,Wave 🌊".encode()[:-1]
    files = {"storm.csv": cut_off + b"\n9000000003,Calm\n"}
    address = upload(staff_client, files).url
    run_jobs()
    assert "undo this import" in staff_client.get(address).text
    staff_client.post(f"{address}/undo")
    upload(staff_client, files, encoding="utf-8")
    run_jobs()
    texts = Tweet.objects.values_list("text", flat=True)
    assert set(texts) == {"Café shut 🌊", "Wave \ufffd", "Calm"}


def test_the_encoding_outlasts_a_question_about_columns(staff_client):
    table = ODD_TABLE.replace("ferry", "łódź").encode("cp1250")
    address = upload(staff_client, {"odd.csv": table}, encoding="cp1250", dry_run="on").url
    run_jobs()
    staff_client.post(f"{address}/columns", {"text": 2, "author": 1})
    run_jobs()
    staff_client.post(f"{address}/proceed")
    run_jobs()
    assert "łódź" in Tweet.objects.get(author__handle="ann").text


def test_an_unreadable_file_is_explained_and_can_be_discarded(staff_client):
    address = upload(staff_client, {"ids.txt": "900000000000000001\n900000000000000002\n"}).url
    run_jobs()
    assert "ids but no text" in staff_client.get(address).text
    assert not Chunk.objects.exists()
    assert not Collection.objects.exists()
    staff_client.post(f"{address}/discard")
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (ODD_TABLE, {}),
        ("Calm at last", {"dry_run": "on"}),
        ('{"id_str": "1", "user": {}}\n' * 1_002, {}),
    ],
    ids=["a question", "a dry run", "refused late"],
)
def test_no_collection_is_made_before_there_are_tweets(staff_client, content, fields):
    upload(staff_client, {"a.csv": content}, **fields)
    run_jobs()
    assert not Collection.objects.exists()


def test_a_dry_run_hides_its_collection_only_when_it_goes_on(staff_client):
    collect(["Storm"])
    fields = {"collection": "coast", "sign_in_only": "on", "dry_run": "on"}
    address = upload(staff_client, STORM, **fields).url
    run_jobs()
    assert "will hide all of Coast" in staff_client.get(address).text
    assert Collection.objects.get().public
    staff_client.post(f"{address}/proceed")
    assert not Collection.objects.get().public


def test_a_new_collection_is_hidden_if_any_of_its_uploads_asks(staff_client):
    upload(staff_client, STORM)
    upload(staff_client, STORM, sign_in_only="on")
    run_jobs()
    assert not Collection.objects.get().public


def test_cancelling_keeps_whole_batches_and_uploading_again_continues(staff_client, monkeypatch):
    address = upload(staff_client, STORM).url
    save = store.save

    def save_then_cancel(load, batch):
        undoing.cancel(Import.objects.get())
        return save(load, batch)

    with monkeypatch.context() as patched:
        patched.setattr(store, "save", save_then_cancel)
        run_jobs()
    assert "Only the first part" in staff_client.get(address).text
    assert (len(found("storm")), Chunk.objects.count()) == (2, 0)
    assert upload(staff_client, STORM).url == address
    run_jobs()
    assert Import.objects.get().receipt.counts() == counts(added=5, rejected=1)


def test_a_queued_upload_can_be_cancelled(staff_client):
    staff_client.post(f"{upload(staff_client, STORM).url}/cancel")
    run_jobs()
    assert Import.objects.get().status == "cancelled"
    assert not Tweet.objects.exists()
    assert not Chunk.objects.exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "at least one"),
        ({"a.txt": ""}, "a.txt is empty"),
        ({"a": "x" * 60, "b": "y" * 60}, "can hold"),
    ],
)
def test_bad_uploads_are_refused(staff_client, settings, files, message):
    settings.MAX_UPLOAD_BYTES = 100
    (error,) = upload(staff_client, files).context["upload_form"].errors["uploads"]
    assert message in error
    assert not Collection.objects.exists()


def test_a_busy_site_says_so_and_keeps_no_file(staff_client, monkeypatch):
    monkeypatch.setitem(queue.MAX_UNFINISHED, Job.Lane.BATCH, 0)
    assert upload(staff_client, STORM).status_code == 503
    assert not Import.objects.exists()
    assert not Collection.objects.exists()
    assert not Chunk.objects.exists()
