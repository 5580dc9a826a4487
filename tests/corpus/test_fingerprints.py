"""Which tweets without a platform's id count as the one that was removed."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.corpus.contents import listed
from tests.samples import collect
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal

pytestmark = pytest.mark.django_db

APRIL, MARCH = datetime(2024, 4, 3, 10, tzinfo=UTC), datetime(2024, 3, 4, 10, tzinfo=UTC)
JUNE = datetime(2024, 6, 20, 8, tzinfo=UTC)
LONG, SHORT = "The café key is under the blue flowerpot by the door", "Good morning"


@pytest.mark.parametrize("text", [LONG, SHORT, "嵐で港が閉鎖"])
@pytest.mark.parametrize("given", [{}, {"author": "ann"}, {"created_at": APRIL}])
@pytest.mark.parametrize(
    "later", [{}, {"author": "Ann"}, {"created_at": MARCH}, {"author": "ann", "created_at": MARCH}]
)
def test_it_stays_out_with_more_or_less_known_of_it(text, given, later):
    collect([Record("~a", text, **given)])
    removal.remove_tweet("~a")
    collect([Record("~b", text, **later), Record("7", text, **later)])
    assert not listed()


@pytest.mark.parametrize(
    "change",
    [
        {"text": LONG.replace("é", "Ã©")},
        {"text": LONG.replace("é", "\ufffd")},
        {"author": "Harbour news desk", "created_at": JUNE},
        {"id": "900000000000000001"},
        {"text": f"RT @ann: {LONG}", "author": "bo", "created_at": JUNE},
    ],
)
def test_it_stays_out_with_another_encoding_or_other_columns(change):
    collect([post := Record("~a", LONG, "ann", created_at=APRIL)])
    removal.remove_tweet("~a")
    collect([replace(post, **{"id": "~b"} | change)])
    assert not listed()


@pytest.mark.parametrize("text", [LONG, SHORT])
@pytest.mark.parametrize("other", [{"author": "bo"}, {"created_at": JUNE}])
def test_another_post_with_the_same_text_stays_and_loads_again(text, other):
    posts = [Record("~a", text, "ann", created_at=APRIL), Record("~b", text, **other)]
    collect(posts)
    assert removal.remove_tweet("~a") == 1
    assert collect(posts, "Later").size == 1


def test_a_short_line_does_not_take_everyones():
    collect([Record("~a", SHORT), Record("~b", SHORT, "bo"), Record("t3", SHORT, "cy")])
    removal.remove_tweet("~a")
    collect([Record("t4", SHORT, "dee")])
    assert listed() == {"~b", "t3", "t4"}


def test_stored_readings_retweets_and_snapshots_of_it_go_too():
    collect([Record("~a", LONG, created_at=APRIL), Record("~r", f"RT @ann: {LONG}", "bo")])
    collect([twin := Record("~b", LONG, "ann", created_at=MARCH)], "Read otherwise")
    (frozen,) = snapshots.freeze([twin])
    assert removal.remove_tweet("~a") == 3
    frozen.refresh_from_db()
    assert frozen.redacted


def test_an_account_that_was_never_stored_stays_out_once_a_file_has_named_it():
    removal.remove_account("ann")
    collect([Record("~a", LONG, "ann"), Record("t2", SHORT, "ann")])
    collect([Record("~b", LONG), Record("t2", SHORT), Record("~c", "Fog")])
    assert listed() == {"~c"}
