from itertools import chain

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tweetsearch.downloads import csv_download
from tweetsearch.imports import changes, lifecycle, terminal, uploads
from tweetsearch.imports.forms import MappingForm
from tweetsearch.imports.models import Import
from tweetsearch.staff.access import staff_required


@require_safe
@staff_required
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    """The progress while the file is read, and then its receipt."""
    source = get_object_or_404(Import.objects.for_lists(), pk=pk)
    if source.stage == Import.Stage.ASKING:
        return redirect("imports:columns", pk)
    context = {
        "source": source,
        "receipt": source.receipt,
        "rejections": source.rejections.all()[: terminal.SHOWN_REJECTIONS],
        "has_file": uploads.is_kept(source),
    }
    return render(request, "imports/import.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def columns(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    if source.stage not in Import.WAITING:
        return redirect(source)
    form = MappingForm(source, request.POST if request.method == "POST" else None)
    if form.is_valid():
        lifecycle.read_again(source, form.read_options(), dry_run=source.dry_run)
        return redirect(source)
    return render(request, "imports/columns.html", {"source": source, "form": form})


@require_POST
@staff_required
def proceed(request: HttpRequest, pk: int) -> HttpResponse:
    """Load the file after its dry run, or continue after a failure."""
    source = get_object_or_404(Import, pk=pk)
    if source.stage == Import.Stage.CHECKED:
        lifecycle.read_again(source, source.read_options, dry_run=False)
    elif source.interrupted and uploads.is_kept(source):
        lifecycle.submit(source)
    return redirect(source)


@require_POST
@staff_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    if source.stage in (Import.Stage.LOADING, Import.Stage.CHECKING):
        lifecycle.cancel(source)
    return redirect(source)


@require_POST
@staff_required
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    """Forget a file of which nothing was stored."""
    source = get_object_or_404(Import, pk=pk)
    if source.load or source.running:
        return redirect(source)
    lifecycle.discard(source)
    if not (source.collection.size or source.collection.imports.exists()):
        changes.delete_collection(source.collection)  # The upload made it.
    return redirect("imports:collections")


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, pk=pk)
    if request.method != "POST":
        return render(request, "imports/undo.html", {"source": source})
    if source.load and not (source.running and source.stage == Import.Stage.UNDOING):
        changes.submit_undo(source)
    return redirect(source)


@require_safe
@staff_required
def rejected(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    source = get_object_or_404(Import, pk=pk)
    rows = terminal.rejection_rows(source.name, source.rejections.iterator())
    return csv_download(f"rejected-{pk}.csv", chain([terminal.REJECTION_COLUMNS], rows))
