"""What raters do: join, consent, answer and withdraw. Doing any of it twice changes nothing."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tweetsearch.study.models import DECISIVE, MAX_RATERS, Rater, Study, Vote
from tweetsearch.study.schedule import Step


class Full(Exception):
    def __init__(self) -> None:
        super().__init__(f"A study can have at most {MAX_RATERS:,} raters.")


@transaction.atomic
def invite(study: Study, count: int) -> list[Rater]:
    """Make raters whose links the researcher hands out."""
    numbers = _next_numbers(study.locked(), count)
    return Rater.objects.bulk_create(Rater(study=study, number=number) for number in numbers)


def returning(study: Study, participant: str, token: str) -> Rater | None:
    """Who has used the open link before: by participant id if it has one, or else by browser."""
    same = Q(participant=participant) if participant else Q(token=token)
    return study.raters.filter(same).first()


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
    waiting.update(turn=turn, consented_at=timezone.now(), declined_at=None)
    rater.refresh_from_db()


def decline(rater: Rater) -> None:
    Rater.objects.filter(pk=rater.pk, turn=None).update(declined_at=timezone.now())


@transaction.atomic
def withdraw(rater: Rater) -> None:
    Rater.objects.filter(pk=rater.pk, withdrawn_at=None).update(withdrawn_at=timezone.now())
    rater.votes.all().delete()


@transaction.atomic
def answer(rater: Rater, step: Step, pressed: str, *, revision: int, seconds: float) -> bool:
    """Store what was pressed on a page that showed this `revision` of the vote, 0 for none.

    A page that is out of date changes nothing, so a replay cannot undo a correction. Return
    whether the stored answer is the one pressed.
    """
    if Rater.objects.select_for_update().get(pk=rater.pk).withdrawn_at:
        return False
    vote = rater.votes.filter(pair=step.pair).first() or Vote(
        rater=rater, pair=step.pair, left=step.left, step=step.number, seconds=0, revision=0
    )
    if vote.revision == revision:
        sides = {"left": DECISIVE[step.left], "right": DECISIVE[1 - step.left]}
        vote.choice = sides.get(pressed, pressed)
        vote.revision += 1
        vote.seconds += seconds
        vote.voted_at = timezone.now()
        vote.save()
    return vote.answer == pressed


def _next_numbers(study: Study, count: int) -> range:
    taken = study.raters.count()
    if taken + count > MAX_RATERS:
        raise Full
    return range(taken + 1, taken + count + 1)
