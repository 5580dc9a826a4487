"""A paragraph for a paper's methods. Each sentence follows from what was recorded."""

from collections.abc import Iterator

from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.coding import Source, coded
from tweetsearch.codebooks.models import Answer, Codebook
from tweetsearch.codebooks.reliability import between_coders
from tweetsearch.codebooks.shares import Shares
from tweetsearch.corpus.encoding.vectors import described
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.reports import Origin
from tweetsearch.statistics.estimates import coefficient, with_interval
from tweetsearch.wording import counted, percent

ORIGINS = {
    Codebook.Origin.THEMES: "The codes started from the tweets’ automatic themes.",
    Codebook.Origin.PEOPLES_COLUMN: "Values in the file’s column “{}” counted as people’s codes.",
    Codebook.Origin.MODELS_COLUMN: "Values in the file’s column “{}” were another model’s guesses.",
    Codebook.Origin.TONE: "The classifier started from fictional examples, by a language model.",
    Codebook.Origin.FILE: "The codes and their first examples came from an earlier codebook.",
}


def paragraph(codebook: Codebook, found: Shares, form: SearchForm) -> str:
    parts = _subject(codebook, found, form), _coding(codebook, found), _checking(codebook, found)
    return " ".join(sentence for part in parts for sentence in part if sentence)


def _subject(codebook: Codebook, found: Shares, form: SearchForm) -> Iterator[str]:
    origin = Origin.of_form(form)
    counting = "" if form.search().has_each_text_once else ", counting copies and retweets"
    queries = [f"“{query}”" for query in dict.fromkeys([codebook.query, origin.query]) if query]
    matching = f" that matched {_listed(queries)}" if queries else ""
    within = f", within {origin.within}" if origin.within else ""
    names = _listed([f"“{code.name}”" for code in found.codes]) or "none yet"
    yield (
        f"We used TweetSearch {origin.version} on the {counted(found.matches, 'tweet')} in "
        f"“{codebook.collection}”{matching}{within}{counting}."
    )
    if codebook.collection.fictional:
        yield "The tweets are fictional."
    if codebook.question:
        yield f"The question was: “{codebook.question}”"
    yield f"The codes were {names}."


def _coding(codebook: Codebook, found: Shares) -> Iterator[str]:
    yield ORIGINS.get(Codebook.Origin(codebook.origin), "").format(codebook.column)
    if any(code.query for code in codebook.all_codes):
        yield "Each code’s keywords, where it had any, found its first examples and favoured it."
    counts = {
        "by a person": found.sources[Source.PERSON],
        "as copies of a text that a person coded": found.sources[Source.COPY],
        "by that other model": found.sources[Source.COLUMN],
        "by the classifier": found.sources[Source.MODEL],
    }
    if ways := [f"{count:,} {way}" for way, count in counts.items() if count]:
        yield f"The tweets were coded as follows: {_listed(ways)}."
    if found.uncoded:
        yield f"We left {found.uncoded:,} uncoded."
    if found.sources[Source.MODEL] and (whole := coded(codebook)).examples:
        yield (
            "The classifier was a ridge regression on each tweet’s words and its embedding by "
            f"{described([codebook.collection])}, fitted to {whole.examples:,} example texts."
        )
        taught = int((whole.taught != UNCODED).sum())
        yield f"Apart from any check, people had coded {counted(taught, 'tweet')} in all."


def _checking(codebook: Codebook, found: Shares) -> Iterator[str]:
    if not found.is_checked:
        yield found.basis
        yield f"By count, the shares were {_shares(found)}." if found.codes else ""
        return
    checks = codebook.checks.filter(pk__in=found.checks)
    coders = Answer.objects.filter(item__drawn_for__in=checks).values("coder").distinct().count()
    yield (
        f"{counted(coders, 'coder')} coded {found.checked:,} of these tweets, drawn at random, "
        "without being shown the classifier’s codes. The classifier did not learn from the answers."
    )
    all_coded = coded(codebook)
    votes = all_coded.votes(found.checks)
    if (between := between_coders(all_coded, votes)) and between.mean_kappa.value is not None:
        kappa = with_interval(between.mean_kappa, coefficient)
        yield f"Over their whole sample, mean Cohen’s kappa between coders was {kappa}."
        yield "Where they differed, the majority’s code counted, and in a tie the later one."
    if (table := found.agreement) and table.kappa.value is not None:
        yield (
            "Cohen’s kappa between the coders and the automatic codes was "
            f"{with_interval(table.kappa, coefficient)}, on {counted(table.items, 'tweet')}."
        )
    yield (
        "We corrected the shares by prediction-powered inference (Angelopoulos and others, 2023), "
        f"with 95% Wilson intervals at the effective sample size: {_shares(found)}."
    )


def _shares(found: Shares) -> str:
    return _listed(
        [f"“{code.name}” {written(code.share, code.low, code.high)}" for code in found.codes]
    )


def written(share: float, low: float | None, high: float | None) -> str:
    interval = "" if low is None or high is None else f" ({percent(low)} to {percent(high)})"
    return percent(share) + interval


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
