"""Draw a check, and take its coders' answers."""

import numpy as np
from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from numpy.random import default_rng

from tweetsearch.codebooks.coding import coded
from tweetsearch.codebooks.models import Answer, Check, Code, Codebook, Invitation, Item
from tweetsearch.codebooks.shares import depends_on, places_of
from tweetsearch.corpus.models import Tweet
from tweetsearch.search.searches import Search

USUAL_SIZE = 100
MAX_SIZE = 1000
MAX_CHECKS = 50
MAX_CODERS = 20


def draw(codebook: Codebook, search: Search, size: int, submission: str) -> Check:
    """A simple random sample of the search's tweets, copies and retweets included."""
    if depends_on(search, codebook):
        raise ValidationError("A check must be blind, so its search cannot use these codes.")
    if len(codebook.codes) < 2:
        raise ValidationError("A check needs at least two codes to choose from.")
    found = coded(codebook, patient=search.patient)
    if not len(places := places_of(found, search)):
        raise ValidationError("None of the codebook’s tweets match this search.")
    drawn = default_rng().choice(places, min(size, len(places)), replace=False)
    keys = found.grouping.ids[drawn].tolist()
    records = Tweet.objects.records(keys)
    fields = {
        "query": search.query,
        "theme": search.part,
        "everywhere": bool(search.part) and len(search.collections) > 1,
        "population": np.sort(found.checksums[places]).tobytes(),
        "population_size": len(places),
    }
    with codebook.changing():
        check, is_new = codebook.checks.get_or_create(submission=submission, defaults=fields)
        if codebook.checks.count() > MAX_CHECKS:
            raise ValidationError(f"A codebook may have {MAX_CHECKS} checks. Delete one first.")
        if is_new:
            Item.freeze(codebook, [records[pk] for pk in keys if pk in records], drawn_for=check)
    return check


def progress(codebook: Codebook) -> list[Check]:
    """Its checks, each with its `size` and with how many of its tweets are `done`."""
    intact = Q(items__redacted=False)
    size = Count("items", filter=intact, distinct=True)
    done = Count("items", filter=intact & Q(items__answers__isnull=False), distinct=True)
    return list(codebook.checks.defer("population").annotate(size=size, done=done).order_by("pk"))


def invite(check: Check, name: str) -> Invitation:
    """A name has one link, and gets a new one if that was revoked. Its answers stay."""
    with check.codebook.changing():
        check.invitations.filter(name=name, revoked=True).delete()
        invitation, _ = check.invitations.get_or_create(name=name)
        if check.invitations.count() > MAX_CODERS:
            raise ValidationError(f"A check may have at most {MAX_CODERS} coders.")
    return invitation


def answers_of(invitation: Invitation) -> QuerySet[Answer]:
    return Answer.objects.filter(item__in=invitation.to.sample(), coder=invitation.name)


def unanswered(invitation: Invitation) -> QuerySet[Item]:
    """There is no skipping: the shares would be those of the easy tweets."""
    return invitation.to.sample().exclude(answers__coder=invitation.name)


def answer(invitation: Invitation, item: Item, code: Code) -> None:
    with invitation.to.codebook.changing():
        item.answers.filter(coder=invitation.name).delete()
        item.answers.create(coder=invitation.name, code=code)


def undo(invitation: Invitation, answer_id: int) -> None:
    with invitation.to.codebook.changing():
        answers_of(invitation).filter(pk=answer_id).delete()
