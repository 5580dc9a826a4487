"""Show the codes on a page's cards, and let staff change one in place."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tweetsearch.codebooks import answers, cards
from tweetsearch.codebooks.models import Codebook
from tweetsearch.codebooks.views.base import chosen, refusals_as_messages
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.views.base import search_view, show, wants_fragment
from tweetsearch.staff.access import staff_required

MAX_CARDS = 100


@search_view(SearchForm)
def codes(request: HttpRequest, form: SearchForm) -> HttpResponse:
    """For many cards at once. Without JavaScript it is a page of one."""
    addresses = request.GET.getlist("tweet")[:MAX_CARDS]
    codebooks = list(Codebook.objects.over(form.cleaned_data["collection"]))
    context: dict[str, object] = {"chips": cards.chips(codebooks, addresses)}
    if not wants_fragment(request):
        held = (tweet for each in codebooks for tweet in cards.stored(each, addresses).values())
        context["tweet"] = next((record for _, record in held), None)
    return show(request, "codebooks/cards.html", form, context)


@staff_required
@require_POST
def recode(request: HttpRequest, pk: int) -> HttpResponse:
    """The answer does not wait for the other tweets to be coded again."""
    codebook, tweet = get_object_or_404(Codebook, pk=pk), request.POST.get("tweet", "")
    with refusals_as_messages(request):
        key, record = posted_tweet(request, codebook)
        code = chosen(request, "code", codebook.code_set.all())
        answers.give_one(codebook, request.user.get_username(), record, code)
        if wants_fragment(request):
            winner = answers.code_of(codebook, key)
            chip = cards.Chip(codebook, winner.name, is_guess=False)
            outvoted = codebook.numbers[code.pk] != codebook.numbers[winner.pk]
            context = {"chip": chip, "address": tweet, "changed": True, "outvoted": outvoted}
            return render(request, "codebooks/cards.html#chip", context)
    place = {"collection": codebook.collection.name, "tweet": tweet}
    if wants_fragment(request):
        return HttpResponse(headers={"HX-Refresh": "true"})
    return redirect(reverse("codebooks:cards", query=place))


def posted_tweet(request: HttpRequest, codebook: Codebook) -> tuple[int, Record]:
    for found in cards.stored(codebook, [request.POST.get("tweet", "")]).values():
        return found
    raise ValidationError("That tweet is no longer there, so nothing was saved.")
