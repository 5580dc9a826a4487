from pathlib import PurePath
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from tweetsearch.corpus.models import Collection
from tweetsearch.evaluation import freezing, ownsystems
from tweetsearch.evaluation.freezing import Draft
from tweetsearch.evaluation.models import MAX_PICKS, MAX_TWEETS, FrozenTopic, TopicSet
from tweetsearch.evaluation.topicfiles import read_topics
from tweetsearch.jobs.limits import cpu_slot
from tweetsearch.search.ownsystems.forms import OwnSystemForm
from tweetsearch.search.ownsystems.topiclines import MAX_MEGABYTES, TopicFileError
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import Search
from tweetsearch.submissions import new_key

MAX_QUERIES = 20
MAX_UPLOADED_TEXTS = 100_000
MAX_ANNOTATORS = 25


class TopicsForm(forms.Form):
    """Makes `drafts` for a set, and refuses them all if one will not do."""

    name = forms.CharField(
        label="Set",
        required=False,
        max_length=100,
        help_text="A new name, or an existing set to add to. A set shares annotators and a report.",
    )
    once = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)
    drafts: list[Draft]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def accept(self, drafts: list[Draft], usual_name: str) -> None:
        name = self.cleaned_data["name"] = self.cleaned_data["name"] or usual_name[:100].strip()
        held = set(FrozenTopic.objects.filter(topic_set__name=name).values_list("name", flat=True))
        for draft in drafts:
            if draft.name in held:
                raise ValidationError(f"The set “{name}” already has a topic “{draft.name}”.")
            if len(draft.tweets) > MAX_TWEETS or draft.size > MAX_PICKS:
                raise ValidationError(
                    f"“{draft.name}” is too large: in the site a topic may have {MAX_TWEETS:,} "
                    f"tweets and {MAX_PICKS} picks. The evaluate command takes larger ones."
                )
        self.drafts = drafts


class FreezeForm(TopicsForm):
    queries = forms.CharField(
        widget=forms.Textarea({"rows": 3}),
        help_text=f"One a line, up to {MAX_QUERIES}. Each becomes a topic.",
    )
    collection = forms.ModelChoiceField(
        Collection.objects.all(), required=False, empty_label="All collections"
    )
    most = forms.IntegerField(
        label="Most tweets in a topic",
        initial=1000,
        min_value=2,
        max_value=MAX_TWEETS,
        help_text="Retweets count for their original. More matches than this are sampled.",
    )
    seed = forms.IntegerField(
        initial=0, min_value=0, help_text="The same seed and matches give the same sample."
    )
    size = forms.IntegerField(
        label="Tweets to pick (M)",
        required=False,
        min_value=1,
        max_value=MAX_PICKS,
        help_text="By default 5% of the topic’s tweets, as in the paper.",
    )
    field_order = ["queries", "collection", "name"]

    def clean_queries(self) -> list[str]:
        queries = _distinct_lines(self.cleaned_data["queries"])
        if len(queries) > MAX_QUERIES:
            raise ValidationError(f"Freeze at most {MAX_QUERIES} queries at a time.")
        for query in queries:
            try:
                parse(query)
            except QueryError as error:
                raise ValidationError(f"In “{query[:100]}”: {error}") from error
        return queries

    def clean(self) -> None:
        if not self.errors:
            queries = self.cleaned_data["queries"]
            with cpu_slot():
                self.accept(list(map(self._draft, queries)), queries[0])

    def _draft(self, query: str) -> Draft:
        data = self.cleaned_data
        collections = [data["collection"]] if data["collection"] else list(Collection.objects.all())
        search = Search(query, collections)
        draft = freezing.from_search(search, data["most"], data["seed"], data["size"])
        if not draft.tweets:
            raise ValidationError({"queries": f"No tweet matches “{query}”."})
        if len(draft.tweets) <= draft.size:
            too_few = f"“{query}” gives too few tweets ({len(draft.tweets):,})"
            raise ValidationError({"queries": f"{too_few} to choose {draft.size:,} among them."})
        return draft


class UploadForm(TopicsForm):
    file = forms.FileField(
        label="Topic file", help_text=f"Up to {MAX_MEGABYTES} MB. References are optional."
    )
    field_order = ["file"]

    def clean(self) -> None:
        if self.errors:
            return
        file = self.cleaned_data["file"]
        try:
            topics = read_topics(file)
        except TopicFileError as error:
            raise ValidationError({"file": f"{file.name}: {error}"}) from error
        if sum(len(t.tweets) + sum(map(len, t.references)) for t in topics) > MAX_UPLOADED_TEXTS:
            limit = f"Upload at most {MAX_UPLOADED_TEXTS:,} tweets and reference texts at a time."
            raise ValidationError({"file": limit})
        drafts = [freezing.from_file(topic, file.name) for topic in topics]
        self.accept(drafts, PurePath(file.name).stem)


class SystemForm(OwnSystemForm):
    def __init__(self, topic_set: TopicSet, *args: Any) -> None:
        super().__init__(*args)
        self.topic_set = topic_set

    def clean(self) -> None:
        if "file" in self.errors:
            return
        if faults := ownsystems.faults(self.system, list(freezing.topics_of(self.topic_set))):
            raise ValidationError({"file": faults})


class AnnotatorForm(forms.Form):
    name = forms.CharField(label="Name or code of a new annotator", max_length=100)

    def __init__(self, topic_set: TopicSet, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.annotators = topic_set.annotators

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.annotators.filter(name=name).exists():
            raise ValidationError(f"This set already has an annotator called “{name}”.")
        if self.annotators.count() >= MAX_ANNOTATORS:
            raise ValidationError(f"A set may have at most {MAX_ANNOTATORS} annotators.")
        return name


def _distinct_lines(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))
