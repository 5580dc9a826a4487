"""Saved briefs. Anyone who may see their collections reads them, and staff change them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tweetsearch.briefs import files, saving
from tweetsearch.briefs.forms import EditForm
from tweetsearch.briefs.models import SavedBrief
from tweetsearch.briefs.views.current import as_download
from tweetsearch.staff.access import staff_required
from tweetsearch.staff.returning import sign_in_first
from tweetsearch.submissions import derived_token, new_key, submission_token

PAGE_SIZE = 50


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    briefs = SavedBrief.objects.prefetch_related("posts__snapshot")
    page = Paginator(briefs, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(saved, saved.brief()) for saved in page]
    return render(request, "briefs/index.html", {"page": page, "rows": rows})


@require_safe
@cache_control(private=True, no_cache=True)
def read(request: HttpRequest, key: str, extension: str = "") -> HttpResponseBase:
    saved = get_object_or_404(SavedBrief.objects.prefetch_related("posts__snapshot"), key=key)
    if not saved.is_visible_to(request.user):
        return sign_in_first(request)
    if extension:
        return as_download(saved.brief(), extension)
    newer = saved.updates.first()
    context = {
        "saved": saved,
        "is_public": saved.is_public,
        "newer": newer if newer and newer.is_visible_to(request.user) else None,
        "once": new_key(),
    }
    return render(request, "briefs/saved.html", files.sheet(saved.brief()) | context)


@staff_required
@require_POST
def save(request: HttpRequest, kind: str) -> HttpResponse:
    key = derived_token(submission_token(request), request.GET.urlencode())
    try:
        return redirect(saving.save(key, kind, request.GET.dict()))
    except saving.CannotSave as error:
        messages.error(request, f"Nothing was saved. {error}")
        return redirect(reverse("briefs:current", args=[kind], query=request.GET))


@staff_required
@require_POST
def update(request: HttpRequest, key: str) -> HttpResponse:
    saved = get_object_or_404(SavedBrief, key=key)
    try:
        newer = saving.bring_up_to_date(submission_token(request), saved)
    except saving.CannotSave as error:
        messages.error(request, f"This brief cannot be brought up to date. {error}")
        return redirect(saved)
    own_words = " Check that your own words still hold." if newer.title or newer.paragraph else ""
    messages.success(request, f"This is a new brief, with its own link.{own_words}")
    return redirect(newer)


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, key: str) -> HttpResponse:
    saved = get_object_or_404(SavedBrief, key=key)
    form = EditForm(saved, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.save():
        return redirect(saved)
    status = 400 if form.errors else 200
    return render(request, "briefs/edit.html", {"saved": saved, "form": form}, status=status)


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "briefs/delete.html", {"saved": get_object_or_404(SavedBrief, key=key)}
        )
    if saved := SavedBrief.objects.filter(key=key).first():
        saving.delete(saved)
        messages.success(request, "The brief was deleted.")
    return redirect("briefs:index")
