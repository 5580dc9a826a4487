import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpus.contents import contents, found
from tests.samples import collect, load, retweet, tweet
from tweetsearch.corpus.models import Account, Collection, Load, Sighting, Tweet
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.storing import store

pytestmark = pytest.mark.django_db

originals = st.builds(
    tweet,
    st.integers(1, 3),
    st.sampled_from(["Storm wa…", "Storm warning tonight", "Storm warning tonight for ships"]),
    retweets=st.none() | st.integers(0, 3),
    lang=st.sampled_from([None, "en"]),
)
retweets = originals.map(lambda original: retweet(int(original.id[1:]) + 10, original))
files = st.lists(st.lists(originals | retweets, min_size=1, max_size=4), min_size=2, max_size=4)


@settings(max_examples=40)
@given(files, st.randoms())
def test_undoing_leaves_what_the_other_files_would_give_in_any_order(files, random):
    with transaction.atomic():
        remaining = [(records, load(records)) for records in files]
        random.shuffle(remaining)
        while len(remaining) > 1:
            removal.undo(remaining.pop()[1])
            for records, _ in remaining:
                load(records, name := f"Only {len(remaining)}")
            assert contents("Coast") == contents(name)
        removal.undo(remaining[0][1])
        assert contents("Coast") == {"tweets": {}, "accounts": set(), "index": {}}
        assert not Sighting.objects.filter(load__collection__name="Coast")
        connection.check_constraints()
        transaction.set_rollback(True)


def test_an_interrupted_undo_is_finished_by_the_next(monkeypatch):
    monkeypatch.setattr(store, "BATCH_SIZE", 2)
    load([tweet(n, "Kept") for n in range(5)])
    before = contents("Coast")
    second = load([tweet(n, "Kept and longer", likes=4) for n in range(10)])

    def crash(done, total):
        if done > 2:
            raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            removal.undo(second, crash)
        contents("Coast")  # The size is right at every step.
    removal.undo(second)
    assert contents("Coast") == before


def test_deleting_a_collection_leaves_the_others():
    records = [tweet(1, "Storm"), retweet(2, tweet(3, "Storm again"))]
    collect(records, "Kept")
    before = contents("Kept")
    load(records)
    removal.delete_collection(collect(records))
    connection.check_constraints()
    assert contents("Kept") == before
    counts = [model.objects.count() for model in (Collection, Load, Tweet, Account, Sighting)]
    assert counts == [1, 1, 3, 3, 0]
    assert found("storm") == {"t1", "t2"}
