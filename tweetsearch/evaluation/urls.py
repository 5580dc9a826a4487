from django.urls import path

from tweetsearch.evaluation.views import annotating, reporting, sets

app_name = "evaluation"
urlpatterns = [
    path("evaluation", sets.index, name="index"),
    path("evaluation/freeze", sets.freeze, name="freeze"),
    path("evaluation/upload", sets.upload, name="upload"),
    path("evaluation/<int:set_id>", sets.topic_set, name="set"),
    path("evaluation/<int:set_id>/delete", sets.delete_set, name="delete-set"),
    path("evaluation/<int:set_id>/report", reporting.report, name="report"),
    path("evaluation/<int:set_id>/scores.csv", reporting.scores, {"form": "csv"}, name="csv"),
    path("evaluation/<int:set_id>/scores.json", reporting.scores, {"form": "json"}, name="json"),
    path("evaluation/<int:set_id>/topics.jsonl", reporting.export, name="export"),
    path("evaluation/topics/<int:topic_id>", sets.topic, name="topic"),
    path("evaluation/topics/<int:topic_id>/delete", sets.delete_topic, name="delete-topic"),
    path(
        "evaluation/annotators/<int:annotator_id>/delete",
        sets.delete_annotator,
        name="delete-annotator",
    ),
    path("annotate/<slug:token>", annotating.assignment, name="assignment"),
    path("annotate/<slug:token>/<int:topic_id>", annotating.pick, name="pick"),
]
