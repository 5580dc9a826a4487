from django.urls import path, re_path

from tweetsearch.search.views import details, exports, results

app_name = "search"
urlpatterns = [
    path("search", results.page, name="page"),
    path("search/similar", details.similar, name="similar"),
    path("search/why", details.why, name="why"),
    path("search/facets", details.side_panel, name="facets"),
    re_path(r"^search/summary\.(?P<extension>csv|json|md)$", exports.summary, name="summary-file"),
    re_path(
        r"^search/matches\.(?P<extension>csv|jsonl|txt)$", exports.matches, name="matches-file"
    ),
]
