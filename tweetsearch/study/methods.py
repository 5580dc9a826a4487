"""The methods paragraph for a paper, filled in from the study."""

from tweetsearch.study import wording
from tweetsearch.study.models import Study
from tweetsearch.study.reports import Report
from tweetsearch.study.statistics.estimates import RESAMPLES
from tweetsearch.wording import counted

PARAMETERS = {"λ": "damping", "δ": "tolerance", "ε": "epsilon", "β": "beta"}


def methods_paragraph(report: Report) -> str:
    parts = _materials, _procedure, _raters, _analysis, _results
    return " ".join(sentence for part in parts for sentence in part(report) if sentence)


def _materials(report: Report) -> list[str]:
    study, made = report.study, report.study.provenance
    first, second = (_system(study, role) for role in range(2))
    count = len(report.queries)
    origin = "chosen by the researchers"
    if study.sampled_from:
        drawn = min(study.sample_size, study.sampled_from)
        origin = f"drawn at random from its {study.sampled_from} strongest trending terms"
        if count < drawn:
            origin += f" ({drawn - count} more were dropped for thin or identical lists)"
    tweets = counted(made["tweets"], "fictional tweet" if made["fictional"] else "tweet")
    thin = any(pair.length < study.list_length for pair in report.queries)
    return [
        f"We compared {first} with {second} on the collection “{made['collection']}” ({tweets}), "
        f"using {count} {'query' if count == 1 else 'queries'} {origin}.",
        f"For each query, both systems gave a list of {counted(study.list_length, 'tweet')}"
        f"{', or equally many where either had fewer' if thin else ''}.",
        f"The lists were frozen on {study.launched_at:%Y-%m-%d} with TweetSearch {made['version']} "
        f"(seed {study.seed}; SHA-256 {study.digest[:12]}).",
        f"Removals have since redacted {counted(report.redacted, 'tweet')} in them, "
        "so the exported stimuli no longer have that hash."
        if report.redacted
        else "",
    ]


def _system(study: Study, role: int) -> str:
    name = f"“{study.labels[role]}”"
    if options := study.provenance["options"].get(study.systems[role]):
        settings = ", ".join(f"{letter} = {options[key]:g}" for letter, key in PARAMETERS.items())
        return f"{name} ({settings})"
    return name


def _procedure(report: Report) -> list[str]:
    study = report.study
    blinding = [
        "Raters were blind to the systems: the lists were unlabelled and formatted alike.",
        "The lists were unlabelled, but only the summary had “show similar results”, "
        "so raters were not blind to the systems.",
        "Raters were blind to the systems: the lists were unlabelled and formatted alike, "
        "and both had “show similar results”.",
    ][sum(map(study.expands, study.systems))]
    ties = ", or “no difference”" if study.allow_ties else ", with no option of a tie"
    return [
        f"Raters saw the lists side by side and chose the one that told them more{ties}; "
        "skipped queries were treated as missing.",
        blinding,
        "Sides were assigned in balance within each rater and each query, "
        "and the order of the queries was shuffled for each rater.",
        f"We added {counted(study.checks, 'instructed-response attention check')}, "
        "kept out of the analysis."
        if study.checks
        else "",
    ]


def _raters(report: Report) -> list[str]:
    consented = [rater for rater in report.raters if rater.consented_at]
    withdrew = sum(rater.withdrawn_at is not None for rater in consented)
    excluded = sum(rater.excluded and not rater.withdrawn_at for rater in consented)
    fate = "marked for exclusion but kept here" if report.everyone else "excluded"
    return [
        f"Of {counted(len(consented), 'rater')} who consented, {withdrew} withdrew and {excluded} "
        f"{'was' if excluded == 1 else 'were'} {fate}; the analysis has "
        f"{counted(report.votes, 'vote')} by {counted(len(report.ratings.raters), 'rater')}."
    ]


def _analysis(report: Report) -> list[str]:
    ties = ", with a tie as half a vote" if report.study.allow_ties else ""
    return [
        f"Preference is the mean share of the votes across queries{ties}; its interval is "
        "Wilson’s at the effective sample size, with variance clustered by query and by rater.",
        f"Intervals for agreement are percentiles of {RESAMPLES:,} bootstrap resamples of the "
        "queries.",
    ]


def _results(report: Report) -> list[str]:
    found = report.agreement
    figures = {
        "the mean pairwise Cohen’s κ": found.mean_kappa,
        "Fleiss’ κ": found.fleiss_kappa,
        "Krippendorff’s α": found.krippendorff_alpha,
    }
    stated = "; ".join(
        f"{name} was {wording.with_interval(figure, wording.coefficient)}"
        for name, figure in figures.items()
    )
    left = wording.with_interval(report.left, wording.percent)
    return [
        wording.headline(report.study, report.overall) if report.votes else "",
        f"Raw agreement was {found.observed:.0%}; {stated}." if found.observed is not None else "",
        f"The left list got {left} of the decisive votes." if report.left.value is not None else "",
    ]
