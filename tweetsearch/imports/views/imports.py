from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import chain
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.downloads import csv_download
from tweetsearch.imports import changes, lifecycle, planning, terminal, undoing, uploads
from tweetsearch.imports.forms import MappingForm, ProceedForm, UploadForm
from tweetsearch.imports.models import Import
from tweetsearch.staff.access import staff_required


def with_import(view: Callable[[HttpRequest, Import], HttpResponse]) -> Callable[..., HttpResponse]:
    """A second click, or Back, may ask for an import that the first click discarded."""

    @wraps(view)
    def found(request: HttpRequest, pk: int) -> HttpResponse:
        if source := Import.objects.select_related("collection", "job").filter(pk=pk).first():
            return view(request, source)
        messages.info(request, f"Import {pk} is not there any more.")
        return redirect("imports:collections")

    return found


def tell_already_in(request: HttpRequest, earlier: Sequence[Import]) -> None:
    for each in earlier:
        messages.info(request, f"{each} is already in {each.destination}, and was not read again.")


@contextmanager
def telling_if_hidden(request: HttpRequest, source: Import) -> Iterator[None]:
    public = Collection.objects.named(source.destination).filter(public=True)
    was_public = public.exists()
    yield
    if was_public and not public.exists():
        messages.info(request, f"All of {source.destination} is now sign-in only.")


@require_safe
@staff_required
@with_import
def detail(request: HttpRequest, source: Import) -> HttpResponse:
    """The progress while the files are read, and then their receipt."""
    if source.stage != Import.Stage.ASKING:
        return _receipt(request, source, ProceedForm(source))
    if source.question == "audience":
        context = {"source": source, "hidden": planning.hidden_copies(source)[:1]}
        return render(request, "imports/audience.html", context)
    if source.question != "clash":
        return redirect("imports:columns", source.pk)
    clashes = {
        "clashes": planning.plan(source).clashes,
        "wider": planning.plan(source, planning.OnClash.REPLACE).clashes,
    }
    return render(request, "imports/clash.html", {"source": source, **clashes})


def _receipt(request: HttpRequest, source: Import, form: ProceedForm) -> HttpResponse:
    context: dict[str, Any] = {
        "source": source,
        "form": form,
        "plan": planning.plan(source) if source.stage == Import.Stage.CHECKED else None,
        "receipt": source.receipt,
        "examples": source.first_tweets(),
        "rejections": source.rejections.all()[: terminal.SHOWN_REJECTIONS],
        "has_file": uploads.is_kept(source),
    }
    if (collection := source.collection) and source.stage != Import.Stage.CHECKED:
        # Columns are chosen in a dry run.
        again = {"collection": collection.name, "dry_run": source.stage == Import.Stage.LOADED}
        context["upload_form"] = UploadForm.offering([collection], **again)
    return render(request, "imports/import.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
@with_import
def columns(request: HttpRequest, source: Import) -> HttpResponse:
    if source.stage not in Import.WAITING or source.question in ("audience", "clash"):
        return redirect(source)
    form = MappingForm(source, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "imports/columns.html", {"source": source, "form": form})
    earlier = lifecycle.go_on(source, form.read_options(), dry_run=source.dry_run)
    tell_already_in(request, earlier)
    return redirect(earlier[0] if earlier else source)


@require_POST
@staff_required
@with_import
def proceed(request: HttpRequest, source: Import) -> HttpResponse:
    """Load the files after their dry run or a clash, or continue after a failure."""
    earlier = []
    if source.stage == Import.Stage.CHECKED or source.question == "clash":
        if not (form := ProceedForm(source, request.POST)).is_valid():
            checked = source.stage == Import.Stage.CHECKED
            return _receipt(request, source, form) if checked else redirect(source)
        on_clash = form.cleaned_data["on_clash"]
        with telling_if_hidden(request, source):
            earlier = lifecycle.go_on(source, form.read_options(), dry_run=False, on_clash=on_clash)
    elif source.interrupted and uploads.is_kept(source):
        lifecycle.submit(source)
    tell_already_in(request, earlier)
    return redirect(earlier[0] if earlier else source)


@require_POST
@staff_required
@with_import
def remember_ticks(request: HttpRequest, source: Import) -> HttpResponse:
    """Leave a dry run's receipt for its columns, to come back to the same ticks."""
    ticked = [name for name, *_ in source.preview.get("unused", [])]
    ticked = [name for name in ticked if name in request.POST.getlist("keep")]
    Import.objects.filter(pk=source.pk, stage=Import.Stage.CHECKED).update(ticked=ticked)
    return redirect("imports:columns", source.pk)


@require_POST
@staff_required
@with_import
def audience(request: HttpRequest, source: Import) -> HttpResponse:
    earlier = []
    if source.question == "audience":
        with telling_if_hidden(request, source):
            earlier = lifecycle.choose_audience(source, request.POST.get("audience", ""))
    tell_already_in(request, earlier)
    return redirect(earlier[0] if earlier else source)


@require_POST
@staff_required
@with_import
def take_values(request: HttpRequest, source: Import) -> HttpResponse:
    if source.stage != Import.Stage.LOADED:
        return redirect(source)
    return redirect("imports:change", changes.submit_taking_values(source).pk)


@require_POST
@staff_required
@with_import
def cancel(request: HttpRequest, source: Import) -> HttpResponse:
    if source.stage in (Import.Stage.LOADING, Import.Stage.CHECKING):
        undoing.cancel(source)
    return redirect(source)


@require_POST
@staff_required
@with_import
def discard(request: HttpRequest, source: Import) -> HttpResponse:
    """Forget files of which nothing was stored."""
    if source.load or source.running:
        return redirect(source)
    undoing.discard(source)
    return redirect("imports:collections")


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
@with_import
def undo(request: HttpRequest, source: Import) -> HttpResponse:
    if request.method != "POST":
        return render(request, "imports/undo.html", {"source": source})
    if source.load and not (source.running and source.stage == Import.Stage.UNDOING):
        changes.submit_undo(source)
    return redirect(source)


@require_safe
@staff_required
def rejected(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    source = get_object_or_404(Import, pk=pk)
    rows = terminal.rejection_rows(source.name, source.rejections.iterator(100))
    return csv_download(f"rejected-{pk}.csv", chain([terminal.REJECTION_COLUMNS], rows))
