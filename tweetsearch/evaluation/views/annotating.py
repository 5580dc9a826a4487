"""The annotator's pages. The link is the only key, and they show nothing of anyone else's work."""

import re

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tweetsearch.corpus.models import Snapshot
from tweetsearch.evaluation.models import Annotator
from tweetsearch.evaluation.picking import Sheet

MAX_FILTER = 200


@require_safe
@never_cache
def assignment(request: HttpRequest, token: str) -> HttpResponse:
    annotator = get_object_or_404(Annotator, token=token)
    own = annotator.references.annotate(picked=Count("picks", filter=Q(picks__redacted=False)))
    references = {reference.topic_id: reference for reference in own}
    topics = [(topic, references.get(topic.pk)) for topic in annotator.topic_set.topics.all()]
    finished = sum(bool(reference.finished_at) for reference in references.values())
    context = {"annotator": annotator, "topics": topics, "finished": finished}
    return render(request, "evaluation/assignment.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def pick(request: HttpRequest, token: str, topic_id: int) -> HttpResponse:
    annotator = get_object_or_404(Annotator, token=token)
    sheet = Sheet(annotator, get_object_or_404(annotator.topic_set.topics, pk=topic_id))
    if request.method == "POST":
        return _save(request, sheet)
    picked, text, only_picked = sheet.picked(), request.GET.get("q", ""), "picked" in request.GET
    cards = [
        (tweet.pk, tweet.record(), _has(tweet, text) and (tweet.pk in picked or not only_picked))
        for tweet in sheet.tweets()
    ]
    context = {
        "annotator": annotator,
        "sheet": sheet,
        "cards": cards,
        "picked": picked,
        "shown": sum(is_shown for _, _, is_shown in cards),
        "filter": text,
        "only_picked": only_picked,
        "max_filter": MAX_FILTER,
    }
    return render(request, "evaluation/pick.html", context)


def _save(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    data, was_finished = request.POST, sheet.is_finished()
    sheet.save(before=_ids(data.getlist("saved")), after=_ids(data.getlist("pick")))
    if data.get("do") == "autosave":
        return JsonResponse({"picked": sorted(sheet.picked()), "finished": sheet.is_finished()})
    if data.get("do") == "finish":
        if sheet.finish():
            messages.success(request, f"Thank you. “{sheet.topic}” is finished.")
            return redirect(sheet.annotator)
        count = f"Pick exactly {sheet.wanted} to finish; you have {len(sheet.picked())}."
        messages.warning(request, f"Your picks are saved. {count}")
    if was_finished and not sheet.is_finished():
        messages.warning(request, "This topic is no longer finished. Press Finish again.")
    view = {name: data[name][:MAX_FILTER] for name in ("q", "picked") if data.get(name)}
    return redirect(f"{request.path}?{urlencode(view)}".removesuffix("?"))


def _ids(values: list[str]) -> set[int]:
    return set(map(int, re.findall(r"[0-9]{1,18}", " ".join(values))))


def _has(tweet: Snapshot, text: str) -> bool:
    """The filter, for a browser without JavaScript. picking.js has the same rule."""
    searched = f"{tweet.author_name} @{tweet.author} {tweet.text}".lower()
    return all(word in searched for word in text[:MAX_FILTER].lower().split())
