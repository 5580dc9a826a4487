from django.urls import path

from tweetsearch.imports.views import collections, imports, removals

app_name = "imports"
urlpatterns = [
    path("collections", collections.index, name="collections"),
    path("collections/upload", collections.upload, name="upload"),
    path("collections/<int:pk>", collections.manage, name="collection"),
    path("collections/<int:pk>/delete", collections.delete, name="delete"),
    path("collections/remove", removals.remove, name="remove"),
    path("collections/changes/<uuid:job_id>", removals.change, name="change"),
    path("imports/<int:pk>", imports.detail, name="import"),
    path("imports/<int:pk>/columns", imports.columns, name="columns"),
    path("imports/<int:pk>/proceed", imports.proceed, name="proceed"),
    path("imports/<int:pk>/ticks", imports.remember_ticks, name="ticks"),
    path("imports/<int:pk>/audience", imports.audience, name="audience"),
    path("imports/<int:pk>/take-values", imports.take_values, name="take-values"),
    path("imports/<int:pk>/cancel", imports.cancel, name="cancel"),
    path("imports/<int:pk>/discard", imports.discard, name="discard"),
    path("imports/<int:pk>/undo", imports.undo, name="undo"),
    path("imports/<int:pk>/rejected.csv", imports.rejected, name="rejected"),
]
