"""What briefs and codebooks say of a search that was narrowed, and where they lead from it."""

import pytest

from tests.codebooks.conftest import coast, topic, untaught  # noqa: F401
from tests.codebooks.flights import draw, flights, said, shares, soup
from tests.samples import collect, tweet
from tweetsearch.search.searches import Step, part_id

ONCE = part_id((Step(by="once"),))


@pytest.mark.usefixtures("topic")
@pytest.mark.parametrize(("theme", "counts_retweets"), [("", True), (ONCE, False)])
def test_retweets_are_only_said_to_count_where_they_do(client, theme, counts_retweets):
    sides = {"a": "col.airline:tern", "b": "col.airline:skua"}
    for page in (
        client.get("/search/brief", {"theme": theme}),
        client.get("/compare/brief", {"theme": theme, **sides}),
    ):
        assert ("Shares count retweets" in said(page)) == counts_retweets
        assert ("Shares count each text once" in said(page)) != counts_retweets
    methods = shares(client, theme=theme)["methods"]
    assert ("counting copies and retweets" in methods) == counts_retweets


def test_a_theme_of_all_collections_leads_to_its_brief_and_back_from_its_check(topic, staff_client):  # noqa: F811
    collect(flights(start=500), "Inland")
    theme = staff_client.get("/api/themes").json()["themes"][0]["id"]
    page = soup(staff_client.get(f"/codebooks/{topic.pk}", {"theme": theme}))
    assert staff_client.get(page.find("a", string="Brief")["href"]).status_code == 200
    check = draw(staff_client, topic, 30, theme=theme)
    assert f"of these {check.population_size}" in said(staff_client.get(check.shares_url))


@pytest.mark.django_db
def test_a_value_that_is_a_number_is_named_with_its_column(client):
    collect([tweet(n, f"The ferry left at {n}", extra={"stars": str(n % 2)}) for n in range(6)])
    page = soup(client.get("/compare/brief", {"a": "col.stars:0", "b": "col.stars:1"}))
    assert page.article.h1.text == "“stars 0” against “stars 1”"
