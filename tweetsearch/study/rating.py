"""What raters do: join, consent, answer and withdraw. Doing any of it twice changes nothing."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import F, Max, Q
from django.utils import timezone

from tweetsearch.study.models import DECISIVE, MAX_RATERS, Rater, Study, new_token
from tweetsearch.study.schedule import Step
from tweetsearch.submissions import derived_token


class Full(Exception):
    def __init__(self) -> None:
        super().__init__(f"A study can have at most {MAX_RATERS:,} raters.")


@transaction.atomic
def invite(study: Study, count: int, submission: str = "") -> list[Rater]:
    """Make raters whose links the researcher hands out, unless this submission has done so."""
    study, submission = study.locked(), submission or new_token()
    tokens = [derived_token(submission, place) for place in range(count)]
    if made := list(study.raters.filter(token__in=tokens)):
        return made
    return Rater.objects.bulk_create(
        Rater(study=study, number=number, token=token)
        for number, token in zip(_next_numbers(study, count), tokens, strict=True)
    )


@transaction.atomic
def uninvite(study: Study, number: int) -> None:
    """Delete a rater's link, unless they have answered it."""
    study.locked().raters.filter(number=number, consented_at=None, declined_at=None).delete()


def returning(study: Study, participant: str, token: str) -> Rater | None:
    """Who has used the open link before: by participant id if it has one, or else by browser."""
    same = Q(participant=participant) if participant else Q(token=token)
    return study.raters.filter(same).first()


@transaction.atomic
def correct_id(study: Study, wrong: str, right: str) -> None:
    """A rater keeps their answers under the right id, unless that one has answers of its own."""
    if wrong and right and not returning(study.locked(), right, ""):
        study.raters.filter(participant=wrong).update(participant=right)


@transaction.atomic
def join(study: Study, participant: str, token: str) -> Rater:
    study = study.locked()
    if rater := returning(study, participant, token):
        return rater
    rater = Rater(study=study, number=_next_numbers(study, 1)[0], participant=participant)
    if not participant:
        rater.token = token
    rater.save()
    return rater


@transaction.atomic
def consent(rater: Rater) -> None:
    # Turns are counted here, so that unused links do not upset the balance of the sides.
    raters = rater.study.locked().raters
    turn = raters.exclude(turn=None).count()
    waiting = raters.filter(pk=rater.pk, turn=None)
    if waiting.update(turn=turn, consented_at=timezone.now(), declined_at=None):
        rater.refresh_from_db()


def decline(rater: Rater) -> None:
    Rater.objects.filter(pk=rater.pk, turn=None).update(declined_at=timezone.now())


@transaction.atomic
def withdraw(rater: Rater) -> None:
    Rater.objects.select_for_update().get(pk=rater.pk)  # A new vote's foreign key waits for this.
    Rater.objects.filter(pk=rater.pk, withdrawn_at=None).update(withdrawn_at=timezone.now())
    rater.votes.all().delete()


def answer(rater: Rater, step: Step, pressed: str, *, revision: int, seconds: float) -> bool:
    """Store what was pressed on a page that showed this `revision` of the vote, 0 for none.

    A page that is out of date changes nothing, so a replay cannot undo a correction, and an
    attention check keeps its first answer. Return whether the stored answer is the one pressed.

    The write is one statement outside a transaction, so a crowd holds no lock while Python runs.
    """
    sides = {"left": DECISIVE[step.left], "right": DECISIVE[1 - step.left]}
    choice, stored = sides.get(pressed, pressed), rater.votes.filter(pair=step.pair)
    if not revision and not stored.exists():
        place = {"pair": step.pair, "left": step.left, "step": step.number}
        with suppress(IntegrityError):  # A double click's other request came first.
            rater.votes.create(choice=choice, seconds=seconds, **place)
            if not Rater.objects.filter(pk=rater.pk, withdrawn_at__isnull=False).exists():
                return True
            stored.delete()  # They withdrew in another tab just now.
    elif revision and not step.pair.is_check:
        timing = {"seconds": F("seconds") + seconds, "voted_at": timezone.now()}
        stored.filter(revision=revision).update(choice=choice, revision=revision + 1, **timing)
    return stored.filter(choice=choice).exists()


def _next_numbers(study: Study, count: int) -> range:
    if study.raters.count() + count > MAX_RATERS:
        raise Full
    last = study.raters.aggregate(last=Max("number"))["last"] or 0
    return range(last + 1, last + count + 1)
