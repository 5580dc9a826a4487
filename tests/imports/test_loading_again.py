"""A file that a collection has already, wholly or in part, read the same way or another."""

import pytest
from django.core.management import CommandError

from tests.imports.files import (
    AMBIGUOUS_TABLE,
    ODD_TABLE,
    counts,
    run,
    run_json,
    status,
    upload,
    write,
)
from tests.samples import run_jobs
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.storing import store
from tweetsearch.imports import batching, lifecycle, loading, undoing
from tweetsearch.imports.models import Chunk, Import

pytestmark = pytest.mark.django_db

DATES = {"dates.csv": AMBIGUOUS_TABLE}
WITH_IDS = "id,text,date\n7,The ferry is cancelled,03/04/2024 10:00\n"
UNUSUAL_COUNT = "text,author,Devotees\nThe ferry is cancelled,ann,12\n"


def months():
    return [tweet.created_at.month for tweet in Tweet.objects.all()]


def statuses():
    return [source.status for source in Import.objects.order_by("pk")]


def answer(client, address, **answers):
    run_jobs()
    response = client.post(f"{address}/columns", {"text": 1, "created_at": 2} | answers)
    run_jobs()
    return response


@pytest.fixture
def cancel_after_one_tweet(monkeypatch):
    save = store.save

    def save_then_cancel(load, batch):
        monkeypatch.setattr(store, "save", save)
        undoing.cancel(Import.objects.get())
        return save(load, batch)

    monkeypatch.setattr(batching, "BATCH_SIZE", 1)
    monkeypatch.setattr(store, "save", save_then_cancel)


@pytest.mark.usefixtures("cancel_after_one_tweet")
@pytest.mark.parametrize("dry_run", [False, True])
def test_a_cancelled_import_continues_with_its_columns(staff_client, dry_run):
    address = upload(staff_client, {"odd.csv": ODD_TABLE}).url
    answer(staff_client, address, text=2, author=1, created_at="")
    assert (statuses(), Tweet.objects.count()) == (["cancelled"], 1)
    address = upload(staff_client, {"odd.csv": ODD_TABLE}, dry_run=dry_run).url
    run_jobs()
    staff_client.post(f"{address}/proceed")
    run_jobs()
    assert statuses() == ["undone"] * dry_run + ["loaded"]
    assert {tweet.author.handle for tweet in Tweet.objects.all()} == {"ann", "bob"}
    staff_client.post(f"{address}/undo")
    run_jobs()
    assert not Tweet.objects.exists()


@pytest.mark.usefixtures("cancel_after_one_tweet")
def test_a_cancelled_file_gives_way_to_its_whole_folder(tmp_path):
    path = write(tmp_path / "pile" / "a.jsonl", map(status, range(2)))
    with pytest.raises(CommandError, match="cancelled"):
        run("load", path, "--collection", "pile")
    write(tmp_path / "pile" / "b.jsonl", [status(5)])
    assert run_json("load", path.parent) == counts(added=3)
    assert run_json("undo", Import.objects.first().pk)["tweets"] == 0


@pytest.mark.parametrize("table", [AMBIGUOUS_TABLE, WITH_IDS])
def test_the_other_date_order_needs_replace(tmp_path, table):
    path = write(tmp_path / "dates.csv", [table])
    run("load", path, "--day-first")
    with pytest.raises(CommandError, match=r"another way\. Add --replace"):
        run("load", path, "--month-first")
    assert "another way" in run("load", path, "--month-first", "--dry-run")
    assert run_json("load", path) == counts(merged=1)
    assert (months(), statuses()) == ([4], ["loaded"])
    assert run_json("load", path, "--month-first", "--replace") == counts(added=1)
    assert run_json("load", path, "--month-first", "--replace") == counts(merged=1)
    assert (months(), statuses()) == ([3], ["undone", "loaded"])


