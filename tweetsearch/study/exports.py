"""What a researcher takes away: the votes, the raters and the stimuli."""

from collections.abc import Iterator, Sequence
from typing import Any

from tweetsearch.corpus.records import iso
from tweetsearch.study import stimuli
from tweetsearch.study.models import DECISIVE, Study
from tweetsearch.study.reports import counted_votes
from tweetsearch.study.roster import roster

Rows = Iterator[Sequence[object]]


def vote_rows(study: Study, *, everyone: bool) -> Rows:
    """The votes that the report counts."""
    yield "rater item choice side left order seconds voted_at".split()
    names = dict(zip(DECISIVE, study.systems, strict=True))
    votes = counted_votes(study, everyone=everyone).select_related("rater", "pair")
    for vote in votes.order_by("rater__number", "step"):
        yield (
            vote.rater.name,
            vote.pair.query,
            names.get(vote.choice, vote.choice),
            vote.answer if vote.choice in DECISIVE else "",
            study.systems[vote.left],
            vote.step,
            round(vote.seconds, 2),
            iso(vote.voted_at.replace(microsecond=0)),
        )


def rater_rows(study: Study, site: str) -> Rows:
    yield (
        "rater participant link status excluded consented_at answered skipped checks_seen "
        "checks_passed median_seconds"
    ).split()
    for progress in roster(study):
        rater = progress.rater
        yield (
            rater.name,
            rater.participant,
            site + rater.get_absolute_url(),
            progress.status,
            "yes" if rater.excluded else "no",
            iso(rater.consented_at),
            progress.answered,
            progress.skipped,
            progress.checks_seen,
            progress.checks_passed,
            progress.median_seconds,
        )


def stimuli_json(study: Study) -> dict[str, Any]:
    pairs = stimuli.as_json(study)
    return {
        "study": study.name,
        "frozen_at": iso(study.launched_at),
        "systems": study.systems,
        "mode": study.mode,
        "list_length": study.list_length,
        "allow_ties": study.allow_ties,
        "seed": study.seed,
        "sample": study.sample,
        "consent": study.consent,
        **study.provenance,
        "sha256": study.digest,
        "intact": stimuli.digest(pairs) == study.digest,
        "pairs": pairs,
    }
