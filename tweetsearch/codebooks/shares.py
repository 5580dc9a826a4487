"""Each code's share of a search's matches, and how far it can be trusted."""

from dataclasses import astuple, dataclass
from enum import StrEnum

import numpy as np
from django.db.models import Min

from summarizer.arrays import Ints
from summarizer.coding.shares import Share, estimate_shares
from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.answers import own_codes
from tweetsearch.codebooks.coding import Coded, Source, coded
from tweetsearch.codebooks.leads import CHECKSUM, Checksums
from tweetsearch.codebooks.models import Check, Codebook
from tweetsearch.codebooks.reliability import POOR_KAPPA, against_model
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.matching import matches
from tweetsearch.search.searches import Search
from tweetsearch.statistics.agreement import CrossTable
from tweetsearch.statistics.estimates import coefficient
from tweetsearch.wording import counted

MIN_CHECKED = 30
"""With fewer, an interval is too wide to use, and its normal approximation too rough."""
MIN_COMPARED = 20
"""With fewer tweets that both people and the model coded, kappa says too little to report."""


class Status(StrEnum):
    """Its value is the sentence that says so."""

    CHECKED = "Corrected by a blind check of {checked} of these tweets, with 95% intervals."
    PEOPLE = "People coded every one of these texts."
    UNTAUGHT = "The model has too little to go on: it needs examples of two codes."
    GUESS = "These shares are the model’s guess: nobody has checked them."
    TOO_FEW = "These shares are the model’s guess: {checked} checked here, and it takes {needed}."
    NOT_COVERED = (
        "These shares are the model’s guess: the check does not cover these matches. "
        "Some came later, or are outside the search that it was drawn from."
    )
    NEW_CODES = "These shares are the model’s guess: a code was added after the check."
    CIRCULAR = "This search chooses tweets by their codes, so no check can correct these counts."


@dataclass(frozen=True)
class CodeShare:
    name: str
    term: str
    """The query for its tweets."""
    size: int
    """How many matches have the code."""
    share: float
    """Of the matches. Once a check covers them it is corrected, and differs from the count's."""
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Shares:
    matches: int
    """Those of the search's that the codebook is over."""
    codes: list[CodeShare]
    uncoded: int
    sources: dict[Source, int]
    """Of the coded matches."""
    checked: int
    checks: list[int]
    """Those that cover the matches."""
    status: Status
    agreement: CrossTable | None
    """Between people and the model, in the checks behind the intervals, or else in all."""

    @property
    def is_checked(self) -> bool:
        return self.status is Status.CHECKED

    @property
    def is_guess(self) -> bool:
        return not self.is_checked and any(
            self.sources[each] for each in Source if each > Source.COPY
        )

    @property
    def basis(self) -> str:
        return self.status.format(checked=f"{self.checked:,}", needed=MIN_CHECKED)

    @property
    def caution(self) -> str:
        table = self.agreement
        if not table or table.kappa.value is None or table.kappa.value >= POOR_KAPPA:
            return ""
        return (
            f"The model agrees with people too seldom to rely on a single tweet’s code "
            f"(kappa {coefficient(table.kappa.value)} on {counted(table.items, 'checked tweet')})."
        )


def shares(codebook: Codebook, search: Search) -> Shares:
    return _shares(search, codebook.search(), codebook.pk, codebook.revision)


def places_of(found: Coded, search: Search) -> Ints:
    """Where a search's matches are among the coded tweets."""
    return np.flatnonzero(np.isin(found.grouping.ids, matches(search).primary_keys()))


def depends_on(search: Search, codebook: Codebook) -> bool:
    queries = search.query, *(step.query for step in search.within)
    return any(codebook in codebook.named_in(query) for query in queries)


@computed_for_any_method
def _shares(search: Search, whole: Search, codebook_id: int, revision: int) -> Shares:
    """The result depends on the `whole` codebook's tweets, and so does the size of the work."""
    codebook = Codebook.objects.get(pk=codebook_id)
    found = coded(codebook)
    places = places_of(found, search)
    among = found.grouping.among(found.grouping.ids[places])
    *sizes, uncoded = among.sizes
    sources = np.bincount(found.sources[places][among.group_of != UNCODED], minlength=len(Source))

    checks, status = _covering(codebook, found, places)
    answers = own_codes(among.ids, found.votes(checks or found.checks))
    checked = int((answers != UNCODED).sum())
    if depends_on(search, codebook):
        status = Status.CIRCULAR
    elif checks and checked and checked >= min(MIN_CHECKED, len(places)):
        status = Status.CHECKED
    elif uncoded:
        status = Status.UNTAUGHT
    elif sources.any() and not sources[Source.COLUMN :].any():
        status = Status.PEOPLE

    if status is Status.CHECKED:
        figures = [astuple(share) for share in _corrected(found, places, answers)]
        table = against_model(found, found.votes(checks), places)
    else:
        figures = [(size / max(1, len(places)), None, None) for size in sizes]
        table = against_model(found, found.votes(found.checks))
    rows = zip(codebook.codes, sizes, figures, strict=True)
    return Shares(
        matches=len(places),
        codes=[CodeShare(code.name, code.term, size, *each) for code, size, each in rows],
        uncoded=uncoded,
        sources=dict(zip(Source, sources.tolist(), strict=True)),
        checked=checked,
        checks=checks,
        status=status,
        agreement=table if table and table.items >= MIN_COMPARED else None,
    )


def _covering(codebook: Codebook, found: Coded, places: Ints) -> tuple[list[int], Status]:
    """The begun checks that could have drawn any of these tweets, and what to say if too few.

    Their tweets among these are a random sample of these.
    """
    begun = Check.objects.filter(pk__in=found.checks)
    begun = begun.annotate(begun_at=Min("items__answers__created_at")).order_by("pk")
    if not begun:
        return [], Status.GUESS
    newest = max(code.created_at for code in codebook.codes)
    current = [check for check in begun if check.begun_at and check.begun_at > newest]
    wanted = found.checksums[places]
    covering = [c.pk for c in current if _holds(np.frombuffer(c.population, CHECKSUM), wanted)]
    if covering:
        return covering, Status.TOO_FEW
    return [], Status.NOT_COVERED if current else Status.NEW_CODES


def _holds(population: Checksums, wanted: Checksums) -> bool:
    """Whether the population, which is sorted, has each text at least as often as it is wanted."""
    texts, counts = np.unique(wanted, return_counts=True)
    held = population.searchsorted(texts, side="right") - population.searchsorted(texts)
    return bool((held >= counts).all())


def _corrected(found: Coded, places: Ints, answers: Ints) -> list[Share]:
    length, taught, texts = len(found.grouping.labels), found.taught[places], found.text_of[places]
    scores = found.scores + np.float32(1e-6)  # No guess becomes an even one.
    scores /= scores.sum(axis=1, keepdims=True)
    is_open = taught == UNCODED
    is_checked = is_open & (answers != UNCODED)
    return estimate_shares(
        known=np.bincount(taught[~is_open], minlength=length).astype(float),
        guessed=np.bincount(texts[is_open], minlength=len(scores)) @ scores,
        scores=scores[texts[is_checked]].astype(float),
        answers=answers[is_checked],
    )
