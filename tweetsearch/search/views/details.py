"""What opens under a pick: similar tweets, and the reasons for it."""

from django.http import HttpRequest, HttpResponse

from tweetsearch.search.forms import TweetForm
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.views.base import search_view, show


@search_view(TweetForm)
def similar(request: HttpRequest, form: TweetForm) -> HttpResponse:
    tweet, neighbours = summaries.similar(form.search(), *form.tweet())
    context = {
        "tweet": tweet,
        "close": [each for each in neighbours if listing.is_close(each)],
        "distant": [each for each in neighbours if not listing.is_close(each)],
        "earliest": listing.earliest(tweet, neighbours),
    }
    return show(request, "search/similar.html", form, context)


@search_view(TweetForm)
def why(request: HttpRequest, form: TweetForm) -> HttpResponse:
    search = form.search()
    pick = summaries.find_pick(search, *form.tweet())
    earlier = summaries.with_records(summaries.summary(search).picks[: pick.index])
    added = listing.added_words(pick, earlier)
    context = {"tweet": pick.tweet, "pick": pick, "added": added, "options": search.options}
    return show(request, "search/why.html", form, context)
