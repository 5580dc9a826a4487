"""The upload of an own system."""

import hashlib
from pathlib import PurePath
from typing import Any

from django import forms

from tweetsearch.search.ownsystems import files
from tweetsearch.search.ownsystems.topiclines import MAX_MEGABYTES, TopicFileError

MAX_TEXTS = 20_000


class OwnSystemForm(forms.Form):
    file = forms.FileField(label="Its lists", help_text=f"JSON Lines, up to {MAX_MEGABYTES} MB.")
    name = forms.CharField(
        label="Its name",
        required=False,
        help_text="By default the file’s. An earlier upload of that name is replaced.",
    )
    system: files.OwnSystem

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            self.system = files.read_system(file)
        except TopicFileError as error:
            raise forms.ValidationError(f"{file.name}: {error}") from error
        if sum(len(each.texts) for each in self.system.lists.values()) > MAX_TEXTS:
            raise forms.ValidationError(f"An uploaded system may have {MAX_TEXTS:,} texts.")
        return file

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if file := self.cleaned_data.get("file"):
            name = name or PurePath(file.name).stem[: files.MAX_NAME_LENGTH].strip()
            try:
                files.check_name(name)
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error
        return name

    def save(self, uploads: Any) -> str:
        """Add the system to a locked owner's uploads, and return the name that it has there."""
        name, file = self.cleaned_data["name"], self.cleaned_data["file"]
        for earlier in uploads.all():
            if files.loose(earlier.name) == files.loose(name):
                name = earlier.name
                earlier.delete()
        digest = hashlib.sha256(b"".join(file.chunks())).hexdigest()
        uploads.create(name=name, filename=file.name, digest=digest).store(self.system)
        return str(name)
