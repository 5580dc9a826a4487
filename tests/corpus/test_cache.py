from tweetsearch.corpus import cache


def test_the_oldest_entries_make_room(db, settings):
    settings.CACHE_BYTES = 10
    for key in "abc":
        cache.put(key, b"1234")
    assert [cache.get(key) for key in "abc"] == [None, b"1234", b"1234"]


def test_the_number_of_entries_is_bounded(db, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 2)
    for key in "abc":
        cache.put(key, b"")
    assert [cache.get(key) for key in "abc"] == [None, b"", b""]


def test_a_result_larger_than_the_cache_can_still_be_read(db, settings):
    settings.CACHE_BYTES = 1
    cache.put("a", b"1234")
    assert cache.get("a") == b"1234"
