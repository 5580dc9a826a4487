import csv
import io
import json
from statistics import fmean

import numpy as np
import pytest
from django.core.management import CommandError
from scipy import stats

import summarizer
from summarizer import Tweet, rouge, summarize
from tests.evaluation.examples import STORM, jumbled, storm
from tweetsearch.evaluation.results import interval
from tweetsearch.evaluation.scoring import MEASURES, SIZES, Scorer, all_systems
from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.systems import SYSTEMS

ONE_ACCOUNT_LEADS = [
    {"id": f"{n}", "text": f"pier a{n} b{n} c{n}", "author": "flood"} for n in range(12)
] + [{"id": f"x{n}", "text": f"d{n} e{n}", "author": f"user{n}"} for n in range(40)]


def as_topic(fields):
    tweets = [Tweet(**tweet) for tweet in fields["tweets"]]
    return Topic(fields["topic"], fields["size"], tweets, fields["references"])


@pytest.mark.parametrize("method", [*summarizer.METHODS, "default"])
@pytest.mark.parametrize(
    "fields", [jumbled(1), storm(tweets=ONE_ACCOUNT_LEADS, references=[["a1 b1 a5 a9 d0 e0"]])]
)
def test_scores_are_those_of_the_library_s_summaries(method, fields):
    topic = as_topic(fields)

    def summary(size):
        named = {} if method == "default" else {"method": method}
        return [
            rouge.words(p.tweet.text) for p in summarize(topic.tweets, size=size, **named).picks
        ]

    cut = list(rouge.truncate(summary(3 * topic.size), topic.gold.length))
    texts = {"at_size": summary(topic.size), "equal_length": cut}
    texts |= {f"at_{size}": summary(size) for size in SIZES}
    expected = {f"rouge{n}_{k}": topic.gold.rouge(v, n) for k, v in texts.items() for n in (1, 2)}
    assert Scorer(topic).scores(all_systems()[method], SIZES) == expected


def test_longest_first_gains_from_length_only_at_size():
    tweets = [{"id": "1", "text": "pier shut"}, {"id": "2", "text": "oh no the pier shut"}]
    topic = as_topic(storm(size=1, tweets=tweets, references=[["pier shut"]]))
    assert Scorer(topic).scores(SYSTEMS["longest"]) == dict(
        zip(MEASURES, [1, 1, 0, 0], strict=True)
    )


def test_random_picks_follow_the_seed():
    topic = as_topic(jumbled(1))
    first, again, other = (
        Scorer(topic, seed).scores(SYSTEMS["random"], [50]) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first["rouge2_at_50"] == 1


def test_overlap_forgives_links_and_punctuation():
    references = [[STORM[0], STORM[1]], [f"{STORM[0]}! https://t.example/1", STORM[2]], [STORM[3]]]
    assert as_topic(storm(references=references)).overlap == pytest.approx((1 / 3 + 0 + 0) / 3)


def test_the_interval_is_scipy_s():
    sets = [np.random.default_rng(n).exponential(size=(n, 1)) for n in (15, 40)]
    expected = stats.bootstrap(
        [rows[:, 0] for rows in sets],
        lambda first, second, axis: (first.mean(axis) + second.mean(axis)) / 2,
        method="percentile",
        rng=1,
    ).confidence_interval
    assert interval(sets, seed=0)[:, 0] == pytest.approx(list(expected), abs=0.02)


def test_json_has_every_method_each_set_and_their_mean(run, topic_file):
    paths = topic_file("one", storm()), topic_file("two", jumbled(1), jumbled(2))
    results = json.loads(run("evaluate", *paths, "--json"))
    assert results.keys() == {*SYSTEMS, "default"}
    one, two, macro = (results["paper"][name] for name in ("one", "two", "macro"))
    scores = [Scorer(as_topic(jumbled(n))).scores(SYSTEMS["paper"]) for n in (1, 2)]
    for measure in MEASURES:
        assert two[measure] == pytest.approx(fmean(each[measure] for each in scores))
        assert macro[measure] == pytest.approx((one[measure] + two[measure]) / 2)
    assert (one["overlap"], macro["topics"]) == (pytest.approx(1 / 3), 3)


def test_intervals_are_paired_and_need_ten_topics(run, topic_file):
    paths = topic_file("ten", *map(jumbled, range(10))), topic_file("few", jumbled(10))
    results = json.loads(run("evaluate", *paths, "--methods", "lexrank, longest", "--json"))
    gain = "rouge1_at_size_gain"
    base, longest = results["lexrank"]["ten"], results["longest"]["ten"]
    assert longest[gain] == pytest.approx(longest["rouge1_at_size"] - base["rouge1_at_size"])
    assert longest[f"{gain}_low"] < longest[gain] < longest[f"{gain}_high"]
    assert base[f"{gain}_low"] == base[f"{gain}_high"] == 0
    assert [results["longest"][name][f"{gain}_low"] for name in ("few", "macro")] == [None, None]


def test_text_and_csv_hold_the_same_figures(run, topic_file):
    path = topic_file("=coast", jumbled(1))
    paper = json.loads(run("evaluate", path, "--json"))["paper"]["=coast"]
    text = run("evaluate", path)
    assert [line[:7] for line in text.splitlines() if line.startswith("Table")] == [
        f"Table {number}" for number in (1, 2, 4, 5)
    ]
    cells = next(line for line in text.splitlines() if line.startswith("| paper ")).split("|")
    assert [cell.strip() for cell in cells[2:6]] == [f"{paper[m]:.3f}" for m in MEASURES]
    row, _ = csv.DictReader(io.StringIO(run("evaluate", path, "--methods=paper", "--csv")))
    assert (row.pop("method"), row.pop("set")) == ("paper", "'=coast")
    assert {name: float(cell) if cell else None for name, cell in row.items()} == paper


def test_an_ablation_alone_prints_its_table(run, topic_file):
    text = run("evaluate", topic_file("a", storm()), topic_file("b", storm()), "--methods=social")
    assert "Table 4" in text
    assert "Table 1" not in text
    assert "All methods" in text


def test_mistakes_are_named(run, topic_file):
    path = topic_file("coast", storm())
    for arguments, cause in [
        ([path, "--methods=best"], "no method “best”"),
        ([path, "--seed=-1"], "0 or more"),
        ([path, path], "“coast” is taken"),
        ([topic_file("macro", storm())], "“macro” is taken"),
        ([path.with_name("lost.jsonl")], "lost.jsonl: No such file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("evaluate", *arguments)


def test_the_real_command_keeps_stdout_clean_and_fails_plainly(install, topic_file):
    assert list(install.json("evaluate", topic_file("a", storm()), "--methods=paper")) == ["paper"]
    failed = install.run("evaluate", topic_file("bad", storm(), storm(size="two")))
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "bad.jsonl: line 2: “size” must be" in failed.stderr
    assert "Traceback" not in failed.stderr


def test_lexrank_on_tsix_scores_what_an_independent_scorer_found(run, shared_data):
    printed = run("evaluate", shared_data / "gold/tsix.jsonl", "--methods=lexrank", "--json")
    row = json.loads(printed)["lexrank"]["tsix"]
    assert [row[m] for m in MEASURES] == pytest.approx([0.548, 0.439, 0.566, 0.452], abs=0.003)
