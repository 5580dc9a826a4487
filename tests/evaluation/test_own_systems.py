import json

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from summarizer import Tweet, summarize
from tests.evaluation.examples import STORM, annotate, downloaded, jumbled, lines, storm
from tests.samples import run_jobs
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.removing import removal
from tweetsearch.evaluation.models import TopicSet

TOPICS = [jumbled(number) for number in range(10)]


def lexrank_lists(key):
    for topic in TOPICS:
        picks = summarize([Tweet(**each) for each in topic["tweets"]], "lexrank", 45).picks
        yield {"topic": topic["topic"], key: [getattr(pick.tweet, key[:-1]) for pick in picks]}


def send(client, *lists, name="Mine"):
    file = SimpleUploadedFile("mine.jsonl", lines(*lists).encode())
    address = reverse("evaluation:add-system", args=[TopicSet.objects.get().pk])
    return client.post(address, {"file": file, "name": name})


def report(client):
    address = reverse("evaluation:report", args=[TopicSet.objects.get().pk])
    client.get(address)
    run_jobs()
    return client.get(address).text


def test_a_method_s_own_lists_get_its_scores_and_intervals(run, topic_file):
    systems = [f"--system={key}={topic_file(key, *lexrank_lists(key))}" for key in ("ids", "texts")]
    arguments = topic_file("salad", *TOPICS), "--methods=lexrank", "--baseline=random", *systems
    results = json.loads(run("evaluate", *arguments, "--json"))
    shortest = min(len(line["ids"]) for line in lexrank_lists("ids"))
    blanks = {f"rouge{n}_at_{m}": None for n in (1, 2) for m in range(5, 50, 5) if m > shortest}
    expected = {name: row | blanks for name, row in results["lexrank"].items()}
    assert results["ids"] == results["texts"] == expected
    assert results["ids"]["salad"]["rouge1_equal_length_gain_low"] is not None


def test_it_is_a_row_and_can_be_the_baseline(run, topic_file):
    mine = topic_file("mine", {"topic": "Storm", "ids": [1, 3]})
    arguments = topic_file("coast", storm()), f"--system=My system={mine}", "--baseline=My system"
    row = next(line for line in run("evaluate", *arguments).splitlines() if "| My system" in line)
    assert [cell.strip() for cell in row.split("|")[-3:-1]] == ["0", "0"]
    assert "My system,coast," in run("evaluate", *arguments, "--csv")


def test_a_russian_topic_is_scored(run, topic_file):
    texts = ["Мост закрыт до пятницы", "Паром сегодня не ходит"]
    tweets = [{"id": number, "text": text} for number, text in enumerate(texts)]
    path = topic_file("coast", storm(size=1, tweets=tweets, references=[texts[:1]]))
    mine = topic_file("mine", {"topic": "storm", "texts": ["МОСТ закрыт."]})
    row = json.loads(run("evaluate", path, f"--system=mine={mine}", "--json"))["mine"]["coast"]
    assert (row["rouge1_at_size"], row["rouge2_at_size"]) == (2 / 4, 1 / 3)


