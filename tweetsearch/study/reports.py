"""A study's votes, turned into the figures of its report."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from django.db.models import QuerySet

from tweetsearch.statistics import agreement
from tweetsearch.statistics.agreement import Agreement, CrossTable, PairKappa
from tweetsearch.statistics.estimates import Estimate
from tweetsearch.statistics.ratings import Ratings
from tweetsearch.study import blinding
from tweetsearch.study.models import DECISIVE, Pair, Rater, Slot, Study, Vote, rater_name
from tweetsearch.study.statistics import preference

SYSTEM, BASELINE = DECISIVE
TIE = Vote.Choice.TIE.value
SCORES = {SYSTEM: 1.0, TIE: 0.5, BASELINE: 0.0}
MAX_TABLES = 6
MAX_HEAT_MAP_RATERS = 60


class Ballot(NamedTuple):
    rater: int
    excluded: bool
    query: str
    choice: str
    left: int


@dataclass(frozen=True)
class Tally:
    """The votes of one rater or on one query, from the side of the system under test."""

    name: str
    wins: int
    ties: int
    losses: int

    @cached_property
    def share(self) -> Estimate:
        return preference.one_rater(self.wins, self.ties, self.losses)


class Loss(NamedTuple):
    pair: Pair
    votes_for: int
    votes_against: int


@dataclass(frozen=True)
class Report:
    study: Study
    everyone: bool
    """Whether excluded raters count."""
    raters: list[Rater]
    queries: list[Pair]
    ratings: Ratings
    overall: Estimate
    otherwise: Estimate | None
    """The same with the other treatment of excluded raters, if any of them voted."""
    left: Estimate
    """List A's share of the votes that chose a side, as a mean across queries."""
    left_votes: int
    agreement: Agreement

    @property
    def votes(self) -> int:
        return int(self.ratings.given.sum())

    @property
    def decisive(self) -> int:
        return self.votes - int(self.ratings.chose(TIE).sum())

    @property
    def pairs(self) -> list[PairKappa]:
        return self.agreement.pairs

    @property
    def pairs_with_kappa(self) -> int:
        return sum(pair.kappa is not None for pair in self.pairs)

    @property
    def excluded(self) -> list[str]:
        return [rater.name for rater in self.raters if rater.excluded]

    @cached_property
    def redacted(self) -> int:
        """In how many places the frozen lists had a tweet that has been removed."""
        return Slot.objects.filter(pair__in=self.queries, snapshot__redacted=True).count()

    @cached_property
    def giveaways(self) -> list[str]:
        return blinding.giveaways(self.study)

    @cached_property
    def by_rater(self) -> list[Tally]:
        return self._tallies(self.ratings.raters, axis=1)

    @cached_property
    def lost(self) -> list[tuple[str, list[Loss]]]:
        """For each system, the queries on which the other got more votes, the worst first."""
        pairs = {pair.query: pair for pair in self.queries}
        tallies = self._tallies(self.ratings.items, axis=0)
        tallies.sort(key=lambda tally: -abs(tally.wins - tally.losses))
        ours = [Loss(pairs[t.name], t.wins, t.losses) for t in tallies if t.wins < t.losses]
        theirs = [Loss(pairs[t.name], t.losses, t.wins) for t in tallies if t.losses < t.wins]
        return list(zip(self.study.labels, (ours, theirs), strict=True))

    @cached_property
    def tables(self) -> list[CrossTable]:
        """Each pair's table, while they are few enough to read."""
        if len(self.pairs) > MAX_TABLES:
            return []
        pairs, choices = combinations(range(len(self.ratings.raters)), 2), choices_in(self.study)
        return [agreement.cross_table(self.ratings, *pair, choices) for pair in pairs]

    @property
    def needs_heat_map(self) -> bool:
        return len(self.pairs) > MAX_TABLES and len(self.ratings.raters) <= MAX_HEAT_MAP_RATERS

    def _tallies(self, names: list[str], axis: int) -> list[Tally]:
        counts = (self.ratings.chose(choice).sum(axis=axis).tolist() for choice in SCORES)
        return [Tally(*row) for row in zip(names, *counts, strict=True)]


def report(study: Study, *, everyone: bool = False) -> Report:
    cast = ballots(counted_votes(study, everyone=True))
    kept = [ballot for ballot in cast if not ballot.excluded]
    used, other = (cast, kept) if everyone else (kept, cast)
    ratings, sides = ratings_of(used), _sides(used)
    return Report(
        study=study,
        everyone=everyone,
        raters=list(study.raters.all()),
        queries=list(study.pairs.filter(is_check=False)),
        ratings=ratings,
        overall=_overall(ratings),
        otherwise=_overall(ratings_of(other)) if len(kept) < len(cast) else None,
        left=preference.overall(sides.scores({"left": 1, "right": 0})),
        left_votes=int(sides.chose("left").sum()),
        agreement=agreement.agreement(ratings),
    )


def counted_votes(study: Study, *, everyone: bool) -> QuerySet[Vote]:
    """A skip is missing data, and a check is no vote on the systems."""
    votes = Vote.objects.filter(pair__study=study, pair__is_check=False, choice__in=SCORES)
    return votes if everyone else votes.filter(rater__excluded=False)


def ballots(votes: QuerySet[Vote]) -> list[Ballot]:
    fields = "rater__number", "rater__excluded", "pair__query", "choice", "left"
    return list(map(Ballot._make, votes.values_list(*fields)))


def ratings_of(cast: list[Ballot]) -> Ratings:
    return Ratings.of([(rater_name(each.rater), each.query, each.choice) for each in cast])


def choices_in(study: Study) -> list[str]:
    return [choice for choice in SCORES if choice != TIE or study.allow_ties]


def _overall(ratings: Ratings) -> Estimate:
    return preference.overall(ratings.scores(SCORES))


def _sides(cast: list[Ballot]) -> Ratings:
    sides = [
        each._replace(choice="left" if each.choice == DECISIVE[each.left] else "right")
        for each in cast
        if each.choice != TIE
    ]
    return ratings_of(sides)
