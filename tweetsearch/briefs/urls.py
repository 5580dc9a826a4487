from django.urls import path, re_path

from tweetsearch.briefs.views import current, saved

KIND, EXTENSION = "(?P<kind>search|compare)", r"\.(?P<extension>html|md|svg)"

app_name = "briefs"
urlpatterns = [
    re_path(f"^{KIND}/brief$", current.brief, name="current"),
    re_path(f"^{KIND}/brief{EXTENSION}$", current.brief, name="current-file"),
    re_path(f"^{KIND}/brief/save$", saved.save, name="save"),
    path("briefs", saved.index, name="index"),
    path("briefs/<slug:key>", saved.read, name="saved"),
    re_path(f"^briefs/(?P<key>[0-9a-f]+){EXTENSION}$", saved.read, name="saved-file"),
    path("briefs/<slug:key>/edit", saved.edit, name="edit"),
    path("briefs/<slug:key>/update", saved.update, name="update"),
    path("briefs/<slug:key>/delete", saved.delete, name="delete"),
]
