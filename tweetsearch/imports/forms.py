from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import filesizeformat

from tweetsearch.corpus.models import Collection, name_key
from tweetsearch.corpus.records import MAX_KEPT_COLUMNS
from tweetsearch.corpus.removing import removal
from tweetsearch.imports import changes, identifiers, naming
from tweetsearch.imports.formats import FIELDS, ReadOptions, column_key
from tweetsearch.imports.models import Import
from tweetsearch.imports.planning import OnClash
from tweetsearch.imports.templatetags.receipts import without_flags

MAX_ADDRESS_LENGTH = 10_000  # A link of this site holds a whole query.
DATE_ORDERS = {"day": "Day first: 03/04/2024 is 3 April", "month": "Month first: it is March 4"}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "gb18030": "Chinese (GB 18030)",
}


class PlainLabels(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class OnlyWhatChanged(forms.BaseForm):
    """Remembers what its page showed, so that a stale tab changes only what its user touched."""

    def remember_shown(self) -> None:
        for name, field in self.fields.items():
            # A program that posts without the page is compared with what is stored.
            field.show_hidden_initial = not self.is_bound or f"initial-{name}" in self.data


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return {
            "data-max-bytes": settings.MAX_UPLOAD_BYTES,
            "data-too-large": _too_large(),
            "data-max-files": most,
            "data-too-many": f"An upload can hold {most} files. Put them in a zip.",
        }

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        clean_one = super().clean
        files = [clean_one(each) for each in data or [None]]
        size = sum(file.size for file in files)
        if size > settings.MAX_UPLOAD_BYTES:
            raise forms.ValidationError(_too_large())
        if not size:  # Beside others, an empty file is left out and named in the receipt.
            names = ", ".join(file.name for file in files)
            raise forms.ValidationError(f"{names} {'are' if files[1:] else 'is'} empty.")
        return files


def _too_large() -> str:
    limit = filesizeformat(settings.MAX_UPLOAD_BYTES)
    return f"An upload can hold {limit}. Compress the files, or use tweetsearch load."


class UploadForm(PlainLabels, forms.Form):
    uploads = FilesField(
        label="Drop files here, or choose them",
        allow_empty_file=True,
        error_messages={"required": "Choose at least one file."},
    )
    collection = forms.CharField(
        max_length=naming.MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "collection-names", "autocomplete": "off"}),
        help_text="A new or existing one. Left empty, it is named after the first file.",
    )
    encoding = forms.TypedChoiceField(
        label="Text encoding",
        choices={"": "Tell from the file", **ENCODINGS},
        required=False,
        empty_value=None,
        help_text="Choose one only if a file's letters came out wrong.",
    )
    sign_in_only = forms.BooleanField(label="Show it only to those who sign in", required=False)
    dry_run = forms.BooleanField(
        label="Dry run: check the files first, and choose columns to keep", required=False
    )
    offered = forms.JSONField(required=False, widget=forms.HiddenInput)

    @classmethod
    def offering(cls, collections: Iterable[Collection], **initial: object) -> Self:
        """A name that the page offered means that collection, whatever has become of it since."""
        return cls(initial={"offered": {each.name: each.pk for each in collections}, **initial})

    def clean(self) -> None:
        if self.errors:
            return
        answers = self.cleaned_data
        first = next(file for file in answers["uploads"] if file.size)
        name = naming.fit(answers["collection"] or naming.name_after(first.name))
        answers["collection"] = name
        if pk := self._offered_as(name):
            if collection := Collection.objects.filter(pk=pk).first():
                answers["collection"] = collection.name
            else:
                gone = f"“{name}” was deleted after this page was opened. Nothing was uploaded."
                self.add_error("collection", f"{gone} Name another collection, or reload.")

    def _offered_as(self, name: str) -> int | None:
        offered = self.cleaned_data["offered"]
        if not isinstance(offered, dict):
            return None
        alike = (pk for each, pk in offered.items() if name_key(each) == name_key(name))
        pk = offered.get(name) or next(alike, None)
        return pk if isinstance(pk, int) else None


