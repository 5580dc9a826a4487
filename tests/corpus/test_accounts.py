"""A Bluesky account is one, whether a file gives its DID or its handle."""

import pytest

from tests.corpus.contents import listed
from tests.samples import collect, load
from tweetsearch.corpus.models import Account, Collection
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import removal
from tweetsearch.search.searches import Search

pytestmark = pytest.mark.django_db

DID, HANDLE = "did:plc:abc123", "tova.sky.example"


def post(key, author):
    return Record(f"at://{DID}/app.bsky.feed.post/{key}", f"Post {key}", author)


FILES = [[post("a", DID), post("b", DID)], [post("b", HANDLE), post("c", HANDLE)]]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("name", [DID, HANDLE])
def test_either_name_finds_and_removes_all_of_it(name, step):
    for records in FILES[::step]:
        load(records)
    assert Account.objects.get().handle == HANDLE
    assert Search(f"from:{name}", [Collection.objects.get()]).tweets().count() == 3
    assert removal.remove_account(name) == 3
    collect([post("d", DID), post("e", HANDLE), Record("~f", "From a table", HANDLE)])
    assert not listed()


@pytest.mark.parametrize(("known", "later"), [(DID, HANDLE), (HANDLE, DID)])
def test_it_stays_out_of_a_later_file_that_has_the_other_name(known, later):
    collect([post("a", known)])
    removal.remove_account(known)
    collect([post("b", later)])
    assert not listed()
