"""Draw a check, invite its coders, take their answers, and show how they agree."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from tweetsearch.codebooks import checking, reliability
from tweetsearch.codebooks.coding import coded
from tweetsearch.codebooks.forms import CheckForm, InvitationForm
from tweetsearch.codebooks.models import Check, Invitation
from tweetsearch.codebooks.views.base import (
    chosen,
    posted_number,
    refusals_as_messages,
    searched,
    valid,
)
from tweetsearch.corpus.models import Tweet
from tweetsearch.links import site_address
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.views.base import search_view, show
from tweetsearch.search.views.exports import PATIENCE
from tweetsearch.staff.access import staff_required
from tweetsearch.submissions import submission_token


@staff_required
@require_POST
@search_view(SearchForm, "POST")
def draw(request: HttpRequest, form: SearchForm, pk: int) -> HttpResponse:
    codebook, search, token = searched(form, pk), form.search(), submission_token(request)
    with refusals_as_messages(request):
        size = valid(CheckForm(request.POST)).cleaned_data["size"]
        check = waiting_for_workers(lambda: checking.draw(codebook, search, size, token), PATIENCE)
        if "myself" in request.POST:
            return redirect(checking.invite(check, request.user.get_username()))
        return redirect(check)
    return redirect(reverse("codebooks:page", args=[pk], query=request.GET))


@search_view(SearchForm)
def page(request: HttpRequest, form: SearchForm, pk: int) -> HttpResponse:
    visible = Check.objects.filter(codebook__collection__in=form.cleaned_data["collection"])
    check = get_object_or_404(visible.defer("population"), pk=pk)
    size = check.sample().count()
    progress = [(each, checking.answers_of(each).count()) for each in check.invitations.all()]
    context = {"check": check, "codebook": check.codebook, "size": size, "coders": progress}
    context |= {"site": site_address(request), "invite": InvitationForm(label_suffix="")}
    if any(done for _, done in progress):
        # A coder who saw the model's codes for the sample would no longer be blind.
        is_finished = all(done == size or each.revoked for each, done in progress)
        context |= _agreement(check, with_tweets=is_finished)
    return show(request, "codebooks/check.html", form, context)


def _agreement(check: Check, *, with_tweets: bool) -> dict[str, Any]:
    found = coded(check.codebook, patient=False)
    votes = found.votes([check.pk])
    pairs = reliability.disagreements(found, votes)
    records = Tweet.objects.records([pk for pair in pairs for pk in pair.tweets] * with_tweets)
    return {
        "begun": True,
        "model": reliability.against_model(found, votes),
        "poor": reliability.POOR_KAPPA,
        "between": reliability.between_coders(found, votes),
        "confused": reliability.confused_by_coders(found, votes),
        "disagreements": [(p, [records[pk] for pk in p.tweets if pk in records]) for p in pairs],
    }


@staff_required
@require_POST
def coders(request: HttpRequest, pk: int) -> HttpResponse:
    check = get_object_or_404(Check.objects.defer("population"), pk=pk)
    with refusals_as_messages(request):
        if "myself" in request.POST:
            return redirect(checking.invite(check, request.user.get_username()))
        if "revoke" in request.POST:
            check.invitations.filter(pk=posted_number(request, "revoke")).update(revoked=True)
        else:
            checking.invite(check, valid(InvitationForm(request.POST)).cleaned_data["name"])
    return redirect(check)


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    if not (check := Check.objects.filter(pk=pk).first()):
        return redirect("codebooks:index")
    if request.method == "POST":
        with check.codebook.changing():
            check.delete()
        return redirect(check.codebook)
    loss = "This check’s answers will go, and its coders’ links."
    return render(request, "evaluation/delete.html", {"thing": check, "loss": loss, "back": check})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """The link is the only key. It shows the sample, and no code that anyone else gave."""
    invitations = Invitation.objects.select_related("to__codebook").defer("to__population")
    own = get_object_or_404(invitations, token=token, revoked=False)
    check, codebook = own.to, own.to.codebook
    if request.method == "POST":
        with refusals_as_messages(request):
            if "undo" in request.POST:
                checking.undo(own, posted_number(request, "undo"))
            else:
                item = chosen(request, "tweet", check.sample())
                checking.answer(own, item, chosen(request, "code", codebook.code_set.all()))
        return redirect(own)
    context = {
        "codebook": codebook,
        "check": check,
        "item": checking.unanswered(own).first(),
        "last": checking.answers_of(own).last(),
        "done": checking.answers_of(own).count(),
        "size": check.sample().count(),
    }
    return render(request, "codebooks/invitation.html", context)
