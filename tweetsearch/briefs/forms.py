"""The parameters of a brief, and what staff may change in a saved one."""

from django import forms
from django.http import QueryDict

from tweetsearch.briefs.coding import notes_on_codes, with_codebook
from tweetsearch.briefs.comparing import of_comparison
from tweetsearch.briefs.composing import of_search
from tweetsearch.briefs.content import LONGEST_PARAGRAPH, LONGEST_TITLE, MOST_QUOTATIONS, Brief
from tweetsearch.briefs.models import SavedBrief
from tweetsearch.briefs.phrasing import one_line
from tweetsearch.briefs.withholding import with_posts, without_handles
from tweetsearch.codebooks.forms import find_codebook
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.forms import Choice, SearchForm
from tweetsearch.search.picks import summaries

EDITED_MEANWHILE = (
    "This brief was edited after you opened the form, so nothing was saved. "
    "Save again to replace that edit with yours."
)


class BriefForm(SearchForm):
    handles = Choice(
        lambda: {"on": "On", "off": "Off"}, help_text="Off leaves out all handles and links."
    )
    codebook = forms.CharField(required=False, help_text="Its shares take the themes’ place.")

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.cleaned_data.get("codebook"):
            find_codebook(self, "codebook")

    def composed(self) -> Brief:
        brief, codebook = of_search(self), self.cleaned_data["codebook"]
        return with_codebook(brief, codebook, self) if codebook else brief

    def whole(self) -> Brief:
        """With its tweets, and with handles whatever was asked."""
        brief = self.composed()
        brief.notes[:0] = notes_on_codes(self.search())
        return with_posts(brief, summaries.posts(brief.keys, brief.named_in))

    def brief(self) -> Brief:
        return self.as_asked(self.whole())

    def as_asked(self, brief: Brief) -> Brief:
        return without_handles(brief) if self.cleaned_data["handles"] == "off" else brief


class ComparisonBriefForm(CompareForm, BriefForm):
    codebook = None  # type: ignore[assignment]

    def composed(self) -> Brief:
        return of_comparison(self)


FORMS: dict[str, type[BriefForm]] = {"search": BriefForm, "compare": ComparisonBriefForm}


class EditForm(forms.Form):
    title = forms.CharField(
        required=False, max_length=LONGEST_TITLE, help_text="Empty brings back the first title."
    )
    paragraph = forms.CharField(
        label="A paragraph of your own",
        required=False,
        max_length=LONGEST_PARAGRAPH,
        widget=forms.Textarea({"rows": 4}),
        help_text=f"Up to {LONGEST_PARAGRAPH} characters, so that the brief stays on one sheet.",
    )
    without_handles = forms.BooleanField(required=False)
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 2, widget=forms.HiddenInput)

    def __init__(self, saved: SavedBrief, data: QueryDict | None) -> None:
        self.saved, brief = saved, saved.edited()
        initial = {name: getattr(saved, name) for name in [*self.base_fields, "quotations"]}
        super().__init__(data, initial=initial | {"title": brief.title}, label_suffix="")
        self.candidates = brief.candidates
        # One that was removed while the form was open is no error, and is not shown.
        choices = [(each.tweet, "") for each in brief.quotations]
        self.fields["quotations"] = forms.TypedMultipleChoiceField(
            choices=choices, coerce=int, required=False
        )

    def clean_title(self) -> str:
        title = one_line(self.cleaned_data["title"])
        is_untouched = not self.saved.title and title == self.initial["title"]
        return "" if is_untouched else title

    def clean_paragraph(self) -> str:
        return one_line(self.cleaned_data["paragraph"])

    def clean_quotations(self) -> list[int]:
        chosen = sorted(set(self.cleaned_data["quotations"]))
        if len(chosen) > MOST_QUOTATIONS:
            raise forms.ValidationError(f"Only {MOST_QUOTATIONS} fit on the sheet. Untick some.")
        return chosen

    @property
    def ticked(self) -> list[int]:
        return [int(key) for key in map(str, self["quotations"].value() or []) if key.isdecimal()]

    def save(self) -> bool:
        """If someone else has edited the brief meanwhile, add an error instead, once."""
        edits = dict(self.cleaned_data)
        revision = edits.pop("revision")
        row = SavedBrief.objects.filter(pk=self.saved.pk)
        if row.filter(revision=revision).update(**edits, revision=revision + 1):
            return True
        self.saved.refresh_from_db()
        if all(getattr(self.saved, name) == value for name, value in edits.items()):
            return True  # The form was sent twice.
        self.data = edits | {"revision": self.saved.revision}
        self.add_error(None, EDITED_MEANWHILE)
        return False
