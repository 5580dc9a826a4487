import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import summarizer
from summarizer import Tweet, summarize
from tests.summarizer.examples import storm

LIBRARIES = pytest.mark.parametrize("library", [pd, pl])
TEXTS = ["The pier is shut", "The pier is shut tonight", "Soup is served at the hall"]


@LIBRARIES
def test_a_frame_gives_what_its_tweets_give(library):
    tweets = storm()
    frame = library.DataFrame(
        {
            "Tweet ID": [int(tweet.id) for tweet in tweets],
            "full_text": [tweet.text for tweet in tweets],
            "user.screen_name": [tweet.author for tweet in tweets],
            "followers_count": [tweet.followers for tweet in tweets],
            "retweet_count": [tweet.retweets for tweet in tweets],
        }
    )
    assert summarize(frame, size=5).picks == summarize(tweets, size=5).picks


@LIBRARIES
def test_missing_values_are_unknown(library):
    columns = {
        "id": [7.0, None, 9.0],
        "text": [TEXTS[0], TEXTS[2], None],
        "author": ["ana", None, None],
        "followers": [12.0, float("nan"), None],
        "created_at": [datetime(2024, 3, 12, tzinfo=UTC), None, None],
    }
    assert summarize(library.DataFrame(columns)).tweets == [
        Tweet("7", TEXTS[0], "ana", 12, created_at=datetime(2024, 3, 12, tzinfo=UTC)),
        Tweet("position-1", TEXTS[2]),
        Tweet("9", ""),
    ]


def test_pandas_own_missing_value_is_unknown():
    frame = pd.DataFrame({"id": pd.array([2**62 + 1, None, 3], "Int64"), "text": TEXTS})
    assert [t.id for t in summarize(frame).tweets] == [str(2**62 + 1), "position-1", "3"]


@pytest.mark.parametrize("rounded", [5.7e17, "5.70E+17"])
def test_rounded_ids_do_not_make_tweets_one(rounded):
    frame = pd.DataFrame({"tweet_id": rounded, "text": TEXTS})
    assert len(summarize(frame, "lexrank", size=3, epsilon=1).picks) == 3


@pytest.mark.parametrize(
    "written",
    ["2024-03-12T18:30:00Z", "2024-03-12 10:30:00 -0800", "Tue Mar 12 18:30:00 +0000 2024"],
)
def test_times_are_read(written):
    (tweet,) = summarize(pl.DataFrame({"text": TEXTS[:1], "date": [written]})).tweets
    assert tweet.created_at == datetime(2024, 3, 12, 18, 30, tzinfo=UTC)


@LIBRARIES
def test_columns_can_be_named_or_ignored(library):
    frame = library.DataFrame({"said": TEXTS, "id": [1, 1, 1]})
    summary = summarize(frame, columns={"text": "said", "id": None})
    assert summary.tweets == [Tweet(str(row), text) for row, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "which column holds the text.*'said', 'retweets'"),
        ({"text": "wrote"}, "no column 'wrote'"),
        ({"txt": "said"}, "unknown field 'txt'"),
        ({"text": "said"}, "column 'retweets' cannot be read.*many"),
    ],
)
def test_a_frame_that_cannot_be_read_says_why(columns, message):
    with pytest.raises(ValueError, match=message):
        summarize(pd.DataFrame({"said": TEXTS, "retweets": "many"}), columns=columns)


@LIBRARIES
def test_to_frame_has_a_row_for_each_input(library):
    summary = summarize(library.DataFrame({"text": [tweet.text for tweet in storm()]}), size=4)
    frame = summary.to_frame()
    assert isinstance(frame, library.DataFrame)
    rows = frame.to_dict("records") if library is pd else frame.to_dicts()
    assert [row["score"] for row in rows] == summary.scores
    assert [row["theme_index"] for row in rows] == summary.theme_of
    assert sum(row["rank"] is not None for row in rows) == 4
    for rank, pick in enumerate(summary.picks, 1):
        assert rows[int(pick.tweet.id)]["rank"] == rank
        assert sum(row["group"] == rank for row in rows) == pick.stands_for
    for theme in summary.themes:
        assert sum(row["theme"] == theme.label for row in rows) == theme.size


def test_to_frame_keeps_the_index_so_that_it_joins():
    frame = pd.DataFrame({"text": TEXTS}, index=[30, 10, 20])
    assert summarize(frame).to_frame()["text"].to_dict() == frame["text"].to_dict()


def test_an_empty_frame_gives_an_empty_one():
    assert summarize(pd.DataFrame({"text": []})).to_frame().empty


def test_jupyter_shows_text_as_text():
    shown = summarize([Tweet("1", "<script>alert(1)</script> & more", '"><b>')])._repr_html_()
    assert "&lt;script&gt;alert(1)&lt;/script&gt; &amp; more" in shown
    assert "<b>" not in shown


def test_no_frame_library_is_loaded_unasked():
    script = "import sys, summarizer; summarizer.summarize(['a']); print({*sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "'summarizer'" in loaded
    assert "'pandas'" not in loaded
    assert "'polars'" not in loaded


def test_the_citation_has_this_version():
    citation = (Path(__file__).parents[2] / "CITATION.cff").read_text()
    assert f"\nversion: {summarizer.__version__}\n" in citation
