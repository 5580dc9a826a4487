"""What a codebook adds to a brief: its shares, and how far its codes can be trusted."""

from collections.abc import Iterator
from dataclasses import replace

from summarizer import Summary
from tweetsearch.briefs.content import Brief, Note, Quotation, Row, Share, Shares
from tweetsearch.briefs.parts import MOST_ROWS, QUOTATIONS, picks_in_turn
from tweetsearch.briefs.phrasing import LONGEST_LABEL, named, shortened
from tweetsearch.briefs.scope import address
from tweetsearch.codebooks import shares as codes
from tweetsearch.codebooks.models import Codebook
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.picks import summaries
from tweetsearch.search.queries.query import narrowed
from tweetsearch.search.searches import Search, steps_of
from tweetsearch.wording import counted, percent


def with_codebook(brief: Brief, codebook: Codebook, form: SearchForm) -> Brief:
    """Its shares take the themes' place, and the quotations are of its largest codes."""
    found = codes.shares(codebook, form.search())
    ranked = sorted(found.codes, key=lambda code: -code.share)
    note = Note(text=" ".join([found.basis, found.caution]).strip())
    if not any(code.size for code in ranked):
        return brief.model_copy(update={"notes": [note, *brief.notes]})
    changes = {
        "findings": [_finding(codebook, found, ranked[0]), *brief.findings],
        "shares": _shares(codebook, found, ranked, form),
        "quotations": _quotations(ranked[:QUOTATIONS], form.search()),
        "notes": [note, *brief.notes],
    }
    return brief.model_copy(update=changes)


def notes_on_codes(search: Search) -> Iterator[Note]:
    """For each codebook by whose codes the search chooses its tweets."""
    for codebook in Codebook.objects.over(search.collections):
        if codes.depends_on(search, codebook):
            found = codes.shares(codebook, codebook.search(patient=search.patient))
            who = "people and a model" if found.is_checked else "people"
            who = "a model, and are its unchecked guess" if found.is_guess else who
            text = f"The codes of {named(codebook.name)} were given by {who}."
            yield Note(text=f"{text} {found.caution}".strip())


def _finding(codebook: Codebook, found: codes.Shares, top: codes.CodeShare) -> str:
    share, code = percent(top.share), named(top.name)
    tweets = f"the {counted(found.matches, 'tweet')} under the codebook {named(codebook.name)}"
    if top.low is not None and top.high is not None:
        interval = f"95% interval {percent(top.low)} to {percent(top.high)}"
        return f"An estimated {share} of {tweets} are {code} ({interval})."
    guess = ", by a model’s unchecked guess" if found.is_guess else ""
    return f"Of {tweets}, {share} are coded {code}{guess}."


def _shares(
    codebook: Codebook, found: codes.Shares, ranked: list[codes.CodeShare], form: SearchForm
) -> Shares:
    rows = [
        Row(label=shortened(code.name), shares=[Share.of(code, url=address(form, code.term))])
        for code in ranked[:MOST_ROWS]
    ]
    rest = [f"Uncoded: {counted(found.uncoded, 'tweet')}."] * bool(found.uncoded)
    if smaller := ranked[MOST_ROWS:]:
        share = percent(sum(code.share for code in smaller))
        rest.insert(0, f"{counted(len(smaller), 'smaller code')}: {share}.")
    heading = shortened(codebook.question or codebook.name, 2 * LONGEST_LABEL)
    caption = "Each code’s share of the tweets, and their number."
    if found.is_checked:
        caption = "Each code’s estimated share of the tweets, and its 95% interval."
    return Shares(heading=heading, caption=caption, rows=rows, rest=" ".join(rest))


def _quotations(largest: list[codes.CodeShare], search: Search) -> list[Quotation]:
    def summary(code: codes.CodeShare) -> Summary[int]:
        query = narrowed(search.query, code.term)
        return summaries.summary(replace(search, query=query, rest=0, within=steps_of(search.part)))

    return picks_in_turn({f"coded {named(c.name)}": summary(c) for c in largest if c.size})
