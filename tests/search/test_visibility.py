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
    hidden = [tweet(n, f"Insiders briefing at gate{n} #insiders") for n in range(10, 16)]
    # A word that the whole collection has would name no theme.
    others = ["walrus asleep", "ferry late", "school shut", "power cut", "bridge flooded"]
    hidden += [tweet(20 + n, f"{others[n % 5]} at dock{n}") for n in range(15)]
    collect([*hidden, tweet(16, "The pier is open to #insiders")], "Hidden", public=False)
    assert b"insiders" in staff_client.get(route).getvalue().lower()  # And now it is cached.
    for address in (route, f"{route}&collection=Hidden"):
        assert b"insiders" not in client.get(address).getvalue().lower()
