"""Creating, previewing and editing a study."""

import pytest

from tests.samples import collect, run_jobs
from tests.study.studies import QUERIES, form_data
from tweetsearch.corpus.models import Snapshot
from tweetsearch.search.themes.topics import topics
from tweetsearch.study.models import Study


@pytest.fixture
def create(staff_client, coast):
    def submit(**changes):
        response = staff_client.post("/studies/new", form_data(coast) | changes)
        assert response.status_code == 302, response.context["form"].errors
        run_jobs()
        return Study.objects.latest("pk")

    return submit


def test_the_defaults_are_the_papers_design(staff_client, coast):
    form = staff_client.get("/studies/new").context["form"]
    values = [form[name].value() for name in ("collection", "sample_size", "system", "baseline")]
    assert values == [coast.pk, 50, "coverage", "newest"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"queries": "storm\n\nStorm"}, "Line 3 repeats line 1"),
        ({"queries": "storm\nsince:someday"}, "Line 2: "),
        ({"queries": "\n".join(f"q{n}" for n in range(501))}, "at most 500 queries"),
        ({"baseline": "coverage"}, "two different systems"),
        ({"list_length": 0}, "greater than or equal to 1"),
        ({"return_url": "ftp://kel.example/done"}, "valid URL"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(staff_client, coast, changes, message):
    page = staff_client.post("/studies/new", form_data(coast, **changes)).text
    assert message in page
    assert "May we?" in page
    assert not Study.objects.exists()


def test_a_sample_follows_its_seed(create):
    first, again, *others = (create(queries="", sample_size=2, seed=n) for n in (1, 1, 2, 3, 4))
    assert len(first.queries.splitlines()) == 2
    assert first.queries == again.queries
    assert any(other.queries != first.queries for other in others)


def test_a_sample_has_as_many_queries_as_the_data_has(create, coast):
    assert sorted(create(queries="").queries.splitlines()) == sorted(topics(coast, 100))


def test_a_collection_without_trends_says_so(create, staff_client):
    study = create(queries="", collection=collect(["Just one tweet"], "Tiny").pk)
    assert "Paste some queries" in staff_client.get(study.get_absolute_url()).text


def test_the_preview_shows_progress_and_then_every_pair(staff_client, coast):
    address = staff_client.post("/studies/new", form_data(coast)).url
    assert "<progress" in staff_client.get(address).text
    run_jobs()
    page = staff_client.get(address).text
    assert page.count('<article class="tweet">') == len(QUERIES) * 2 * 3
    assert "No list is thin" in page


def test_weak_pairs_are_flagged_and_can_be_dropped(create, staff_client):
    study = create(queries="storm\nkraken\nferry lol")
    page = staff_client.get(study.get_absolute_url()).text
    assert "No matches" in page
    assert "Identical" in page
    staff_client.post(f"/studies/{study.pk}/drop-flagged")
    run_jobs()
    assert [pair.query for pair in study.pairs.all()] == ["storm"]


def test_a_short_summary_cuts_the_other_list_and_is_flagged(create):
    said = ["The storm shut the harbour"] * 4 + ["A storm took our fence"] * 2
    harbour = collect([*said, "So a storm took our fence"], "Echo")
    (pair,) = create(collection=harbour.pk, queries="storm", system="paper").pairs.all()
    assert (pair.length, pair.slots.count()) == (2, 4)
    assert pair.warning == "Thin: 2 of 3 tweets"


def test_an_edit_replaces_the_preview(create, staff_client, coast):
    study = create()
    for queries in "storm\nferry", "comet":  # The second comes while the first job still waits.
        staff_client.post(f"/studies/{study.pk}/edit", form_data(coast, queries=queries))
    run_jobs()
    assert [pair.query for pair in study.pairs.all()] == ["comet"]
    assert Snapshot.objects.count() == 6


def test_an_edit_keeps_a_sample_unless_it_changes_the_sampling(create, staff_client, coast):
    study = create(queries="", sample_size=2)
    form = form_data(coast, queries=study.queries.replace("\n", "\r\n"), sample_size=2)
    for changes, count in ({"name": "Renamed"}, 2), ({"sample_size": 3}, 3):
        staff_client.post(f"/studies/{study.pk}/edit", form | changes)
        run_jobs()
        study.refresh_from_db()
        assert (study.pairs.count(), study.sample["size"]) == (count, count)
