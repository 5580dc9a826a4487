import io
import json

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from tests.installs import Install
from tests.samples import collect, tweet

DEMO = str(settings.ASSETS_DIR / "fixtures" / "demo.jsonl")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_search_prints_the_apis_answer(coast, api):
    printed = run("search", "storm", "--method", "paper", "--size", 3, "--json")
    report, answer = json.loads(printed), api("search", q="storm", method="paper", size=3)
    assert (report["matches"], report["remainder"]) == (answer["matches"], answer["remainder"])
    for mine, theirs in zip(report["results"], answer["results"], strict=True):
        assert mine.items() >= theirs.items()
    assert report["themes"] == api("themes", q="storm")["themes"]


def test_search_prints_the_themes_and_opens_one(town, api):
    theme = api("themes")["themes"][1]
    assert f"{theme['size']}  {theme['label']}" in run("search", "")
    assert (
        json.loads(run("search", "", "--theme", theme["id"], "--json"))["matches"] == theme["size"]
    )


def test_a_tweet_cannot_command_the_terminal(db):
    collect([tweet(1, "The storm\nis here \x1b[2J\x9b2J", author="a\u202e\nb")])
    printed = run("search", "storm")
    assert printed.splitlines()[-1].strip() == "The storm is here �[2J�2J"
    assert printed.replace("\n", "").isprintable()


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
    stored = json.loads(run("search", "", "--alpha", 0.05, "--json"))
    for theme in stored["themes"]:
        theme |= {"id": None, "says_id": None}
    for notice in (n for each in [stored, *stored["themes"]] for n in each["notices"]):
        notice |= {"id": None, "without_id": None}
    assert unstored == stored


def test_a_bad_line_is_reported_and_the_rest_summarized(tmp_path, capsys):
    good = json.dumps({"id": "1", "text": "The quay is under water", "retweet_of": None})
    (tmp_path / "tweets.jsonl").write_text(f"{good}\n{good[:20]}\n{good}\n")
    assert json.loads(run("summarize", tmp_path / "tweets.jsonl", "--json"))["matches"] == 1
    assert "line 2" in capsys.readouterr().err
