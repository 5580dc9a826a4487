from __future__ import annotations

from collections import ChainMap

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import models
from django.urls import reverse

from tweetsearch.briefs.content import LONGEST_TITLE, Brief
from tweetsearch.briefs.withholding import relabelled, with_posts, without_handles
from tweetsearch.corpus.models import Collection, Snapshot

REMOVED = "[removed]"


class SavedBrief(models.Model):
    key = models.CharField(max_length=32, unique=True, help_text="In its address.")
    created_at = models.DateTimeField(auto_now_add=True)
    content = models.JSONField(help_text="A `Brief` as it was made. It never changes.")
    collection_ids = models.JSONField(
        help_text="Not a relation: deleting one must not widen access."
    )

    kind = models.CharField(max_length=10, help_text="Which of `forms.FORMS` made it.")
    parameters = models.JSONField(help_text="What that form was given.")
    theme_labels = models.JSONField(help_text="By which to find each step of `theme` again.")
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="updates")

    title = models.CharField(max_length=LONGEST_TITLE, blank=True, help_text="If it was changed.")
    paragraph = models.TextField(blank=True)
    quotations = models.JSONField(help_text="The keys of those that are shown.")
    without_handles = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0, help_text="Counts the edits.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.brief().title

    def get_absolute_url(self) -> str:
        return reverse("briefs:saved", args=[self.key])

    @property
    def is_public(self) -> bool:
        public = Collection.objects.filter(pk__in=self.collection_ids, public=True)
        return public.count() == len(self.collection_ids)

    def is_visible_to(self, user: AbstractBaseUser | AnonymousUser) -> bool:
        return user.is_authenticated or self.is_public

    def labels(self) -> dict[str, str]:
        """What the placeholders in `content` and `theme_labels` stand for."""
        kept = ChainMap(*(post.snapshot.derived for post in self.posts.all()))
        return {name: kept.get(name, REMOVED) for name in self.content["label_sources"]}

    def edited(self) -> Brief:
        """With staff's changes, and without what was removed."""
        brief = relabelled(Brief(**self.content), self.labels())
        for quotation in brief.quotations:
            quotation.shown = quotation.tweet in self.quotations
        posts = self.posts.all()
        intact = {post.key: post.snapshot.record() for post in posts if not post.snapshot.redacted}
        brief = with_posts(brief, intact)
        brief.title, brief.paragraph = self.title or brief.title, self.paragraph
        return brief

    def brief(self) -> Brief:
        """As its readers see it."""
        return without_handles(self.edited()) if self.without_handles else self.edited()


class Post(models.Model):
    """A tweet that a saved brief refers to."""

    brief = models.ForeignKey(SavedBrief, models.CASCADE, related_name="posts")
    key = models.BigIntegerField(help_text="As the brief's content has it.")
    snapshot = models.OneToOneField(Snapshot, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.snapshot)
