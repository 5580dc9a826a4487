"""The home page, which draws on several apps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.search.trending import trending
from tweetsearch.study import demo

TOPICS = 14
COLLECTIONS_WITH_TOPICS = 8


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    collections = list(Collection.objects.visible_to(request.user).order_by("-created_at"))
    shelves = [
        (collection, trending(collection)[:TOPICS] if place < COLLECTIONS_WITH_TOPICS else [])
        for place, collection in enumerate(collections)
    ]
    context = {"collections": collections, "shelves": shelves, "demo_study": demo.find()}
    return render(request, "home.html", context)
