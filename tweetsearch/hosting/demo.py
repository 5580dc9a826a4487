"""What an empty install starts with."""

import io

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command

from tweetsearch.corpus.models import Collection

NAME = "Demo"


def install_if_empty() -> None:
    # An install with users is not new: its admin may have deleted the demo.
    if Collection.objects.exists() or User.objects.exists():
        return
    Collection.objects.create(name=NAME, fictional=True)
    path = settings.ASSETS_DIR / "fixtures" / "demo.jsonl"
    call_command("load", str(path), collection=NAME, stdout=io.StringIO())
