"""What every route of the API shares: a valid form, waiting for a worker, and errors as JSON."""

from collections.abc import Callable, Mapping
from itertools import starmap
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from tweetsearch.corpus.models import Collection
from tweetsearch.search.computing import Failed, Pending, waiting_for_workers
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.matching import NotAMatch, prepare
from tweetsearch.search.output.reports import Model

F = TypeVar("F", bound=SearchForm)

# The library's documentation page needs inline scripts, which the site's policy forbids.
api = NinjaAPI(title="TweetSearch", version="1", docs_url=None, urls_namespace="api")

PATIENCE = 60
"""Seconds for which a request waits for workers, before it answers 202."""


class Progress(Model):
    """A worker is computing the answer. Repeat the request."""

    done: int
    total: int
    note: str


class Error(Model):
    error: str


def search_route(path: str, answer: Callable[[F], Model], **options: Any) -> None:
    """Serve `answer(form)`. Its annotations and docstring describe the route."""
    form_class, schema = (answer.__annotations__[name] for name in ("form", "return"))

    def operation(request: HttpRequest) -> Model:
        form = valid(form_class, request, request.GET)
        waiting_for_workers(lambda: prepare(form.search()), PATIENCE)
        return waiting_for_workers(lambda: answer(form), PATIENCE)

    operation.__name__, operation.__doc__ = answer.__name__, answer.__doc__
    api.get(
        path,
        response={200: schema, 202: Progress, **dict.fromkeys([400, 404, 429, 503], Error)},
        operation_id=f"tweetsearch_search_api_{answer.__name__}",
        openapi_extra={"parameters": list(starmap(_parameter, form_class.base_fields.items()))},
        **options,
    )(operation)


def valid(form_class: type[F], request: HttpRequest, data: Mapping[str, Any]) -> F:
    form = form_class(data, Collection.objects.visible_to(request.user))
    if not form.is_valid():
        raise HttpError(400, form.message)
    return form


def _parameter(name: str, field: Any) -> dict[str, Any]:
    """A form's field in OpenAPI, so that the form stays its only definition."""
    schema: dict[str, Any] = {"type": "string"}
    if isinstance(field, forms.ChoiceField):
        schema["enum"] = [value for value, _ in field.widget.choices]
    elif isinstance(field, forms.IntegerField):
        bounds = {"minimum": field.min_value, "maximum": field.max_value}
        schema = {key: value for key, value in bounds.items() if value is not None}
        schema["type"] = "number" if isinstance(field, forms.FloatField) else "integer"
    described = {"required": field.required, "description": field.help_text, "schema": schema}
    return {"in": "query", "name": name} | described


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Pending(job=job):
            status, body = 202, Progress.of(job).model_dump()
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20
            status, body = 413, {"error": f"A request may have at most {megabytes} MB."}
        case HttpError():
            status, body = error.status_code, {"error": str(error)}
        case ValidationError(errors=errors):
            # A tweet is an object or a string. Report the fault in the one that it is.
            first = next((e for e in errors if not e["type"].startswith("model_")), errors[0])
            place = ".".join(map(str, first["loc"][2:])) or "body"
            status, body = 400, {"error": f"{place}: {first['msg']}."}
        case _:
            status, body = 404 if isinstance(error, NotAMatch) else 503, {"error": str(error)}
    response = api.create_response(request, body, status=status)
    if status in (202, 503):
        response["Retry-After"] = "2"
    return response


for _kind in (Pending, RequestDataTooBig, HttpError, ValidationError, NotAMatch, Failed):
    api.add_exception_handler(_kind, _refuse)
