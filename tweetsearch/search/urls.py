from django.urls import path, re_path

from tweetsearch.search.views import compare, details, exports, panels, results, story

app_name = "search"
urlpatterns = [
    path("search", results.page, name="page"),
    path("compare", compare.page, name="compare"),
    re_path(r"^compare\.(?P<extension>csv|json|md)$", exports.comparison, name="compare-file"),
    path("search/similar", details.similar, name="similar"),
    path("search/why", details.why, name="why"),
    path("search/facets", panels.side, name="facets"),
    path("search/themes", panels.themes, name="themes"),
    path("search/about", panels.about, name="about"),
    path("search/values", story.values, name="values"),
    path("search/reports", story.value_tweets, name="reports"),
    path("search/later", story.later, name="later"),
    re_path(r"^search/story\.(?P<extension>csv|json|md)$", exports.story, name="story-file"),
    path("search/themes.csv", exports.themes, name="themes-file"),
    re_path(r"^search/summary\.(?P<extension>csv|json|md)$", exports.summary, name="summary-file"),
    re_path(
        r"^search/matches\.(?P<extension>csv|jsonl|txt)$", exports.matches, name="matches-file"
    ),
]
