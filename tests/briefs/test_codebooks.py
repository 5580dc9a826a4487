import pytest

from tests.briefs.conftest import quotations
from tests.codebooks.conftest import coast, topic, untaught  # noqa: F401
from tests.codebooks.flights import answer_all, draw, invite, shares, soup, truth


@pytest.fixture
def brief(client):
    return lambda **given: soup(client.get("/search/brief", given)).article


def rows(page):
    return [[cell.text for cell in row.select("th, .share, .detail")] for row in page.select("tr")]


@pytest.mark.usefixtures("topic")
def test_unchecked_shares_are_called_a_guess_and_each_code_is_quoted(brief):
    page = brief(codebook="topic")
    assert rows(page) == [["bags", "50%", "60"], ["delays", "33%", "40"], ["praise", "17%", "20"]]
    assert "50% are coded “bags”, by a model’s unchecked guess" in page.select_one(".findings").text
    assert "nobody has checked them" in page.footer.text
    labels = [each.text for each in page.select("figcaption b")]
    assert labels == [f"coded “{truth(text)}”" for text in quotations(page)]
    assert len(set(labels)) == 3


def test_checked_shares_have_their_intervals(topic, client, staff_client):  # noqa: F811
    check = draw(staff_client, topic, 60)
    answer_all(client, check, invite(staff_client, check))
    link = soup(client.get(topic.get_absolute_url())).find("a", string="Brief")
    page = soup(client.get(link["href"])).article
    assert rows(page) == [
        [code["name"], f"{code['share']:.0%}", f"{code['low'] * 100:.0f}–{code['high']:.0%}"]
        for code in shares(client)["codes"]
    ]
    assert "95% interval" in page.select_one(".findings").text
    assert "guess" not in page.text


@pytest.mark.usefixtures("topic")
def test_the_brief_of_one_code_says_who_gave_it(brief, client):
    page = brief(q="code.topic:delays")
    assert page.h1.text == "“delays” in 40 tweets"
    compared = client.get("/compare/brief", {"a": "code.topic:bags", "b": "code.topic:delays"})
    assert all("are its unchecked guess" in text for text in (page.footer.text, compared.text))


@pytest.mark.usefixtures("untaught")
def test_a_codebook_with_no_codes_yet_or_no_such_codebook(brief, client):
    assert "it needs examples" in brief(codebook="Topic").footer.text
    refused = client.get("/search/brief", {"codebook": "Tone"})
    assert (refused.status_code, "no codebook named “Tone”" in refused.text) == (400, True)


@pytest.mark.usefixtures("topic")
def test_it_is_saved_and_written_from_the_command_line(save, fetch, run, tmp_path):
    run("search", "", "--codebook", "Topic", "--brief", made := tmp_path / "brief.md")
    assert "| bags | 50% (60) |" in made.read_text(encoding="utf-8")
    assert fetch(f"{save(codebook='Topic')}.md") == made.read_text(encoding="utf-8")
