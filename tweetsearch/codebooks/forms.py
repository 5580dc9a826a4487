from typing import Any

from django import forms

from tweetsearch.codebooks import checking, editing, starting
from tweetsearch.codebooks.editing import Draft
from tweetsearch.codebooks.models import MAX_DEFINITION_LENGTH, MAX_NAME_LENGTH, Code, Codebook
from tweetsearch.codebooks.portable import Portable
from tweetsearch.codebooks.shares import MIN_CHECKED
from tweetsearch.corpus.records import column_key
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.matching import themed
from tweetsearch.search.panel.facets import FEW_VALUES, facets
from tweetsearch.search.queries.operators import label_key
from tweetsearch.search.queries.query import MAX_LENGTH
from tweetsearch.search.searches import Search
from tweetsearch.search.themes.overview import Overview
from tweetsearch.submissions import new_key

Origin = Codebook.Origin


class SharesForm(SearchForm):
    name = forms.CharField(help_text="The codebook’s name.")
    field_order = ["name"]

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            find_codebook(self, "name")


def find_codebook(form: SearchForm, field: str) -> None:
    """Put the codebook that a field names in the form's cleaned data, or add an error."""
    name, among = form.cleaned_data[field], form.cleaned_data["collection"]
    match list(Codebook.objects.over(among).filter(key=column_key(name))):
        case []:
            form.add_error(field, f"There is no codebook named “{name}”.")
        case [codebook]:
            form.cleaned_data["codebook"] = codebook
        case namesakes:
            homes = ", ".join(each.collection.name for each in namesakes)
            form.add_error(field, f"Each of {homes} has one of that name. Give a collection.")


class OnceForm(forms.Form):
    once = forms.CharField(initial=new_key, widget=forms.HiddenInput, required=False)


class StartForm(OnceForm):
    """One way to start a codebook over a search of one collection."""

    title: str
    origin: str

    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        help_text="A word or two. With “tone”, a search can ask for code.tone:negative.",
    )
    question = forms.CharField(
        label="Question (optional)",
        max_length=MAX_DEFINITION_LENGTH,
        required=False,
        help_text="What coders are asked about each tweet.",
    )

    def __init__(self, search: Search, *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.search = search
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the search."""

    def drafts(self, codebook: Codebook) -> list[Draft]:
        """The first codes. This may fill in more of the codebook."""
        raise NotImplementedError

    def save(self, submission: str) -> Codebook:
        data, (collection,) = self.cleaned_data, self.search.collections
        codebook = Codebook(collection=collection, query=self.search.query, origin=self.origin)
        codebook.name, codebook.question = data["name"], data["question"]
        codebook.submission = submission
        if len(drafts := self.drafts(codebook)) < 2:
            raise forms.ValidationError("A codebook needs at least two codes.")
        return editing.create(codebook, drafts)


class ThemesForm(StartForm):
    title, origin = "These themes", Origin.THEMES

    def prepare(self) -> None:
        self.fields["name"].initial = "Topic"
        overview, found = Overview(self.search), themed(self.search)
        firsts = [label_key(theme.label.split(", ")[0]) for theme in overview.themes]
        self.themes = []
        for part in *overview.themes, overview.remainder:
            first = part.label.split(", ")[0] if part.index >= 0 else "other"
            name = part.label if firsts.count(label_key(first)) > 1 else first
            # A theme's name in a link lapses with it, so a stale page names no other theme.
            self.fields[key := found.name(part.index)] = forms.CharField(
                initial=name[:MAX_NAME_LENGTH], max_length=MAX_NAME_LENGTH, required=False
            )
            self.themes.append((part, self[key]))

    def drafts(self, codebook: Codebook) -> list[Draft]:
        if any(field.name not in self.data for _, field in self.themes):
            raise forms.ValidationError("The tweets have changed, and their themes with them.")
        names = [self.cleaned_data[field.name] for _, field in self.themes]
        return starting.from_themes(self.search, names)


class WordsForm(StartForm):
    title, origin = "Your own codes", Origin.WORDS

    codes = forms.CharField(
        max_length=30 * MAX_LENGTH,
        widget=forms.Textarea({"placeholder": "bags: bag, luggage\ndelays: late, delay*\nother"}),
        help_text="One code a line. After a colon, give it a few words or a query to start from.",
    )

    def drafts(self, codebook: Codebook) -> list[Draft]:
        return starting.from_lines(self.cleaned_data["codes"])


class ColumnForm(StartForm):
    title, origin = "A kept column", Origin.PEOPLES_COLUMN

    column = forms.ChoiceField(help_text=f"It may have up to {FEW_VALUES} different values.")
    given_by = forms.ChoiceField(
        label="Who filled it in?",
        widget=forms.RadioSelect,
        choices={
            Origin.PEOPLES_COLUMN.value: "People. Their labels are examples.",
            Origin.MODELS_COLUMN.value: "A language model or a program. Its labels are guesses.",
        },
    )
    if_empty = forms.CharField(
        label="What an empty cell means (optional)",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="A code such as “none”. Without one, the model codes those tweets.",
    )

    def prepare(self) -> None:
        self.columns = facets(self.search).columns
        self.fields["column"].choices = [(name, name) for name in self.columns]  # type: ignore[attr-defined]

    def drafts(self, codebook: Codebook) -> list[Draft]:
        data = self.cleaned_data
        codebook.column, codebook.origin = data["column"], data["given_by"]
        return starting.from_column(data["column"], self.columns[data["column"]], data["if_empty"])


class ToneForm(StartForm):
    title, origin = "Tone", Origin.TONE

    def prepare(self) -> None:
        self.tone = Portable.tone()
        self.initial = {"name": self.tone.name, "question": self.tone.question}

    def drafts(self, codebook: Codebook) -> list[Draft]:
        return self.tone.drafts()


class FileForm(StartForm):
    title, origin = "Another codebook", Origin.FILE

    file = forms.FileField(help_text="The JSON file that a codebook’s page offers under Publish.")
    field_order = ["file"]

    def prepare(self) -> None:
        self.fields["name"].required, self.fields["name"].label = False, "Name (optional)"

    def drafts(self, codebook: Codebook) -> list[Draft]:
        portable = Portable.read(self.cleaned_data["file"])
        codebook.name = codebook.name or portable.name
        codebook.question = codebook.question or portable.question
        return portable.drafts()


class CodeForm(forms.ModelForm[Code]):
    query = forms.CharField(label="Words or a query", max_length=MAX_LENGTH, required=False)

    class Meta:
        model = Code
        fields = ["name", "definition", "query"]

    def clean_query(self) -> str:
        return starting.as_query(self.cleaned_data["query"])


class QuestionForm(forms.Form):
    question = forms.CharField(max_length=MAX_DEFINITION_LENGTH, required=False)


class CheckForm(OnceForm):
    size = forms.IntegerField(
        label="Tweets",
        initial=checking.USUAL_SIZE,
        min_value=MIN_CHECKED,
        max_value=checking.MAX_SIZE,
    )


class InvitationForm(forms.Form):
    name = forms.CharField(label="A coder’s name", max_length=100)