def test_mistakes_are_named(run, topic_file):
    coast, good = topic_file("coast", storm()), topic_file("good", {"topic": "storm", "ids": [1]})
    twin = topic_file("twin", jumbled(1) | {"topic": "storm"})
    for arguments, cause in [
        (["--system=mine"], "must be NAME=FILE"),
        ([f"--system=paper={good}"], "“paper” is taken"),
        ([f"--system=a={good}"] * 2, "Two systems are named “a”"),
        ([f"--system=a={topic_file('b', {'topic': 'x', 'ids': []})}"], "no list for “storm”"),
        ([f"--system=a={topic_file('c', {'topic': 'storm', 'ids': [1, 77, 78]})}"], "“77”, “78”"),
        ([twin, f"--system=a={good}"], "Several topics are named “storm”"),
        (["--system=a=lost.jsonl"], "lost.jsonl: No such file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("evaluate", coast, *arguments)


def test_an_upload_scores_as_in_the_command(staff_client, upload, run, topic_file):
    upload(storm())
    report(staff_client)
    mine = {"topic": "storm", "texts": ["The north pier is shut until Friday."]}
    assert send(staff_client, mine).status_code == 302
    page = report(staff_client)
    assert '<th scope="row">Mine</th>' in page
    assert "“Mine”: Its list is shorter than the topic’s size for “storm”" in page
    arguments = topic_file("coast", storm()), f"--system=Mine={topic_file('mine', mine)}", "--json"
    scores = json.loads(downloaded(staff_client, "json", TopicSet.objects.get()))
    assert scores["Mine"]["coast"] == json.loads(run("evaluate", *arguments))["Mine"]["coast"]


def test_an_upload_is_checked_and_later_topics_leave_it_out(staff_client, upload):
    upload(storm())
    assert "the id “77”" in send(staff_client, {"topic": "storm", "ids": [77]}).text
    assert "no list for “storm”" in send(staff_client, {"topic": "ferry", "ids": [1]}).text
    send(staff_client, {"topic": "storm", "ids": [1, 2]})
    upload(jumbled(1))
    assert "“Mine” is left out. It has no list for “salad 1”" in report(staff_client)


@pytest.mark.parametrize("mine", [{"ids": ["t1", "t3"]}, {"texts": [STORM[0], STORM[2]]}])
def test_a_removal_reaches_an_upload(staff_client, client, topic, mine):
    annotate(client, topic, "Ana", STORM[:2])
    send(staff_client, {"topic": "storm"} | mine)
    assert "shorter" not in report(staff_client)
    removal.remove_tweet("t3")
    assert not Snapshot.objects.filter(text=STORM[2]).exists()
    assert "shorter" in report(staff_client)
    staff_client.post(reverse("evaluation:delete-set", args=[topic.topic_set_id]))
    assert not Snapshot.objects.exists()


def test_what_a_list_is_too_short_for_is_left_blank(staff_client, upload):
    upload(jumbled(1))
    send(staff_client, {"topic": "salad 1", "ids": list(range(12))})
    page = BeautifulSoup(report(staff_client), "html.parser")
    cells = page.find("th", string="Mine, R-1").find_next_siblings("td")
    assert [bool(cell.text) for cell in cells] == [True] * 2 + [False] * 7
    drawn = [title.text for title in page.select("circle title") if "Mine" in title.text]
    assert [text.split(":")[0] for text in drawn] == ["Mine, M = 5", "Mine, M = 10"] * 2
    row = json.loads(downloaded(staff_client, "json", TopicSet.objects.get()))["Mine"]["coast"]
    assert row["rouge1_at_15"] is None


def test_a_system_must_have_a_list_for_topics_that_await_annotation(staff_client, upload):
    upload(storm(), storm(topic="ferry", references=[]))
    assert "no list for “ferry”" in send(staff_client, {"topic": "storm", "ids": [1]}).text


def test_after_a_removal_the_command_scores_as_the_site_does(
    staff_client, client, topic, run, topic_file
):
    annotate(client, topic, "Ana", STORM[:2])
    send(staff_client, mine := {"topic": "storm", "ids": ["t3", "t1", "t4"]})
    removal.remove_tweet("t3")
    report(staff_client)
    exported = topic_file("storm", json.loads(downloaded(staff_client, "export", topic.topic_set)))
    scores = json.loads(
        run("evaluate", exported, f"--system=Mine={topic_file('m', mine)}", "--json")
    )
    site = json.loads(downloaded(staff_client, "json", topic.topic_set))
    assert scores["Mine"]["storm"] == site["Mine"]["storm"]
    mistyped = topic_file("mistyped", {"topic": "storm", "ids": ["t3", "t77"]})
    with pytest.raises(CommandError, match="“t77”"):
        run("evaluate", exported, f"--system=Mine={mistyped}")