def test_a_replacement_that_cannot_be_read_undoes_nothing(tmp_path):
    path = write(tmp_path / "dates.csv", [AMBIGUOUS_TABLE])
    run("load", path, "--day-first")
    with pytest.raises(CommandError, match="nowhere"):
        run("load", path, "--map", "text=nowhere", "--replace")
    assert (months(), statuses()) == ([4], ["loaded"])


def test_one_file_does_not_replace_its_folder(tmp_path):
    path = write(tmp_path / "pile" / "dates.csv", [AMBIGUOUS_TABLE])
    write(tmp_path / "pile" / "b.jsonl", [status(1)])
    run("load", path.parent, "--day-first")
    with pytest.raises(CommandError, match="together with other files"):
        run("load", path, "--collection", "pile", "--month-first", "--replace")
    assert Tweet.objects.count() == 2


def test_another_mapping_may_add_to_tweets_but_not_double_them(tmp_path):
    path = write(tmp_path / "a.csv", [UNUSUAL_COUNT])
    run("load", path)
    with pytest.raises(CommandError, match="--replace"):
        run("load", path, "--map", "author=")
    assert run_json("load", path, "--map", "followers=Devotees") == counts(merged=1)
    assert Tweet.objects.get().followers == 12


@pytest.mark.parametrize(("choice", "expected"), [("replace", [3]), ("keep-both", [3, 4])])
def test_the_site_offers_to_replace(staff_client, choice, expected):
    answer(staff_client, upload(staff_client, DATES).url, date_order="day")
    address = upload(staff_client, DATES).url
    run_jobs()
    assert "is already in dates" in staff_client.get(address).text
    answer(staff_client, address, date_order="month")
    for _ in range(2):
        staff_client.post(f"{address}/proceed")
        run_jobs()
    assert "Replace the earlier import?" in staff_client.get(address).text
    assert months() == [4]
    for _ in range(2):
        staff_client.post(f"{address}/proceed", {"on_clash": choice})
        run_jobs()
    assert sorted(months()) == expected


def test_two_tabs_that_answer_alike_make_one_import(staff_client):
    first = upload(staff_client, DATES).url
    run_jobs()
    second = upload(staff_client, DATES).url
    answer(staff_client, second, date_order="day")
    assert answer(staff_client, first, date_order="day").url == second
    assert (statuses(), Chunk.objects.count()) == (["loaded"], 0)


def test_going_on_from_a_dry_run_of_a_loaded_file_makes_no_import(staff_client):
    files = {"a.txt": "Calm at last"}
    first = upload(staff_client, files).url
    run_jobs()
    address = upload(staff_client, files, dry_run="on").url
    run_jobs()
    assert staff_client.post(f"{address}/proceed").url == first
    assert "not there any more" in staff_client.post(f"{address}/proceed", follow=True).text
    assert (statuses(), Chunk.objects.count()) == (["loaded"], 0)


def test_a_removal_leaves_the_first_receipt_as_it_was(tmp_path):
    path = write(tmp_path / "a.jsonl", map(status, range(5)))
    run("load", path)
    run("remove", "--account", "user4")
    before = run_json("imports")
    assert run_json("load", path) == counts(merged=4, skipped=1)
    assert run_json("imports") == before


@pytest.mark.parametrize(("module", "name"), [(lifecycle, "begin"), (loading, "_analysed")])
def test_of_two_loads_at_once_only_one_reports_tweets_as_added(tmp_path, monkeypatch, module, name):
    path, reports = write(tmp_path / "a.jsonl", map(status, range(3))), []
    step = getattr(module, name)

    def step_then_be_overtaken(*arguments):
        monkeypatch.setattr(module, name, step)
        result = step(*arguments)
        reports.append(run_json("load", path))
        return result

    monkeypatch.setattr(module, name, step_then_be_overtaken)
    reports.append(run_json("load", path))
    assert reports == [counts(added=3), counts(merged=3)]
    assert (statuses(), Collection.objects.get().size) == (["loaded"], 3)
