from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.imports import changes, lifecycle
from tweetsearch.imports.files import named_apart
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.forms import CollectionForm, UploadForm
from tweetsearch.imports.models import Import
from tweetsearch.imports.views.imports import tell_already_in, telling_if_hidden
from tweetsearch.jobs.models import Job
from tweetsearch.staff.access import staff_required

RECENT_IMPORTS = 10
IMPORTS_PER_PAGE = 50


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _index(request, UploadForm.offering(Collection.objects.all()))


def _index(request: HttpRequest, form: UploadForm) -> HttpResponse:
    imports = Import.objects.for_lists()[:RECENT_IMPORTS] if request.user.is_staff else []
    context = {
        "collections": Collection.objects.visible_to(request.user),
        "upload_form": form,
        "imports": imports,
        "busy": any(source.running for source in imports),
    }
    return render(request, "imports/collections.html", context)


@require_POST
@staff_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _index(request, form)
    answers = form.cleaned_data
    files = named_apart((file.name, file) for file in answers["uploads"])
    options = ReadOptions(encoding=answers["encoding"])
    flags = {name: answers[name] for name in ("sign_in_only", "dry_run")}
    draft = lifecycle.draft(answers["collection"], files, options, **flags)
    with telling_if_hidden(request, draft):
        source, already_in = lifecycle.begin_upload(draft, files)
    tell_already_in(request, already_in)
    address = (source or already_in[0]).get_absolute_url()
    return (
        HttpResponseClientRedirect(address)
        if "HX-Request" in request.headers
        else redirect(address)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    form = CollectionForm(collection, request.POST or None)
    if form.is_valid() and form.save():
        messages.success(request, "Saved.")
        return redirect(_address(collection))
    page = Paginator(collection.imports.for_lists(), IMPORTS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "collection": collection,
        "form": form,
        "upload_form": UploadForm.offering([collection], collection=collection.name),
        "imports": page,
        "busy": any(source.running for source in page),
        "reanalysis": reanalysis.job_for([collection]),
        "deletion": Job.objects.unfinished().filter(key=changes.deletion_key(collection)).first(),
    }
    return render(request, "imports/collection.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if request.method == "POST":
        return redirect("imports:change", changes.submit_deletion(collection).pk)
    return render(request, "imports/delete.html", {"collection": collection})


def _address(collection: Collection) -> str:
    return reverse("imports:collection", args=[collection.pk])
