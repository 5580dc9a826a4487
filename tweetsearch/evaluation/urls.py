from django.urls import path

from tweetsearch.evaluation.models import Annotator, FrozenTopic, TopicSet, Upload
from tweetsearch.evaluation.views import annotating, reporting, sets

app_name = "evaluation"
urlpatterns = [
    path("evaluation", sets.index, name="index"),
    path("evaluation/freeze", sets.freeze, name="freeze"),
    path("evaluation/upload", sets.upload, name="upload"),
    path("evaluation/<int:set_id>", sets.topic_set, name="set"),
    path("evaluation/<int:pk>/delete", sets.delete, {"kind": TopicSet}, name="delete-set"),
    path("evaluation/<int:set_id>/system", sets.add_system, name="add-system"),
    path("evaluation/<int:set_id>/report", reporting.report, name="report"),
    path("evaluation/<int:set_id>/scores.csv", reporting.scores, {"form": "csv"}, name="csv"),
    path("evaluation/<int:set_id>/scores.json", reporting.scores, {"form": "json"}, name="json"),
    path("evaluation/<int:set_id>/topics.jsonl", reporting.export, name="export"),
    path("evaluation/topics/<int:topic_id>", sets.topic, name="topic"),
    path(
        "evaluation/topics/<int:pk>/delete", sets.delete, {"kind": FrozenTopic}, name="delete-topic"
    ),
    path(
        "evaluation/annotators/<int:pk>/delete",
        sets.delete,
        {"kind": Annotator},
        name="delete-annotator",
    ),
    path("evaluation/systems/<int:pk>/delete", sets.delete, {"kind": Upload}, name="delete-system"),
    path("annotate/<slug:token>", annotating.assignment, name="assignment"),
    path("annotate/<slug:token>/<int:topic_id>", annotating.pick, name="pick"),
]
