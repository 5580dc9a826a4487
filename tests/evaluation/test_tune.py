import json

import pytest
from django.core.management import CommandError

from tests.evaluation.examples import jumbled, storm
from tweetsearch.evaluation.tuning import split

SMALL_GRID = "--damping=0.5,0.85", "--epsilon=0.01,0.2,0.9", "--beta=10"


def test_the_split_is_a_seeded_tenth_whatever_the_order_of_the_files():
    sets = {"a": list(range(60)), "b": list(range(60, 100))}
    development, rest = split(sets, None, seed=1)
    drawn = [topic for topics in development.values() for topic in topics]
    assert len(drawn) == 10
    assert sorted(drawn + rest["a"] + rest["b"]) == list(range(100))
    assert split(dict(reversed(sets.items())), None, seed=1)[0] == development
    assert split(sets, None, seed=2)[0] != development


def test_it_chooses_on_development_topics_and_reports_on_the_rest(run, topic_file):
    topics = [jumbled(number) for number in range(5)]
    path = topic_file("all", *topics)
    outcome = json.loads(run("tune", path, "--development=2", *SMALL_GRID, "--json"))

    def untuned(is_development):
        part = [
            t for t in topics if (t["topic"] in outcome["development"]["all"]) == is_development
        ]
        printed = run("evaluate", topic_file("part", *part), "--methods=paper", "--json")
        return pytest.approx(json.loads(printed)["paper"]["part"]["rouge1_equal_length"])

    trials = {(t["damping"], t["epsilon"]): t["score"] for t in outcome["trials"]}
    assert len(trials) == 6
    assert trials[outcome["best"]["damping"], outcome["best"]["epsilon"]] == max(trials.values())
    assert trials[0.85, 0.2] == untuned(is_development=True)
    paper, tuned = (outcome["test"][name]["all"] for name in ("paper", "tuned"))
    assert paper["rouge1_equal_length"] == untuned(is_development=False)
    assert tuned["topics"] == 3
    assert tuned["rouge1_equal_length_gain"] != 0


def test_a_tie_keeps_the_usual_settings(run, topic_file):
    topic = storm(tweets=[{"id": "1", "text": "The storm has shut the north pier"}])
    path = topic_file("ties", topic, topic)
    best = json.loads(run("tune", path, "--json"))["best"]
    assert best == {"damping": 0.85, "epsilon": 0.2, "beta": 10}
    assert "1 development topic (seed 0)" in run("tune", path, *SMALL_GRID)
    assert "\ntuned,ties,1," in run("tune", path, *SMALL_GRID, "--csv")


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--development=2", "another to report on"),
        ("--damping=1", "damping must be a number at least 0 and below 1"),
        ("--beta=ten", "--beta"),
        ("--beta=" + ",".join(map(str, range(1, 200))), "the most is 2,000"),
    ],
    ids=range(4),
)
def test_mistakes_are_named(run, topic_file, argument, cause):
    with pytest.raises(CommandError, match=cause):
        run("tune", topic_file("two", storm(), storm()), argument)
