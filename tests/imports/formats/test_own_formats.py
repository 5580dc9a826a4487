"""TweetSearch's exports and Django fixtures."""

from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from tweetsearch.corpus.records import MAX_COUNT, Record

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=30)
IDS = st.integers(1, 2**63).map(str) | st.sampled_from(["~0a1b", "demo-1", "at://a/b/c"])
COUNTS = st.none() | st.integers(0, MAX_COUNT)
HANDLES = st.none() | st.sampled_from(["ada", "ada@m.example", "Dr. Ada L", "None"])
MOMENTS = st.integers(12 * 10**14, 2 * 10**15).map(lambda n: datetime.fromtimestamp(n / 1e6, UTC))


def records(original):
    return st.builds(
        Record,
        id=IDS,
        text=TEXT | st.sampled_from([" &amp;lt; ", "RT @bo: a\r\nb"]),
        author=HANDLES,
        author_name=st.none() | TEXT.filter(bool),
        created_at=st.none() | MOMENTS,
        followers=COUNTS,
        retweets=COUNTS,
        likes=COUNTS,
        lang=st.sampled_from([None, "en", "ckb"]),
        reply_to=st.none() | IDS,
        reply_to_author=HANDLES,
        quote_of=st.none() | IDS,
        links=st.sampled_from([(), ("https://k.example/?a=1&amp;b", "http://k.example")]),
        original=original,
        extra=st.sampled_from([{}, {"Route name": "=North", "n": "7"}]),
    )


@given(st.lists(records(st.none() | records(st.none())), min_size=1, max_size=3))
def test_an_export_reads_back_equal(load, exported):
    assert load(tuple(record.as_json() for record in exported)) == exported


def test_only_text_is_required(load):
    (post,) = load(({"text": "R&amp;D"},))
    assert post == Record(post.id, "R&amp;D")
    assert post.id.startswith("~")


def test_an_original_is_made_from_the_prefix(load):
    (post,) = load({"id": "b", "text": "RT @ada: High tide", "retweet_of": "a", "retweets": 4})
    assert (post.text, post.retweets) == ("RT @ada: High tide", None)
    assert post.original == Record("a", "High tide", "ada", retweets=4)


def test_a_fixture_joins_its_rows_in_any_order(load):
    def row(model, pk, **fields):
        return {"model": f"corpus.{model}", "pk": pk, "fields": fields}

    items = load(
        [
            row("collection", 1, name="Tides"),
            row(
                "tweet",
                1,
                external_id="b",
                text="RT @ada: R&amp;D",
                author=2,
                original=2,
                extra={"Pier": "North"},
            ),
            row("tweet", 2, external_id="a", text="R&amp;D", author=1, listed=False, retweets=4),
            row("tweet", 3, external_id="c", text="Low", lang="", links="http://a.b\nhttp://c.d"),
            row("account", 1, handle="ada", name="Ada"),
            row("account", 2, handle="bo", name=""),
        ]
    )
    original = Record("a", "R&amp;D", "ada", "Ada", retweets=4)
    assert items == [
        Record("b", "RT @ada: R&amp;D", "bo", original=original, extra={"Pier": "North"}),
        Record("c", "Low", links=("http://a.b", "http://c.d")),
    ]
    assert items.format == "Django fixture"
