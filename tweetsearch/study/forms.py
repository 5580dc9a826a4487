import time
from typing import Any

from django import forms
from django.core import signing
from django.core.validators import RegexValidator, URLValidator

from tweetsearch.corpus.finding.conditions import Condition
from tweetsearch.search.ownsystems.files import loose
from tweetsearch.search.ownsystems.forms import OwnSystemForm
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.study import systems
from tweetsearch.study.models import MAX_CHECKS, MAX_QUERIES, MAX_RATERS, Rater, Role, Study
from tweetsearch.submissions import new_key

SAMPLING = {"collection", "sample_size", "seed"}


class StudyForm(forms.ModelForm[Study]):
    once = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)
    return_url = forms.URLField(
        label="Return address",
        required=False,
        max_length=500,
        assume_scheme="https",
        validators=[URLValidator(schemes=["http", "https"])],
        help_text="Optional. A link on the last page, such as Prolific’s completion address.",
    )

    class Meta:
        model = Study
        fields = (
            "name collection queries sample_size seed system baseline list_length mode allow_ties "
            "consent checks completion_code return_url"
        ).split()
        labels = {
            "list_length": "Tweets in each list",
            "allow_ties": "Offer “No difference”",
            "consent": "Consent text",
            "checks": "Attention checks",
        }
        help_texts = {
            "name": "Raters never see it.",
            "queries": "One a line. Leave it empty to draw them from the collection’s themes.",
            "sample_size": "Or as many as there are. More queries tell you more than more raters.",
            "seed": "Decides the sample, the sides and the order.",
            "checks": f"Up to {MAX_CHECKS} extra pages that say which button to press.",
            "completion_code": "Shown at the end. It may be empty.",
        }
        widgets = {
            "queries": forms.Textarea({"rows": 5}),
            "consent": forms.Textarea({"rows": 9}),
            "mode": forms.RadioSelect,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"label_suffix": ""})
        own = self.instance.uploads.values_list("name", "name") if self.instance.pk else []
        choices = [*systems.labels().items(), *own]
        for name, label in ("system", "System under test"), ("baseline", "Compared with"):
            usual = self.fields[name].initial
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=usual)
        for field in self.fields.values():  # `changed_data` must compare with what is stored.
            field.show_hidden_initial = False

    def clean_queries(self) -> str:
        lines = enumerate(self.cleaned_data["queries"].splitlines(), 1)
        queries = {number: " ".join(line.split()) for number, line in lines if line.strip()}
        if len(queries) > MAX_QUERIES:
            raise forms.ValidationError(f"A study can have at most {MAX_QUERIES} queries.")
        seen: dict[Condition | str, int] = {}
        for number, query in queries.items():
            try:
                keys = parse(query), loose(query)  # As a search, and as an item in the export.
            except QueryError as error:
                raise forms.ValidationError(f"Line {number}: {error}") from error
            for key in keys:
                if (first := seen.setdefault(key, number)) != number:
                    raise forms.ValidationError(f"Line {number} repeats line {first}: “{query}”.")
        return "\n".join(queries.values())

    def clean(self) -> None:
        data = self.cleaned_data
        if "system" in data and data["system"] == data.get("baseline"):
            self.add_error("baseline", "Choose two different systems.")

    def save(self, commit: bool = True) -> Study:
        study = self.instance
        queries, drawn = set(study.queries.splitlines()), (study.sample or {}).get("queries", [])
        is_as_drawn = study.queries == self.initial.get("queries") and queries.issubset(drawn)
        if is_as_drawn and SAMPLING.intersection(self.changed_data):
            study.queries = ""  # The job draws a new sample.
        elif "collection" in self.changed_data or (drawn and queries.isdisjoint(drawn)):
            study.sample = {}
        return super().save(commit)


class SystemForm(OwnSystemForm):
    def __init__(self, study: Study, *args: Any) -> None:
        super().__init__(*args)
        self.fields["role"] = forms.TypedChoiceField(
            label="It takes the place of",
            choices=list(zip(Role.values, study.labels, strict=True)),
            coerce=int,
            widget=forms.RadioSelect,
            initial=Role.SYSTEM,
        )

    def fits(self, study: Study) -> bool:
        """Whether the two sides would still differ. If not, the form has an error that says so."""
        other = study.systems[1 - self.cleaned_data["role"]]
        if loose(other) == loose(self.cleaned_data["name"]):
            advice = "Choose it here to replace its lists, or give this system another name."
            self.add_error("role", f"“{other}” is already the other side. {advice}")
        return self.is_valid()


class InvitationForm(forms.Form):
    count = forms.IntegerField(min_value=1, max_value=MAX_RATERS)


class JoinForm(forms.Form):
    PROLIFIC_PID = forms.CharField(
        required=False,
        validators=[RegexValidator(r"\A[\w.@+-]{1,100}\Z", "That is not an ID. Check it.")],
    )


class AnswerForm(forms.Form):
    """The button pressed, and a signed note of which page it was on and since when."""

    answer = forms.ChoiceField()
    ticket = forms.CharField()

    def __init__(self, data: Any, rater: Rater, step: int) -> None:
        super().__init__(data)
        self.signer = signing.Signer(salt=f"tweetsearch.study:{rater.token}:{step}")
        answers = ["left", "right", "skip", *(["tie"] if rater.study.allow_ties else [])]
        self.fields["answer"] = forms.ChoiceField(choices=[(each, each) for each in answers])

    def new_ticket(self, revision: int) -> str:
        return self.signer.sign_object([revision, time.time()])

    def clean_ticket(self) -> dict[str, Any]:
        try:
            revision, shown = self.signer.unsign_object(self.cleaned_data["ticket"])
        except signing.BadSignature as error:
            raise forms.ValidationError("The page is out of date.") from error
        return {"revision": revision, "seconds": max(0, time.time() - shown)}
