"""A codebook's shares, as the API, the command and the downloads give them."""

from collections.abc import Iterator
from typing import Self

from tweetsearch.codebooks import methods
from tweetsearch.codebooks.forms import SharesForm
from tweetsearch.codebooks.models import Codebook
from tweetsearch.codebooks.shares import shares
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.output.reports import Model, Report, Rows


class CodeShare(Model):
    name: str
    size: int
    """How many matches have the code."""
    share: float
    """By count, until a check corrects it."""
    low: float | None
    high: float | None


class CodebookShares(Report):
    title = "The codes of {}"

    name: str
    matches: int
    uncoded: int
    checked: int
    codes: list[CodeShare]
    basis: str
    """Whether the shares are checked, and if not, why."""
    caution: str | None
    kappa: float | None
    """Between the coders of the check and the model."""
    methods: str

    @classmethod
    def of_search(cls, codebook: Codebook, form: SearchForm) -> Self:
        found = shares(codebook, form.search())
        return cls.of(
            found,
            name=codebook.name,
            caution=found.caution or None,
            kappa=found.agreement and found.agreement.kappa.value,
            methods=methods.paragraph(codebook, found, form),
        )

    def rows(self) -> Rows:
        yield "codebook", "code", "size", "share", "low", "high", "checked", "basis"
        for code in self.codes:
            yield self.name, *code.model_dump().values(), self.checked, self.basis

    def blocks(self) -> Iterator[Block]:
        rows = [
            (c.name, f"{c.size:,}", methods.written(c.share, c.low, c.high)) for c in self.codes
        ]
        rows += [("Uncoded", f"{self.uncoded:,}", "")] * bool(self.uncoded)
        yield Table([self.name, "Tweets", "Share"], rows)
        yield " ".join(filter(None, [self.basis, self.caution]))
        yield Heading("Methods")
        yield self.methods


def codebook(form: SharesForm) -> CodebookShares:
    """Each code's share of the codebook's tweets that match the query."""
    return CodebookShares.of_search(form.cleaned_data["codebook"], form)
