import io
import json

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from tests.installs import Install
from tests.samples import collect

DEMO = str(settings.ASSETS_DIR / "fixtures" / "demo.jsonl")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_search_prints_the_apis_answer(coast, api):
    printed = run("search", "storm", "--method", "paper", "--size", 3, "--json")
    assert json.loads(printed) == api("search", q="storm", method="paper", size=3)


def test_a_tweet_cannot_command_the_terminal(db):
    collect(["The storm\nis here \x1b[2J\x9b2J"])
    assert run("search", "storm").splitlines()[-1].strip() == "The storm is here �[2J�2J"


def test_a_terminal_without_emoji_gets_escapes(tmp_path):
    install = Install(tmp_path, PYTHONIOENCODING="ascii")
    (path := tmp_path / "tweets.jsonl").write_text(json.dumps({"id": "1", "text": "High tide 🌊"}))
    assert r"High tide \U0001f30a" in install.run("summarize", path).stdout
    assert install.json("summarize", path)["results"][0]["text"] == "High tide 🌊"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "near:x"], "cannot be used"),
        (["search", "a", "--collection", "nowhere"], "no collection"),
        (["summarize", DEMO, "--method", "best"], "coverage, paper"),
        (["summarize", DEMO, "--size", 0], "at least 1"),
        (["summarize", "nowhere.csv"], "no file"),
    ],
)
def test_failures_name_their_cause(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


def test_summarizing_a_file_equals_searching_it_and_stores_nothing(db):
    unstored = json.loads(run("summarize", DEMO, "--json"))
    assert run("export") == ""
    run("load", DEMO)
    assert unstored == json.loads(run("search", "", "--alpha", 0.05, "--json"))


def test_a_bad_line_is_reported_and_the_rest_summarized(tmp_path, capsys):
    good = json.dumps({"id": "1", "text": "The quay is under water", "retweet_of": None})
    (tmp_path / "tweets.jsonl").write_text(f"{good}\n{good[:20]}\n{good}\n")
    assert json.loads(run("summarize", tmp_path / "tweets.jsonl", "--json"))["matches"] == 1
    assert "line 2" in capsys.readouterr().err