class MappingForm(PlainLabels, OnlyWhatChanged, forms.Form):
    """Which column holds each field, and how to read the dates."""

    def __init__(self, source: Import, data: Any = None) -> None:
        super().__init__(data)
        self.source, self.question = source, source.question
        self.columns: list[str] = source.preview.get("columns", [])
        # By number, because names may repeat or be empty.
        choices = [(str(n), name or f"Column {n}") for n, name in enumerate(self.columns, 1)]
        for name, label in FIELDS.items() if self.columns else ():
            guess = source.preview["mapping"].get(name)
            self.fields[name] = forms.ChoiceField(
                label=label,
                choices=choices if name == "text" else [("", "–"), *choices],
                required=name == "text",
                initial=str(self.columns.index(guess) + 1) if guess in self.columns else "",
            )
        orders = (
            DATE_ORDERS if self.question == "dates" else {"": "Tell from the file", **DATE_ORDERS}
        )
        self.fields["date_order"] = forms.ChoiceField(
            label="Dates",
            widget=forms.RadioSelect,
            choices=orders,
            required=False,
            initial={True: "day", False: "month", None: ""}[source.read_options.day_first],
        )
        self.remember_shown()

    def clean(self) -> None:
        dated = self.cleaned_data.get("created_at") or not self.columns
        if self.question == "dates" and dated and not self.cleaned_data.get("date_order"):
            self.add_error("date_order", "Say whether the day or the month comes first.")

    def column_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIELDS if name in self.fields]

    def read_options(self) -> ReadOptions:
        """What was changed, so that the other files in a zip keep their own columns."""
        answers = self.cleaned_data
        mapping = dict(self.source.read_options.mapping)
        for name in FIELDS.keys() & self.fields.keys():
            if name in self.changed_data or (name == "text" and self.question == "columns"):
                mapping[name] = self._spelled(answers[name])
        options = replace(self.source.read_options, mapping=mapping)
        if "date_order" in self.changed_data:
            day_first = {"day": True, "month": False}.get(answers["date_order"])
            options = replace(options, day_first=day_first)
        return options

    def _spelled(self, number: str) -> str:
        """A column's name, since another table may have it in another place. Else its number."""
        if not number:
            return ""
        name = self.columns[int(number) - 1]
        shown_whole = column_key(name) and not {"…", "\ufffd"} & set(name)
        unique = list(map(column_key, self.columns)).count(column_key(name)) == 1
        # The readers take a number for a name, if a column is so called.
        return name if (shown_whole and unique) or number in self.columns else number


class ProceedForm(forms.Form):
    """What an admin decides before a waiting import is loaded."""

    on_clash = forms.ChoiceField(choices={each: each for each in OnClash}, required=False)

    def __init__(self, source: Import, data: Any = None) -> None:
        super().__init__(data)
        self.source = source
        self.unused: list[list[str]] = source.preview.get("unused", [])
        choices = [(name, name) for name, *_ in self.unused]
        self.fields["keep"] = forms.MultipleChoiceField(
            choices=choices, required=False, initial=source.ticked
        )

    def clean_keep(self) -> tuple[str, ...]:
        keep = (*self.source.read_options.keep, *self.cleaned_data["keep"])
        if len(keep) > MAX_KEPT_COLUMNS:
            raise forms.ValidationError(f"At most {MAX_KEPT_COLUMNS} columns can be kept.")
        return keep

    def clean_on_clash(self) -> OnClash:
        return OnClash(self.cleaned_data["on_clash"] or OnClash.ASK)

    def read_options(self) -> ReadOptions:
        return replace(self.source.read_options, keep=self.cleaned_data["keep"])


class CollectionForm(PlainLabels, OnlyWhatChanged, forms.Form):
    name = forms.CharField(max_length=naming.MAX_LENGTH)
    public = forms.BooleanField(label="Anyone may read it, without signing in", required=False)

    def __init__(self, collection: Collection, data: Any = None) -> None:
        super().__init__(data, initial={"name": collection.name, "public": collection.public})
        self.collection = collection
        self.remember_shown()

    def save(self) -> bool:
        """False, with an error, if another collection has the name."""
        try:
            if "name" in self.changed_data:
                changes.rename(self.collection, naming.fit(self.cleaned_data["name"]))
        except changes.NameTaken as error:
            self.add_error("name", str(error))
            return False
        if "public" in self.changed_data:
            self.collection.public = self.cleaned_data["public"]
            self.collection.save(update_fields=["public"])
        return True


class RemovalForm(PlainLabels, forms.Form):
    kind = forms.ChoiceField(
        label="Remove",
        choices={"tweet": "A tweet", "account": "An account"},
        initial="tweet",
        widget=forms.RadioSelect,
    )
    name = forms.CharField(label="Its id, handle or address", max_length=MAX_ADDRESS_LENGTH)
    collection = forms.ModelChoiceField(
        Collection.objects.all(),
        required=False,
        empty_label="Any",
        help_text="Needed only if the id is a row number that several files use.",
    )
    text_hash = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        if self.errors:
            return
        answers, hashed = self.cleaned_data, self.cleaned_data.pop("text_hash")
        try:
            if answers["kind"] == "tweet":
                found = identifiers.tweet_in(answers["name"], answers["collection"], hashed)
                answers["name"], answers["collection"] = found
                self.examples = removal.find_tweet(answers["name"], answers["collection"])[:1]
            else:
                answers["name"] = identifiers.handle_in(answers["name"])
                self.examples = removal.find_account(answers["name"])
        except identifiers.NotAnIdentifier as error:
            self.add_error("name", without_flags(str(error)))
        except removal.AmbiguousId as error:
            self.add_error("collection", str(error))
