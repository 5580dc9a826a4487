"""A rater's way in and out: the open link, consent, the last page and withdrawal."""

from datetime import timedelta
from urllib.parse import quote, unquote

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tweetsearch.study import rating
from tweetsearch.study.forms import JoinForm
from tweetsearch.study.models import Rater, Study, new_token
from tweetsearch.study.schedule import steps

COOKIE_AGE = timedelta(days=365)

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The open link. Nobody is stored until they consent, so a link preview makes no rater."""
    study = get_object_or_404(Study, token=token, launched_at__isnull=False)
    if study.is_demo and not (study.is_public or request.user.is_authenticated):
        raise Http404  # Its link is no secret.
    form = JoinForm(request.GET)
    if not form.is_valid():
        return _notice(request, study, "bad_id", status=400)

    if study.is_demo and "again" in request.GET:
        return _remember(request, redirect(study.join_url), study, rater=new_token())

    def remembered(name: str) -> str:
        return unquote(request.get_signed_cookie(name, "", salt=study.token) or "")

    # The token that this browser's rater has or will have. A double click sends the same one.
    own = remembered("rater") or new_token()
    given = "" if study.is_demo else form.cleaned_data["PROLIFIC_PID"]
    participant = given or remembered("participant")
    if {"PROLIFIC_PID", "agree"} <= request.POST.keys() and not study.is_demo:
        typed = JoinForm(request.POST)
        if _is_in_doubt(study, typed):
            return _consent_page(request, study, typed)
        if "change" in request.GET and not study.closed_at:
            rating.correct_id(study, participant, typed.cleaned_data["PROLIFIC_PID"])
        participant = typed.cleaned_data["PROLIFIC_PID"] or participant
    elif "change" in request.GET and not request.POST and not study.is_demo:
        return _consent_page(request, study, JoinForm(initial={"PROLIFIC_PID": participant}))
    response = _admit(request, study, participant, own)
    return _remember(request, response, study, rater=own, participant=participant)


def _is_in_doubt(study: Study, typed: JoinForm) -> bool:
    """An id that nobody has may be mistyped, so it is taken only when it is sent a second time."""
    if not typed.is_valid():
        return True
    participant = typed.cleaned_data["PROLIFIC_PID"]
    is_known = not participant or rating.returning(study, participant, "")
    return not is_known and typed.data.get("confirmed") != participant


@get_or_post
@never_cache
def resume(request: HttpRequest, token: str) -> HttpResponse:
    """A rater's own link: wherever they left off."""
    rater = find_rater(token)
    study = rater.study
    if rater.withdrawn_at:
        return _notice(request, study, "withdrawn")
    waiting = None
    if rater.consented_at:
        answered = set(rater.votes.values_list("step", flat=True))
        waiting = next((step for step in steps(rater) if step.number not in answered), None)
        if not waiting:
            context = {"study": study, "rater": rater, "total": len(answered)}
            return render(request, "study/done.html", context)
    if study.closed_at:
        return _notice(request, study, "closed", rater)
    if waiting:
        return redirect("study:compare", token, waiting.number)
    if "agree" in request.POST:
        rating.consent(rater)
        return redirect(rater)
    if "decline" in request.POST:
        rating.decline(rater)
        return _notice(request, study, "declined")
    return _consent_page(request, study)


@get_or_post
@never_cache
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    rater = find_rater(token)
    if rater.withdrawn_at or not rater.consented_at:
        return redirect(rater)
    if request.method == "POST":
        rating.withdraw(rater)
        return redirect(rater)
    return render(request, "study/withdraw.html", {"study": rater.study, "rater": rater})


def find_rater(token: str) -> Rater:
    return get_object_or_404(Rater.objects.select_related("study"), token=token)


def _admit(request: HttpRequest, study: Study, participant: str, own: str) -> HttpResponse:
    if rater := rating.returning(study, participant, own):
        return redirect(rater)
    if study.closed_at:
        return _notice(request, study, "closed")
    if "decline" in request.POST:
        return _notice(request, study, "declined")
    if "agree" not in request.POST:
        asks_for_id = not participant and study.raters.exclude(participant="").exists()
        return _consent_page(request, study, JoinForm() if asks_for_id else None)
    try:
        rater = rating.join(study, participant, own)
    except rating.Full:
        return _notice(request, study, "full")
    rating.consent(rater)
    return redirect(rater)


def _remember(
    request: HttpRequest, response: HttpResponse, study: Study, **cookies: str
) -> HttpResponse:
    for name in filter(cookies.get, cookies):
        response.set_signed_cookie(
            name,
            quote(cookies[name]),
            salt=study.token,
            max_age=COOKIE_AGE,
            path=study.join_url,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


def _consent_page(
    request: HttpRequest, study: Study, id_form: JoinForm | None = None
) -> HttpResponse:
    context = {"study": study, "total": study.pairs.count(), "id_form": id_form}
    return render(request, "study/consent.html", context)


def _notice(
    request: HttpRequest, study: Study, name: str, rater: Rater | None = None, status: int = 200
) -> HttpResponse:
    context = {"study": study, "rater": rater}
    return render(request, f"study/notices/{name}.html", context, status=status)
