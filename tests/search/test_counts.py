"""Every count on a page equals the matches that its link opens."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search.conftest import HTMX, soup

STARTS = [
    "/search?size=2&q=storm",
    "/search?size=2&q=storm+since:2024-03-12T06:47+until:2024-03-12T09:13",
    "/search?size=2&q=power+OR+ferry+-cancelled&view=all",
    "/search?size=1&q=&view=compare&versus=lexrank&signals=off",
]
COUNTED = {
    ".themes li > a[href]": lambda link: link.select_one(".count").text,
    ".facet .value": lambda link: link.find_next_sibling(class_="number").text,
    ".timeline a": lambda link: link.title.text.partition("UTC:")[2],
    ".actions .quiet": lambda link: link.text,
    "a.says[href], a.many[href], a.once": lambda link: link.text,
    "a.remainder": lambda link: link.text,
}


def counted_links(client, address):
    """For each kind of link on the page and in its panels, the counts and addresses."""
    page = soup(client.get(address))
    for panel in page.select("[hx-trigger=load]"):
        page.append(soup(client.get(panel["hx-get"], headers=HTMX)))
    kinds = [
        [(int(re.search(r"\d+", count(link))[0]), link["href"]) for link in page.select(selector)]
        for selector, count in COUNTED.items()
    ]
    return [links for links in kinds if links]


@settings(max_examples=10)
@given(start=st.sampled_from(STARTS), data=st.data())
def test_along_any_path_of_clicks(town, client, start, data):
    address = start
    for _ in range(3):
        if not (kinds := counted_links(client, address)):
            break
        count, address = data.draw(st.sampled_from(kinds).flatmap(st.sampled_from))
        assert client.get(address).context["matches"] == count, address


def test_every_link_within_a_theme_of_the_remainder(town, client, api):
    theme = api("themes", q="storm", size=1, rest=1)["themes"][0]["id"]
    kinds = counted_links(client, f"/search?q=storm&size=1&rest=1&theme={theme}")
    assert len(kinds) >= 4
    for count, address in (link for links in kinds for link in links):
        assert client.get(address.replace("/search", "/api/matches")).json()["matches"] == count


def test_a_facet_is_compared_with_the_other_matches_of_its_theme(town, client, api):
    theme = api("themes", q="storm", size=1, rest=1)["themes"][0]
    page = soup(client.get(f"/search/facets?q=storm&size=1&rest=1&theme={theme['id']}"))
    link = page.select_one(".versus")
    count = int(link.find_parent("li").select_one(".number").text)
    sides = client.get(f"/api{link['href']}").json()
    assert (sides["a"]["matches"], sides["b"]["matches"]) == (count, theme["size"] - count)
