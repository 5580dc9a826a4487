"""The brief of a search or a comparison as it is now."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils.text import slugify

from tweetsearch.briefs import files
from tweetsearch.briefs.content import Brief
from tweetsearch.briefs.forms import FORMS, BriefForm
from tweetsearch.downloads import download
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.views.base import search_view, show
from tweetsearch.search.views.exports import PATIENCE
from tweetsearch.submissions import new_key


def brief(request: HttpRequest, kind: str, **kwargs: Any) -> HttpResponseBase:
    view = _file if "extension" in kwargs else _page
    return search_view(FORMS[kind])(view)(request, kind=kind, **kwargs)


def _page(request: HttpRequest, form: BriefForm, kind: str) -> HttpResponse:
    context = files.sheet(form.brief()) | {
        "kind": kind,
        "back": reverse("search:page" if kind == "search" else "search:compare"),
        "once": new_key(),
    }
    return show(request, "briefs/current.html", form, context)


def _file(request: HttpRequest, form: BriefForm, kind: str, extension: str) -> HttpResponseBase:
    return as_download(waiting_for_workers(form.brief, PATIENCE), extension)


def as_download(brief: Brief, extension: str) -> StreamingHttpResponse:
    media_type, write = files.FORMATS[extension]
    name = f"{slugify(brief.title)[:50] or 'tweets'}-brief.{extension}"
    return download(name, [write(brief)], media_type)
