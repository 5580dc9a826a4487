import pytest
from django.core.management import CommandError

from tests.corpus.contents import contents, listed
from tests.imports.files import counts, run, run_json, status, write
from tests.samples import collect
from tweetsearch.corpus.models import Tweet

pytestmark = pytest.mark.django_db


def test_undo_and_load_again(tmp_path):
    run("load", write(tmp_path / "a.jsonl", [status(1), status(2)]), "--collection", "Coast")
    before = contents("Coast")
    second = write(tmp_path / "b.jsonl", [status(2, retweet_count=9), status(3)])
    run("load", second, "--collection", "Coast")
    number = run_json("imports")[0]["id"]
    for _ in range(2):
        assert run_json("undo", number) == {"collection": "Coast", "tweets": 2}
    assert contents("Coast") == before
    assert "b.jsonl into Coast: undone" in run("imports")
    assert run_json("load", second, "--collection", "Coast") == counts(added=1, merged=1)


def test_rename_hide_show_and_delete():
    collect(["Storm"])
    hidden = run_json("collections", "coast", "--rename", "Shore", "--sign-in-only")
    assert hidden == [{"name": "Shore", "tweets": 1, "public": False}]
    assert run_json("collections", "Shore", "--public")[0]["public"]
    assert run_json("collections", "Shore", "--delete") == []
    assert not Tweet.objects.exists()


def test_a_tweet_is_removed_by_its_address(tmp_path):
    run("load", write(tmp_path / "a.jsonl", [status(1), status(2)]))
    address = f"https://x.com/user1/status/{status(1)['id_str']}?s=20"
    assert "Removed 1 tweet." in run("remove", "--tweet", address)
    assert listed() == {status(2)["id_str"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["undo", 10**30], "no import"),
        (["imports", "--collection", "Nowhere"], "no collection"),
        (["collections", "--delete"], "Name the collection"),
        (["collections", "Coast", "--rename", "INLAND"], "already"),
        (["remove", "--tweet", "https://x.com/user1"], "needs --account"),
        (["remove", "--account", "@"], "not an id or a handle"),
        (["remove", "--account", "@user1."], "not an id or a handle"),
        (["remove", "--account", "https://x.com/search?q=user1"], "not an id or a handle"),
        (["remove", "--tweet", "https://x.com/user1/with_replies"], "needs --account"),
        (["remove", "--tweet", "https://t.co/a1b2c3"], "not a tweet's id"),
        (["remove", "--account", "user1", "--collection", "Coast"], "all collections"),
    ],
)
def test_mistakes_are_named(arguments, message):
    collect(["Storm"])
    collect(["Calm"], "Inland")
    with pytest.raises(CommandError, match=message):
        run(*arguments)
    assert Tweet.objects.count() == 2
