from django.contrib import admin
from django.http import HttpRequest

from tweetsearch.jobs.models import Job


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    list_display = ["title", "state", "attempts", "created_at", "finished_at", "error"]
    list_filter = ["state", "lane"]
    ordering = ["-created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
