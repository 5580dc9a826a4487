"""Staff start a codebook, change its codes, load corrections, and delete it."""

from typing import IO, cast

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from tweetsearch.codebooks import editing, forms, sheets
from tweetsearch.codebooks.models import Codebook
from tweetsearch.codebooks.views.base import chosen, refusals_as_messages, valid
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.views.base import search_view, show
from tweetsearch.search.views.exports import PATIENCE
from tweetsearch.staff.access import staff_required
from tweetsearch.submissions import submission_token
from tweetsearch.wording import counted

STARTS: dict[str, type[forms.StartForm]] = {
    "themes": forms.ThemesForm,
    "words": forms.WordsForm,
    "column": forms.ColumnForm,
    "tone": forms.ToneForm,
    "file": forms.FileForm,
}


@staff_required
@search_view(SearchForm, "POST")
def start(request: HttpRequest, form: SearchForm) -> HttpResponse:
    search = form.search()
    if len(search.collections) != 1:
        return _choose_collection(request, form)
    way = way if (way := request.GET.get("from", "")) in STARTS else "themes"
    if request.method != "POST":
        start_form = STARTS[way](search)
    elif (start_form := STARTS[way](search, request.POST, request.FILES)).is_valid():
        try:
            new = waiting_for_workers(lambda: start_form.save(submission_token(request)), PATIENCE)
            # A column's codes need a check, and seldom any teaching.
            return redirect(new) if new.column else redirect("codebooks:teach", new.pk)
        except ValidationError as error:
            start_form.add_error(None, error)
    titles = {key: each.title for key, each in STARTS.items()}
    context = {"start": start_form, "way": way, "ways": titles, "search": search}
    return show(request, "codebooks/start.html", form, context, 400 if start_form.errors else 200)


def _choose_collection(request: HttpRequest, form: SearchForm) -> HttpResponse:
    search = form.search()
    holders = [
        each for each in search.collections if search.tweets().filter(collection=each).exists()
    ]
    if len(holders) != 1 or search.within:
        return show(request, "codebooks/start.html", form, {"choices": holders})
    place = request.GET.dict() | {"collection": holders[0].name}
    return redirect(reverse("codebooks:start", query=place))


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """Each code has a form of its own, so that a stale page overwrites no other."""
    codebook = get_object_or_404(Codebook, pk=pk)
    if request.method == "POST":
        with refusals_as_messages(request):
            _change(request, codebook)
            messages.success(request, "Saved.")
        return redirect("codebooks:edit", pk)
    return render(request, "codebooks/edit.html", {"codebook": codebook})


def _change(request: HttpRequest, codebook: Codebook) -> None:
    codes = codebook.code_set.all()
    match request.POST.get("do"):
        case "question":
            question = valid(forms.QuestionForm(request.POST)).cleaned_data["question"]
            Codebook.objects.filter(pk=codebook.pk).update(question=question)
        case "add":
            editing.save_code(codebook, valid(forms.CodeForm(request.POST)).instance)
        case "merge":
            editing.merge(
                codebook, chosen(request, "code", codes), chosen(request, "target", codes)
            )
        case "split":
            editing.split(codebook, chosen(request, "code", codes))
        case "delete":
            editing.delete_code(codebook, chosen(request, "code", codes))
        case _:
            form = forms.CodeForm(request.POST, instance=chosen(request, "code", codes))
            editing.save_code(codebook, valid(form).instance)


@staff_required
@require_POST
def load_corrections(request: HttpRequest, pk: int) -> HttpResponse:
    codebook = get_object_or_404(Codebook, pk=pk)
    with refusals_as_messages(request):
        if not (upload := request.FILES.get("file")):
            raise ValidationError("Choose a CSV file with the columns id and code.")
        taken = sheets.load(codebook, request.user.get_username(), cast("IO[bytes]", upload.file))
        messages.success(request, f"Took {counted(taken, 'new code')} from the file.")
    return redirect(codebook)


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    if not (codebook := Codebook.objects.filter(pk=pk).first()):
        return redirect("codebooks:index")
    if request.method == "POST":
        with refusals_as_messages(request):
            editing.delete(codebook)
        return redirect("codebooks:index")
    loss = "All the codes that people gave will go, and its checks."
    context = {"thing": codebook, "loss": loss, "back": codebook}
    return render(request, "evaluation/delete.html", context)
