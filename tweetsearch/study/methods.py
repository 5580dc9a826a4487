"""The methods paragraph for a paper. Each sentence follows from what the study recorded."""

from tweetsearch.statistics.estimates import RESAMPLES, Estimate, coefficient, with_interval
from tweetsearch.study import wording
from tweetsearch.study.descriptions import FIRST_COVERAGE, describe
from tweetsearch.study.models import Role, Study
from tweetsearch.study.reports import Report
from tweetsearch.study.roster import roster
from tweetsearch.wording import counted


def methods_paragraph(report: Report) -> str:
    parts = _materials, _queries, _lists, _procedure, _raters, _analysis, _results
    return " ".join(sentence for part in parts for sentence in part(report) if sentence)


def _materials(report: Report) -> list[str]:
    study, made = report.study, report.study.provenance
    first, second = (_system(study, role) for role in Role)
    tweets = counted(made["tweets"], "fictional tweet" if made["fictional"] else "tweet")
    collection = f"“{made['collection']}” ({tweets})"
    return [f"We compared {first} with {second} on the collection {collection}."]


def _system(study: Study, role: Role) -> str:
    name, made = study.systems[role], study.provenance
    label = f"“{study.labels[role]}”"
    if name in made.get("uploads", {}):
        return f"{label} (lists supplied by the researchers)"
    if name not in made["options"]:
        return label
    recorded = made.get("descriptions", {}).get(name)
    return f"{label} ({recorded or describe(made['options'][name], FIRST_COVERAGE)})"


def _queries(report: Report) -> list[str]:
    study, used = report.study, {pair.query for pair in report.queries}
    total = f"We used {_count(len(used))}"
    if not (sample := study.sample):
        origin = "entered or edited" if sample is None else "entered"
        empty = len(set(study.queries.splitlines()) - used)
        return [
            f"{total}, {origin} by the researchers.",
            f"{_count(empty)} with an empty list {_was(empty)} left out." * bool(empty),
        ]
    kept = len(used.intersection(sample["queries"]))
    dropped, added = sample["size"] - kept, len(used) - kept
    pool = f"the collection’s {sample['pool']} {sample['source']}"
    how = f"at random (seed {sample['seed']}) from {pool}"
    if sample["size"] == sample["pool"]:
        how = f"by taking all of the collection’s {sample['source']}"
    if not (dropped or added):
        return [f"{total}, drawn {how}."]
    fates = [
        f"{sample['size']} {_was(sample['size'])} drawn {how}",
        f"{dropped} of those {_was(dropped)} dropped or reworded before the launch" * bool(dropped),
        f"{added} {_was(added)} entered by the researchers" * bool(added),
    ]
    return [f"{total}: {'; '.join(filter(None, fates))}."]


def _lists(report: Report) -> list[str]:
    study, lengths = report.study, sorted(pair.length for pair in report.queries)
    noun = "item" if study.provenance.get("uploads") else "tweet"
    length = f"{lengths[0]} to " * (lengths[0] < lengths[-1]) + counted(lengths[-1], noun)
    return [
        f"For each query, the two lists were equally long, with {length} each.",
        "A list showed each text once, so retweets and copies of an earlier item were passed over."
        * study.provenance.get("texts_once", False),
        f"The lists were frozen on {study.launched_at:%Y-%m-%d} with TweetSearch "
        f"{study.provenance['version']} (seed {study.seed}; SHA-256 {study.digest[:12]}).",
        f"Removals have since redacted them in {counted(report.redacted, 'place')}, "
        "so the exported stimuli no longer have that hash." * bool(report.redacted),
    ]


def _procedure(report: Report) -> list[str]:
    study = report.study
    ties = ", or “no difference”" if study.allow_ties else ", with no option of a tie"
    checks = counted(study.checks, "instructed-response attention check")
    return [
        "Raters saw both lists on one page, A beside B or, on a narrow screen, A above B, "
        f"and chose the one that told them more{ties}.",
        "They could revise a choice, or skip a query, which counted as missing.",
        _blinding(report),
        "Each system was A for half of a rater’s queries and for half of a query’s raters, to "
        "within one, as assigned at consent; the order of the queries was shuffled for each rater."
        if len(report.queries) > 1
        else "Which system was A alternated from rater to rater.",
        f"We added {checks}, kept out of the analysis." * bool(study.checks),
    ]


def _blinding(report: Report) -> str:
    if report.giveaways:
        return (
            f"The lists were unlabelled, but {' and '.join(report.giveaways)}, "
            "so raters were not blind: they could tell the systems apart."
        )
    both = ", and both had “show similar results”" * report.study.expands(report.study.system)
    return f"Raters were blind to the systems: the lists were unlabelled and formatted alike{both}."


def _raters(report: Report) -> list[str]:
    consented = [rater for rater in report.raters if rater.consented_at]
    if not consented:
        return ["No rater has taken part."]
    withdrew = sum(rater.withdrawn_at is not None for rater in consented)
    excluded = sum(rater.excluded and not rater.withdrawn_at for rater in consented)
    started = {each.rater.name for each in roster(report.study) if each.status == "started"}
    unfinished = len(started.intersection(report.ratings.raters))
    fate = "marked for exclusion but kept here" if report.everyone and excluded else "excluded"
    return [
        f"Of {counted(len(consented), 'rater')} who consented, {withdrew or 'none'} withdrew and "
        f"{excluded or 'none'} {_was(excluded or 1)} {fate}; the analysis has "
        f"{counted(report.votes, 'vote')} by {counted(len(report.ratings.raters), 'rater')}.",
        f"{unfinished} of those had not finished, and their votes were kept." * bool(unfinished),
        "The study was still open when these figures were taken." * (not report.study.closed_at),
    ]


def _analysis(report: Report) -> list[str]:
    if not report.votes:
        return []
    ties = ", with a tie as half a vote" * report.study.allow_ties
    clusters = "query and by rater" if len(report.ratings.raters) > 1 else "query"
    return [
        f"Preference is the mean share of the votes across the "
        f"{_count(len(report.ratings.items))} that had any{ties}.",
        "Its interval is Wilson’s at the effective sample size, "
        f"with variance clustered by {clusters}." * bool(report.overall.interval),
        f"Intervals for agreement are percentiles of {RESAMPLES:,} bootstrap resamples of the "
        "queries." * any(figure.interval for figure in _coefficients(report).values()),
    ]


def _results(report: Report) -> list[str]:
    observed = report.agreement.observed
    stated = "; ".join(
        f"{name} was {with_interval(figure, coefficient)}"
        for name, figure in _coefficients(report).items()
    )
    left = with_interval(report.left, wording.percent)
    return [
        wording.headline(report.study, report.overall) if report.votes else "",
        f"Raw agreement, over all pairs of votes on one query, was {observed:.0%}; {stated}."
        if observed is not None
        else "",
        f"List A got {report.left_votes} of the {counted(report.decisive, 'decisive vote')}; "
        f"as a mean across queries, its share was {left}." * bool(report.decisive),
    ]


def _coefficients(report: Report) -> dict[str, Estimate]:
    return {
        "the mean pairwise Cohen’s κ": report.agreement.mean_kappa,
        "Fleiss’ κ": report.agreement.fleiss_kappa,
        "Krippendorff’s α": report.agreement.krippendorff_alpha,
    }


def _count(queries: int) -> str:
    return f"{queries} {'query' if queries == 1 else 'queries'}"


def _was(count: int) -> str:
    return "was" if count == 1 else "were"
