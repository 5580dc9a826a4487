import csv
import gzip
import hashlib
import json
import os

import pytest
from django.core.management import CommandError

from tests.imports.files import (
    AMBIGUOUS_TABLE,
    ODD_TABLE,
    counts,
    lines,
    run,
    run_json,
    status,
    write,
)
from tweetsearch.corpus.models import Collection, Load, Sighting, Tweet
from tweetsearch.imports import batching, receipts
from tweetsearch.imports.models import Import

pytestmark = pytest.mark.django_db

MESSAGE = {"sender_id": "1", "text": "A direct message"}
MIXED = [status(1), "=broken\n", status(2), status(1), MESSAGE, {"limit": {"track": 5}}]


@pytest.fixture
def mixed(tmp_path):
    return write(tmp_path / "storm.jsonl", MIXED)


def test_the_receipt_adds_up(mixed):
    assert run_json("load", mixed) == counts(added=2, merged=1, skipped=1, rejected=1)
    (receipt,) = run_json("imports")
    assert receipt["sha256"] == hashlib.sha256(mixed.read_bytes()).hexdigest()
    assert receipt["earliest"].startswith("2017-08-22")
    assert receipt["missing_signals"] == ["No retweet counts in this file."]
    assert receipt["skipped_for"] == {"private post": 1}
    assert "Rejected line 2" in run("imports", receipt["id"])


def test_collections_are_named_after_the_paths(tmp_path):
    for name in ("spring.2024/a.jsonl", "spring.2024/b.jsonl"):
        write(tmp_path / name, [status(len(name)), status(ord(name[-7]))])
    (tmp_path / "gale-1.5.jsonl.gz").write_bytes(gzip.compress(lines([status(1)]).encode()))
    run("load", tmp_path / "spring.2024", tmp_path / "gale-1.5.jsonl.gz")
    assert list(Collection.objects.values_list("name", "size")) == [
        ("gale-1.5", 1),
        ("spring.2024", 3),
    ]


def test_a_file_name_need_not_be_text(tmp_path):
    path = write(tmp_path / os.fsdecode(b"caf\xe9 100%25.jsonl"), [status(1)])
    assert run_json("load", path) == counts(added=1)


def test_loading_again_changes_nothing(mixed):
    run("load", mixed)
    stamp = Collection.objects.get().stamp
    assert run_json("load", mixed, "--collection", "STORM") == counts(0, 3, 1, 1)
    assert Collection.objects.get().stamp == stamp
    assert (Import.objects.count(), Load.objects.count(), Sighting.objects.count()) == (1, 1, 0)


def test_names_that_differ_only_in_case_are_one_collection(mixed):
    run("load", mixed, "--collection", "Élection")
    assert run_json("load", mixed, "--collection", "éLECTION")["added"] == 0
    assert [each["name"] for each in run_json("collections")] == ["Élection"]


def test_loading_again_skips_what_was_removed(mixed):
    run("load", mixed)
    assert run_json("remove", "--account", "@user2") == {"removed": 1}
    assert run_json("load", mixed) == counts(merged=2, skipped=2, rejected=1)
    assert run("imports", "--rejected").count("broken") == 1


def test_a_dry_run_counts_the_same_and_stores_nothing(mixed, tmp_path, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SIZE", 2)
    assert run_json("load", mixed, "--dry-run") == counts(2, 1, 1, 1)
    assert not Collection.objects.exists()

    run("load", write(tmp_path / "a.csv", ["id,text\n1,Gulls here\n"]), mixed, "--collection", "C")
    run("remove", "--tweet", status(4)["id_str"])
    more = [
        write(tmp_path / "b.csv", ["id,text\n1,Fog there\n2,Rain\n3,Sun\n1,Fog there\n"]),
        write(tmp_path / "c.jsonl", map(status, [2, 3, 4, 3])),
        write(tmp_path / "d.jsonl", map(status, [3, 5])),
    ]
    foreseen = run_json("load", *more, "--collection", "C", "--dry-run")
    assert Tweet.objects.count() == 3
    assert foreseen == run_json("load", *more, "--collection", "C") == counts(5, 4, 1)


@pytest.mark.parametrize("mode", [[], ["--dry-run"]])
def test_rejected_lines_can_be_saved_for_a_spreadsheet(mixed, tmp_path, mode):
    run("load", mixed, "--rejected", tmp_path / "bad.csv", *mode)
    (row,) = csv.DictReader((tmp_path / "bad.csv").read_text("utf-8-sig").splitlines())
    assert (row["where"], row["excerpt"]) == ("line 2", "'=broken")


def test_rejected_lines_never_overwrite_another_file(mixed):
    with pytest.raises(CommandError, match="exists"):
        run("load", "--rejected", mixed, mixed)
    assert mixed.read_text() == lines(MIXED)


def test_all_rejections_are_counted_but_only_so_many_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_REJECTIONS", 3)
    monkeypatch.setattr(batching, "BATCH_SIZE", 2)
    path = write(tmp_path / "a.jsonl", [status(1), status(2), *["oops\n"] * 6])
    assert run_json("load", path) == counts(added=2, rejected=6)
    assert Import.objects.get().rejections.count() == 3


@pytest.mark.parametrize(
    ("text", "advice", "flags", "field", "value"),
    [
        (ODD_TABLE, "--map", ["--map", "text=Said", "--map", "followers=3"], "followers", 1200),
        (AMBIGUOUS_TABLE, "--day-first", ["--day-first"], "created_at__month", 4),
        (AMBIGUOUS_TABLE, "--month-first", ["--month-first"], "created_at__month", 3),
    ],
)
def test_a_question_names_the_flag_that_answers_it(tmp_path, text, advice, flags, field, value):
    path = write(tmp_path / "table.csv", [text])
    with pytest.raises(CommandError, match=advice):
        run("load", path)
    assert not Collection.objects.exists()
    run("load", path, *flags)
    assert "ferry" in Tweet.objects.get(**{field: value}).text


@pytest.mark.parametrize(
    ("extra", "message"), [(["missing.csv"], "no file"), (["--collection", " "], "1 to 100")]
)
def test_a_wrong_argument_stops_before_any_change(mixed, extra, message):
    with pytest.raises(CommandError, match=message):
        run("load", mixed, *extra)
    assert not Collection.objects.exists()


def test_standard_input_on_a_new_install(install):
    done = install.run("load", "-", "--json", input=lines(MIXED))
    assert json.loads(done.stdout) == counts(2, 1, 1, 1)
    assert "Rejected line 2" in done.stderr


def test_every_public_sample_loads(shared_data):
    for sample in json.loads((shared_data / "formats" / "expected.json").read_text()):
        path = shared_data / "formats" / sample["file"]
        if not sample["records"]:
            with pytest.raises(CommandError, match="It holds"):
                run("load", path)
            continue
        receipt = run_json("load", path, "--collection", sample["file"])
        private = 4 if path.name == "home_timeline.json" else 0  # The sample counts them.
        assert receipt["added"] + receipt["merged"] + private == sample["records"], path
        assert receipt["added"] + private == sample["distinct_ids"], path
