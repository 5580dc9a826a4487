"""The home page, which draws on several apps."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.jobs.visitors import Busy
from tweetsearch.search.computing import Failed, Pending
from tweetsearch.search.matching import themed
from tweetsearch.search.searches import Search
from tweetsearch.search.views.panels import shelf
from tweetsearch.study import demo

READ_AT_ONCE = 30_000
"""For how many tweets the page waits to find themes. Those of the others load beside it."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    visible = Collection.objects.visible_to(request.user)
    collections = list(visible.filter(size__gt=0).order_by("-created_at"))
    context = {
        "collections": collections,
        "shelves": list(_shelves(collections)),
        "reanalysis": reanalysis.job_for(collections),
        "demo_study": demo.find(),
    }
    return render(request, "home.html", context)


def _shelves(collections: list[Collection]) -> Iterator[dict[str, Any]]:
    room = READ_AT_ONCE
    for collection in collections:
        everything = Search("", [collection], patient=False)
        cost = 0 if themed.if_cached(everything) else collection.size
        about: dict[str, Any] = {"collection": collection}
        if cost <= room:
            room -= cost
            with suppress(Busy, Failed, Pending):
                about = shelf(everything)
        yield about
