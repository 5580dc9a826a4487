"""What the views of a codebook share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tweetsearch.codebooks.models import Codebook
from tweetsearch.search.forms import SearchForm

F = TypeVar("F", bound=forms.BaseForm)
M = TypeVar("M", bound=Model)


def searched(form: SearchForm, pk: int) -> Codebook:
    """A codebook of the form's collections, which are only those that the visitor may see."""
    return get_object_or_404(Codebook.objects.over(form.cleaned_data["collection"]), pk=pk)


def posted_number(request: HttpRequest, name: str) -> int:
    """0, which is no primary key, for anything but a number."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else 0


def chosen(request: HttpRequest, name: str, among: QuerySet[M]) -> M:
    """The row whose primary key a form sent. On a stale page it may be gone."""
    if not (found := among.filter(pk=posted_number(request, name)).first()):
        raise ValidationError(f"That {name} is no longer there, so nothing was saved.")
    return found


def valid(form: F) -> F:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise ValidationError(f"{form[name].label}: {errors[0]}")
    return form


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a form of one or two fields, after which the visitor is sent back to its page."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
