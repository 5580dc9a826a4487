"""What an empty install starts with: fictional tweets, and a codebook and a study to try."""

import io

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command

from tweetsearch.codebooks import demo as demo_codebook
from tweetsearch.corpus.models import Collection
from tweetsearch.study import demo as demo_study
from tweetsearch.study.models import Study

NAME = "Demo"


def install_if_empty() -> None:
    """The study comes last, so a first start that was interrupted is finished by the next."""
    others = Collection.objects.exclude(name=NAME, fictional=True)
    if others.exists() or User.objects.exists() or Study.objects.exists():
        return
    collection, _ = Collection.objects.get_or_create(name=NAME, fictional=True)
    path = settings.ASSETS_DIR / "fixtures" / "demo.jsonl"
    call_command("load", str(path), collection=NAME, stdout=io.StringIO())
    demo_codebook.create(collection)
    demo_study.create(collection)
