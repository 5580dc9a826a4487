"""A read-only window on the corpus that stays quick at millions of rows.

Changes go through the collection pages, which keep the index and the caches in step.
"""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.indexing.tokens import words
from tweetsearch.corpus.models import Account, Collection, Tweet

MAX_COUNTED = 10_000


class CappedPaginator(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by()[:MAX_COUNTED].count()


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Collection)
class CollectionAdmin(ReadOnlyAdmin):
    list_display = ["name", "size", "public", "created_at"]


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin):
    list_display = ["handle", "name", "collection"]
    search_fields = ["handle"]
    search_help_text = "A whole handle."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Account], search_term: str
    ) -> tuple[QuerySet[Account], bool]:
        key = search_term.strip().lstrip("@")
        return queryset & Account.objects.named([key]) if key else queryset, False


@admin.register(Tweet)
class TweetAdmin(ReadOnlyAdmin):
    list_display = ["external_id", "author", "__str__", "created_at", "collection"]
    list_select_related = ["author", "collection"]
    exclude = ["load"]
    search_fields = ["text"]
    search_help_text = f"An id or a phrase. The first {MAX_COUNTED:,} are listed."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tweet], search_term: str
    ) -> tuple[QuerySet[Tweet], bool]:
        if not (phrase := tuple(words(search_term))):
            return queryset, False
        by_id = Q(external_id=search_term.strip())
        return queryset.filter(by_id | as_filter(Phrase(phrase))), False
