"""The researcher's pages: make sets of topics, invite annotators, and see what they picked."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tweetsearch.corpus.models import Snapshot
from tweetsearch.evaluation import freezing, reports
from tweetsearch.evaluation.forms import (
    AnnotatorForm,
    FreezeForm,
    SystemForm,
    TopicsForm,
    UploadForm,
)
from tweetsearch.evaluation.models import Annotator, FrozenTopic, TopicSet, Upload
from tweetsearch.evaluation.topics import wording
from tweetsearch.links import site_address
from tweetsearch.staff.access import staff_required
from tweetsearch.submissions import submission_token
from tweetsearch.wording import counted

Deletable = TopicSet | FrozenTopic | Annotator | Upload
LOSSES = {
    TopicSet: "Its topics, annotators and all their picks go with it.",
    FrozenTopic: "Its frozen tweets and picks go with it.",
    Annotator: "Their picks go, and their link stops.",
    Upload: "Its lists go, and so does its row in the report.",
}
FINISHED = Q(references__finished_at__isnull=False)
show_or_submit = require_http_methods(["GET", "HEAD", "POST"])


@staff_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sets = TopicSet.objects.annotate(
        topic_count=Count("topics", distinct=True),
        annotator_count=Count("annotators", distinct=True),
    )
    return render(request, "evaluation/index.html", {"sets": sets.order_by("-pk")})


@staff_required
@show_or_submit
def freeze(request: HttpRequest) -> HttpResponse:
    return _add_topics(request, FreezeForm, "evaluation/freeze.html")


@staff_required
@show_or_submit
def upload(request: HttpRequest) -> HttpResponse:
    return _add_topics(request, UploadForm, "evaluation/upload.html")


@staff_required
@show_or_submit
@never_cache
def topic_set(request: HttpRequest, set_id: int) -> HttpResponse:
    chosen = get_object_or_404(TopicSet, pk=set_id)
    form = AnnotatorForm(chosen, request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen.annotators.get_or_create(name=form.cleaned_data["name"])
        return redirect(chosen)
    topics = chosen.topics.order_by("pk")
    intact = topics.annotate(count=Count("tweets", filter=Q(tweets__redacted=False)))
    sizes = dict(intact.values_list("pk", "count"))
    progress = Count("references", filter=FINISHED)
    context = {
        "set": chosen,
        "form": form,
        "topics": [(topic, sizes.get(topic.pk)) for topic in topics.annotate(finished=progress)],
        "annotators": chosen.annotators.annotate(finished=progress).order_by("pk"),
        "uploads": chosen.uploads.defer("lists"),
        "site": site_address(request),
    }
    return render(request, "evaluation/set.html", context)


@staff_required
@show_or_submit
def add_system(request: HttpRequest, set_id: int) -> HttpResponse:
    chosen = get_object_or_404(TopicSet, pk=set_id)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    if not (form := SystemForm(chosen, *sent)).is_valid():
        return render(request, "evaluation/own_system.html", {"set": chosen, "form": form})
    with transaction.atomic():
        name = form.save(chosen.locked().uploads)
    messages.success(request, f"The report now scores “{name}” too.")
    return redirect(chosen)


@staff_required
@require_safe
def topic(request: HttpRequest, topic_id: int) -> HttpResponse:
    """Each tweet that someone picked and who did, the most agreed first."""
    chosen = get_object_or_404(FrozenTopic.objects.select_related("topic_set"), pk=topic_id)
    thawed = freezing.thaw(chosen)
    picks = Snapshot.objects.filter(FINISHED, references__topic=chosen, redacted=False)
    records = {wording(pick.text): pick.record() for pick in picks.order_by("pk")}
    chosen_by = [set(map(wording, texts)) for texts in thawed.topic.references]
    cards = [
        (record, [who for who, own in zip(thawed.people, chosen_by, strict=True) if key in own])
        for key, record in records.items()
    ]
    cards.sort(key=lambda card: -len(card[1]))
    context = {"topic": chosen, "thawed": thawed, "cards": cards}
    return render(request, "evaluation/topic.html", context)


@staff_required
@show_or_submit
def delete(request: HttpRequest, pk: int, kind: type[Deletable]) -> HttpResponse:
    if request.method != "POST":
        thing = get_object_or_404(kind, pk=pk)
        context = {"thing": thing, "loss": LOSSES[kind], "back": getattr(thing, "topic_set", thing)}
        return render(request, "evaluation/delete.html", context)
    if not (found := kind.objects.filter(pk=pk).first()):  # As after a double click.
        return redirect("evaluation:index")
    if isinstance(found, TopicSet):
        reports.discard(found)
    found.delete()
    messages.success(request, f"Deleted “{found}”.")
    return redirect(getattr(found, "topic_set", "evaluation:index"))


def _add_topics(request: HttpRequest, kind: type[TopicsForm], template: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, template, {"form": kind(initial=request.GET.dict())})
    form, submission = kind(request.POST, request.FILES), submission_token(request)
    if form.is_valid():
        extended = freezing.freeze(form.cleaned_data["name"], form.drafts, submission)
        messages.success(request, f"Added {counted(len(form.drafts), 'topic')}.")
        return redirect(extended)
    if extended_before := TopicSet.objects.filter(last_submission=submission).first():
        return redirect(extended_before)  # The form found its own topics there.
    return render(request, template, {"form": form})
