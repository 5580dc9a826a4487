"""What people stored with a release opens whole."""

import csv
import json
import shutil

import pytest

import summarizer
from tests.installs import PASSWORD, Install
from tests.services import eventually
from tests.visitors import Visitor


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def rows(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def assert_holds(now, before):
    """Everything that was there still is. Objects may have gained keys."""
    if isinstance(before, dict):
        for key, value in before.items():
            assert_holds(now[key], value)
    elif isinstance(before, list):
        for pair in zip(now, before, strict=True):
            assert_holds(*pair)
    else:
        assert now == pytest.approx(before)


@pytest.fixture(scope="module", params=["folder", "backup", "backup on PostgreSQL"])
def upgraded(request, released, tmp_path_factory):
    folder, environment = tmp_path_factory.mktemp("upgraded"), {}
    if "PostgreSQL" in request.param:
        environment["DATABASE_URL"] = request.getfixturevalue("postgresql").migrated_database()
    with Install(folder, **environment) as install:
        if request.param == "folder":
            shutil.copytree(released / "data", folder, dirs_exist_ok=True)
        else:
            assert install.json("restore", released / "backup")["users"] == 1
        yield install


def test_an_install_opens_whole_and_finishes_its_jobs(upgraded, released):
    url, admin = upgraded.serve().url, Visitor()
    admin.open(f"{url}/sign-in")
    admin.submit(username="admin", password=PASSWORD)

    def jobs(state):
        return admin.open(f"{url}/admin/jobs/job/").count(f'<td class="field-state">{state}')

    eventually(lambda: not jobs("Queued") and not jobs("Running"))
    assert jobs("Done") >= 7
    assert not jobs("Failed")

    for route, name, parse in [
        ("search/matches.jsonl?collection=Coast", "export.jsonl", lines),
        ("search/matches.jsonl?collection=Notes", "notes.jsonl", lines),
        ("studies/1/votes.csv", "votes.csv", rows),
        ("studies/1/stimuli.json", "stimuli.json", json.loads),
        ("evaluation/1/topics.jsonl", "topics.jsonl", lines),
    ]:
        stored = parse((released / name).read_text(encoding="utf-8"))
        assert_holds(parse(admin.open(f"{url}/{route}")), stored)
    assert "kappa" in admin.open(f"{url}/studies/1/report")
    assert "ferry" in admin.open(f"{url}/studies/2/lists/1")  # Only a launched study has this page.
    admin.wait_for("ROUGE-2", f"{url}/evaluation/1/report")

    public = json.loads(Visitor().open(f"{url}/api/collections"))
    sizes = {collection["name"]: collection["tweets"] for collection in public}
    assert sizes == {"Coast": 35, "Tides": 30, "Undone": 0, "Pruned": 1}
    assert json.loads(admin.open(f"{url}/api/search?q=storm&collection=Coast"))["matches"] == 10

    assert_holds(upgraded.json("imports", 2), {"added": 1, "merged": 1, "rejected": 1})
    assert_holds(upgraded.json("imports", 7), {"read": 30, "added": 30})
    upgraded.json("undo", 2)
    again = upgraded.json("load", released / "coast.jsonl", "--collection", "Again")
    assert again["skipped"] == 1  # The removed account stays out.
    found = json.loads(
        admin.open(
            f"{url}/api/matches?collection=Coast&q=from:late OR from:user1".replace(" ", "+")
        )
    )
    assert [tweet["id"] for tweet in found["results"]] == ["t1"]

    if released.name != "1d420d5":
        assert_columns_and_folders_hold(upgraded, released)
        assert_removals_hold(upgraded, released)
        assert_mastodon_posts_are_mended(upgraded, released)
        stimuli = json.loads((released / "own-stimuli.json").read_text())
        assert_holds(json.loads(admin.open(f"{url}/studies/9/stimuli.json")), stimuli)
        assert "Writer" in admin.open(f"{url}/evaluation/1/report")


def assert_columns_and_folders_hold(install, released):
    for name in ("Routes", "Folder", "Named"):
        stored = (released / f"{name.lower()}.jsonl").read_text(encoding="utf-8")
        assert_holds(lines(install.run("export", "--collection", name).stdout), lines(stored))
    assert install.json("search", 'col.route_name:"north isle"')["matches"] == 1
    again = install.json("load", released / "folder", "--collection", "Folder")
    assert (again["read"], again["added"]) == (2, 0)


def assert_removals_hold(install, released):
    """Two tweets and the account gus went, all without ids, and are now read in other ways."""
    for flags, others in [
        (["--month-first"], "added"),
        (["--day-first", "--map", "author=who"], "merged"),
        (["--map", "created_at="], "merged"),
    ]:
        again = install.json("load", released / "plain.csv", "--dry-run", *flags)
        assert (again[others], again["skipped"]) == (2, 3)
    grown = install.folder / "grown.csv"
    grown.write_text((released / "plain.csv").read_text() + "\njo,Calm,07/04/2024 09:00")
    assert install.json("load", grown, "--collection", "Plain", "--day-first")["added"] == 1


def assert_mastodon_posts_are_mended(install, released):
    post, reply, _ = lines(install.run("export", "--collection", "Toots").stdout)
    assert (post["author"], reply["reply_to"]) == ("ann", post["id"])
    assert install.json("remove", "--account", "ann@m.example") == {"removed": 2}
    again = install.json("load", released / "toots.json", "--dry-run")
    assert (again["merged"], again["skipped"]) == (1, 3)


@pytest.mark.parametrize("name", ["export.jsonl", "matches.csv"])
def test_an_export_loads(db, run, released, name):
    run("load", released / name)
    loaded = {tweet["id"]: tweet for tweet in lines(run("export"))}
    exported = lines((released / "export.jsonl").read_text(encoding="utf-8"))
    fields = ("text", "author", "created_at", "followers", "retweets", "lang", "retweet_of")
    assert len(loaded) == len(exported)
    for tweet in exported:
        assert_holds(loaded[tweet["id"]], {key: tweet[key] for key in fields if tweet[key]})


def test_a_topic_file_scores_as_it_did(run, released):
    scores = json.loads(run("evaluate", released / "topics.jsonl", "--methods", "paper", "--json"))
    assert all(
        value > 0 for value in scores["paper"]["topics"].values() if isinstance(value, float)
    )


def test_packed_tweets_rank_as_they_did(released):
    stored = json.loads((released / "packed.json").read_text())
    packed = [bytes.fromhex(each) for each in stored["packed"]]
    ranking = summarizer.rank(packed, summarizer.METHODS["paper"], size=4)
    assert ranking.picks.tolist() == stored["picks"]
    assert ranking.scores.tolist() == pytest.approx(stored["scores"])
    assert len(summarizer.rank(packed, summarizer.METHODS["coverage"], size=4).picks) == 4
