"""Teach a codebook, one tweet at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tweetsearch.codebooks import answers
from tweetsearch.codebooks.teaching import USUAL_EXAMPLES, next_lesson
from tweetsearch.codebooks.views.base import chosen, posted_number, refusals_as_messages, searched
from tweetsearch.codebooks.views.cards import posted_tweet
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.views.base import search_view, show
from tweetsearch.staff.access import staff_required


@staff_required
@search_view(SearchForm, "POST")
def teach(request: HttpRequest, form: SearchForm, pk: int) -> HttpResponse:
    """Each form names its tweet or answer, so one that is stale or sent twice does no harm."""
    codebook, coder = searched(form, pk), request.user.get_username()
    if request.method == "POST":
        with refusals_as_messages(request):
            if "undo" in request.POST:
                answers.undo(codebook, coder, posted_number(request, "undo"))
            else:
                is_skip = "skip" in request.POST
                code = None if is_skip else chosen(request, "code", codebook.code_set.all())
                answers.give_one(codebook, coder, posted_tweet(request, codebook)[1], code)
        return redirect("codebooks:teach", pk)
    context = {
        "codebook": codebook,
        "lesson": next_lesson(codebook, patient=False),
        "last": answers.last_of(codebook, coder),
        "goal": USUAL_EXAMPLES,
    }
    return show(request, "codebooks/teach.html", form, context)
