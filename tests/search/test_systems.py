import json

import pytest
from django.core.management import call_command

from tests.evaluation.examples import STORM, lines, storm
from tests.samples import collect, retweet, run_jobs, tweet
from tests.study.studies import form_data
from tweetsearch.search import systems
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search
from tweetsearch.study import stimuli
from tweetsearch.study.models import Study

WALL = tweet(1, "The storm has broken the sea wall at Netherquay", retweets=2)
TWEETS = [
    WALL,
    tweet(2, "Storm shelter open at the school", retweets=40),
    tweet(3, "A storm is no reason to miss bingo"),
    *(retweet(number, WALL) for number in (4, 5, 6)),
    tweet(7, "RT @user1: The storm has broken the sea wa…"),
    tweet(8, "STORM shelter open at the school! https://kel.example/1"),
    tweet(9, "Calm at last"),
]


@pytest.fixture
def search(db):
    return Search("storm", [collect(TWEETS)])


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("newest", ["t8", "t7", "t6", "t5"]),
        ("newest-distinct", ["t8", "t7", "t3"]),
        ("most-retweeted", ["t2", "t1", "t3"]),
        ("longest", ["t4", "t5", "t6", "t8"]),
    ],
)
def test_baselines(search, system, expected):
    assert [found.id for found in systems.results(system, search, 4)] == expected


def test_a_summary_is_the_search_pages(search):
    picks = summaries.picks(Search("storm", search.collections, size=2))
    assert systems.results("coverage", search, 2) == [pick.tweet for pick in picks]


def test_every_system_copes_with_no_matches(search):
    nothing = Search("walrus", search.collections)
    assert [systems.results(name, nothing, 3) for name in systems.SYSTEMS] == [[]] * 14


def test_one_added_entry_is_in_side_by_side_in_studies_and_in_evaluate(
    search, staff_client, monkeypatch, tmp_path, capsys
):
    def shortest(tweets, chance):
        return sorted(tweets, key=lambda each: len(each.text))

    monkeypatch.setitem(systems.SYSTEMS, "shortest", systems.Baseline("Shortest first", shortest))

    page = staff_client.get("/search", {"q": "storm", "view": "compare", "versus": "shortest"})
    assert '<option value="shortest" selected>Shortest first' in page.text
    assert [each.id for each in page.context["columns"][1]["tweets"][:2]] == ["t2", "t3"]

    form = form_data(search.collections[0], queries="storm", baseline="shortest", list_length=2)
    assert "Shortest first" in staff_client.post("/studies/new", form, follow=True).text
    run_jobs()
    (pair,) = stimuli.as_json(Study.objects.get())
    assert [each["id"] for each in pair["lists"]["shortest"]] == ["t2", "t3"]

    (path := tmp_path / "coast.jsonl").write_text(lines(storm(size=1, references=[[STORM[6]]])))
    call_command("evaluate", path, json=True)
    assert json.loads(capsys.readouterr().out)["shortest"]["coast"]["rouge2_at_size"] == 1
