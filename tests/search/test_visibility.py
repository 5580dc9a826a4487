import pytest

from tests.samples import collect, tweet

ROUTES = [
    "/?",
    "/search?",
    "/search?view=all",
    "/search?view=compare",
    "/search/similar?id=t1",
    "/search/facets?",
    "/search/summary.csv?",
    "/search/matches.jsonl?",
    "/api/search?",
    "/api/similar?id=t1",
    "/api/matches?",
    "/api/facets?",
    "/api/collections?",
    "/api/themes?",
    "/search/themes?",
    "/search/themes.csv?",
]


@pytest.mark.parametrize("route", ROUTES)
def test_a_sign_in_only_collection_never_shows_to_others(db, client, staff_client, route):
    collect(["The pier is open", "Nothing else is"], "Open")
    hidden = [tweet(n, f"#insiders at gate{n}") for n in range(10, 16)]
    collect([*hidden, tweet(16, "The pier is open to #insiders")], "Hidden", public=False)
    assert b"insiders" in staff_client.get(route).getvalue()  # And now it is in the cache.
    for address in (route, f"{route}&collection=Hidden"):
        assert b"insiders" not in client.get(address).getvalue()
