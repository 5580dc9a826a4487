"""What opens beside the results: similar tweets, the reasons for a pick, and the side panel."""

from django.http import HttpRequest, HttpResponse

from tweetsearch.search import listing, summaries
from tweetsearch.search.facets import facets
from tweetsearch.search.forms import SearchForm, TweetForm
from tweetsearch.search.views.base import search_view, show


@search_view(TweetForm)
def similar(request: HttpRequest, form: TweetForm) -> HttpResponse:
    tweet, neighbours = summaries.similar(form.search(), *form.tweet())
    earliest = listing.earliest(tweet, neighbours)
    context = {"tweet": tweet, "neighbours": neighbours, "earliest": earliest}
    return show(request, "search/similar.html", form, context)


@search_view(TweetForm)
def why(request: HttpRequest, form: TweetForm) -> HttpResponse:
    search = form.search()
    pick = summaries.find_pick(search, *form.tweet())
    added = listing.added_words(
        pick, summaries.with_records(summaries.summary(search).picks[: pick.index])
    )
    context = {"tweet": pick.tweet, "pick": pick, "added": added, "options": search.options}
    return show(request, "search/why.html", form, context)


@search_view(SearchForm)
def side_panel(request: HttpRequest, form: SearchForm) -> HttpResponse:
    found = facets(form.search())
    lists = {"Hashtags": found.hashtags, "Accounts": found.accounts, "Links": found.domains}
    if len(found.languages) > 1:
        lists["Languages"] = found.languages
    tallest = max(found.timeline.counts, default=0)
    context = {"timeline": found.timeline, "tallest": tallest, "lists": lists}
    return show(request, "search/facets.html", form, context)
