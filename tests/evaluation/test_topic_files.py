import gzip
import io
import json

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from summarizer import Tweet
from tests.evaluation.examples import lines, storm
from tweetsearch.evaluation.topicfiles import read_topics
from tweetsearch.search.ownsystems import topiclines
from tweetsearch.search.ownsystems.topiclines import TopicFileError

TOPICS = [storm(), storm(topic="café “two”")]
CLEAN = "".join(json.dumps(topic, ensure_ascii=False) + "\n" for topic in TOPICS)


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_topics(io.BytesIO(data), **options)


def with_tweet(**fields):
    return storm(tweets=[{"id": "1", "text": "The pier is shut"} | fields])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", "\n  \n\n"),
        CLEAN.replace("\n", ""),
        CLEAN.replace('"size": 2', '"Size": "2"').replace('"id": "1"', '"id": 1'),
        CLEAN.replace('"size": 2', '"size": 2.0, "note": "extra"'),
        json.dumps(TOPICS),
        json.dumps(TOPICS, indent=2),
        "\n".join(json.dumps(topic, indent=2) for topic in TOPICS),
        lines(*({"tweets": topic["tweets"]} | topic for topic in TOPICS)),
    ],
    ids=range(13),
)
def test_files_as_people_save_them(content):
    assert [topic.as_json() for topic in read(content)] == TOPICS


def test_optional_fields():
    fields = {"id": 790000000000000001, "author": "@kit", "followers": "1,204", "retweets": None}
    (topic,) = read(lines(with_tweet(**fields, lang="en", text="a\0b \ud83d")))
    assert topic.tweets == [Tweet("790000000000000001", "ab \ufffd", "kit", 1204)]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"topic": "cut', "not valid JSON, or cut off"),
        ("hello", "not valid JSON"),
        ("7", "a topic must be a JSON object, not 7"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"size": 1}', "“tweets” is missing"),
        (storm(size=0), "“size” must be a whole number from 1"),
        (storm(size=True), "“size” must be a whole number from 1 to 5,000, not true"),
        (storm(size=1.5), "not 1.5"),
        (storm(tweets=[]), "“tweets” must be a list of one or more"),
        (storm(tweets=[{"id": "1"}]), "tweet 1: “text” is missing"),
        (with_tweet(text=None), "tweet 1: “text” must be text"),
        (with_tweet(id=7.9e17), "tweet 1: “id” must be a whole number or text"),
        (with_tweet(followers="many"), '“followers” must be a count or null, not "many"'),
        (storm(tweets=[{"id": 1, "text": "a"}, {"id": "1", "text": "b"}]), "tweet 2: an earlier"),
        (storm(references=["The pier is shut"]), "reference 1 must be a list"),
        (storm(references=[["a b"], [3]]), "each item of reference 2 must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_gets_its_line_and_cause(second, cause):
    text = second if isinstance(second, str) else json.dumps(second)
    with pytest.raises(TopicFileError, match=r"^line 3: ") as error:
        read(f"{lines(storm())}\n{text}\n")
    assert cause in str(error.value)


def test_a_fault_in_a_list_gets_the_line_that_its_topic_starts_on():
    line = json.dumps([storm()], indent=1).count("\n") + 1
    with pytest.raises(TopicFileError, match=f"^line {line}: “size”"):
        read(json.dumps([storm(), storm(size=-1)], indent=1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no topics"),
        ("[]", "no topics"),
        (json.dumps(TOPICS)[:-1], "cut off before the end of its list"),
        (gzip.compress(CLEAN.encode(), mtime=0), "unpack it"),
    ],
    ids=range(4),
)
def test_files_that_cannot_be_read(content, cause):
    with pytest.raises(TopicFileError, match=cause):
        read(content)


def test_limits(monkeypatch):
    monkeypatch.setattr(topiclines, "MAX_TOPICS", 1)
    with pytest.raises(TopicFileError, match="line 2: a file may hold at most 1 "):
        read(CLEAN)
    monkeypatch.setattr(topiclines, "MAX_MEGABYTES", 1)
    with pytest.raises(TopicFileError, match="larger than 1 MB"):
        read(lines(storm()) + " " * 2**20)


def test_references_may_come_later():
    assert read(lines(storm(references=None)))[0].references == []


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("text"), inner),
    max_leaves=4,
)


@given(st.sampled_from([*storm(), "id", "text", "author", "followers", "retweet_of"]), any_json)
def test_any_value_is_refused_or_read_the_same_way_twice(field, value):
    topic = storm(**{field: value}) if field in storm() else with_tweet(**{field: value})
    try:
        (first,) = read(lines(topic))
    except TopicFileError:
        return
    assert read(lines(first.as_json())) == [first]


@pytest.mark.parametrize("references", [[], [["Storm!", "🌊 🌊"]]])
def test_a_topic_that_cannot_be_scored_is_named(run, topic_file, capsys, references):
    unscorable = storm(topic="ferry", references=references)
    with pytest.raises(CommandError, match="no “references” with two words in a row"):
        run("evaluate", topic_file("none", unscorable))
    assert "1 topic" in run("evaluate", topic_file("some", storm(), unscorable), "--methods=paper")
    assert "to score against: “ferry”" in capsys.readouterr().err
