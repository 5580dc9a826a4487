"""One comparison. Nothing in its page or address says which system is on which side."""

from functools import lru_cache

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from tweetsearch.study import blinding, rating, schedule, stimuli
from tweetsearch.study.forms import AnswerForm
from tweetsearch.study.models import Pair, Rater, Role
from tweetsearch.study.schedule import Step
from tweetsearch.study.views.entering import find_rater, get_or_post


@get_or_post
@never_cache
def compare(request: HttpRequest, token: str, number: int) -> HttpResponse:
    rater = find_rater(token)
    if rater.study.closed_at or rater.withdrawn_at or not rater.consented_at:
        return redirect(rater)
    steps = schedule.steps(rater)
    if not 1 <= number <= len(steps):
        return redirect(rater)
    step = steps[number - 1]
    if request.method != "POST":
        return _page(request, rater, step, len(steps))

    form = AnswerForm(request.POST, rater, number)  # Its ticket shows that the page was reached.
    if not form.is_valid():
        messages.error(request, "That answer could not be read. Please choose again.")
        return _page(request, rater, step, len(steps), status=400)
    if not rating.answer(rater, step, form.cleaned_data["answer"], **form.cleaned_data["ticket"]):
        advice = "" if step.pair.is_check else " To change that answer, go back."
        messages.warning(request, f"You had already answered comparison {number}.{advice}")
    return redirect("study:compare", token, number + 1) if number < len(steps) else redirect(rater)


def _page(
    request: HttpRequest, rater: Rater, step: Step, total: int, status: int = 200
) -> HttpResponse:
    pair, answered = step.pair, rater.votes.count()
    if step.number > answered + 1:
        return redirect(rater)
    vote = rater.votes.filter(pair=pair).first() if step.number <= answered else None
    redacted = frozenset(pair.slots.filter(snapshot__redacted=True).values_list("pk", flat=True))
    context = {
        "study": rater.study,
        "rater": rater,
        "number": step.number,
        "total": total,
        "query": pair.query,
        "sides": _sides(pair, step.left, (rater.study.launched_at, redacted)),
        "asked_for": pair.is_check and ("A" if step.left == Role.SYSTEM else "B"),
        "earlier": vote and vote.answer,
        "ticket": AnswerForm(None, rater, step.number).new_ticket(vote.revision if vote else 0),
    }
    return render(request, "study/compare.html", context, status=status)


@lru_cache(maxsize=256)
def _sides(pair: Pair, left: Role, state: object) -> str:
    """Drawing the cards is most of a vote's work. A removal changes them, and `state`."""
    study = pair.study
    lists = blinding.as_shown(study, stimuli.load([pair])[0])
    expands = [study.expands(study.baseline if pair.is_check else name) for name in study.systems]
    roles = {"A": left, "B": Role(1 - left)}
    sides = [(f"List {side}", lists[role], expands[role]) for side, role in roles.items()]
    return render_to_string("study/parts/sides.html", {"sides": sides, "query": pair.query})
